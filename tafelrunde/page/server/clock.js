// The server's time, by the device's clock and that clock's error.

/** Further apart than this, the device has slept or its clock has been set. */
const MOST_DRIFT_MS = 2000;

const drift = () => Date.now() - performance.now();

export class ServerClock {
  #error = 0;
  #drift = 0;

  /** @param {number} unixTime As the server has just told it. */
  constructor(unixTime) {
    this.set(unixTime);
  }

  /** @param {number} unixTime */
  set(unixTime) {
    this.#error = Date.now() / 1000 - unixTime;
    this.#drift = drift();
  }

  now() {
    return Date.now() / 1000 - this.#error;
  }

  get inDoubt() {
    return Math.abs(drift() - this.#drift) > MOST_DRIFT_MS;
  }
}
