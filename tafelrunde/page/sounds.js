// Short sounds, made of a few tones each. A browser allows them only after a first tap or key.

const MUTED = "muted";
const VOLUME = 0.12;

/** Each tone is its pitch in hertz, and when it begins and how long it rings in seconds. */
const TUNES = {
  turn: {
    wave: "sine",
    tones: [
      [659, 0, 0.14],
      [988, 0.11, 0.26],
    ],
  },
  capture: {
    wave: "triangle",
    tones: [
      [233, 0, 0.09],
      [147, 0.07, 0.22],
    ],
  },
  alarm: {
    wave: "triangle",
    tones: [
      [880, 0, 0.12],
      [880, 0.18, 0.12],
      [880, 0.36, 0.2],
    ],
  },
};

/** @type {AudioContext | undefined} */
let audio;

export const sounds = () => localStorage.getItem(MUTED) === null;

function wake() {
  if (sounds() && "AudioContext" in window) (audio ??= new AudioContext()).resume();
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, wake);
if (navigator.userActivation?.hasBeenActive) wake(); // by a tap at the entrance

/** @param {boolean} wanted */
export function setSounds(wanted) {
  if (wanted) localStorage.removeItem(MUTED);
  else localStorage.setItem(MUTED, "");
}

/** @param {keyof typeof TUNES} name */
export function play(name) {
  if (!sounds() || audio?.state !== "running") return;
  const { wave, tones } = TUNES[name];
  for (const [frequency, delay, length] of tones) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, {
      type: /** @type {OscillatorType} */ (wave),
      frequency,
    });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(VOLUME, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
