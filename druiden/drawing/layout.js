// Where things lie on the board, which is 1000 units wide around the origin.

/** @typedef {import("../../page/drawing/elements.js").Point} Point */

/** @type {Record<string, number>} */
export const RADII = { a: 208, b: 321, c: 434 };
export const PLATZ = "centre";
/** Further out, two figures side by side would stand over the edge. */
const PAIR_LIMIT = 420;
const CURVE_STEPS = 16;

/** @type {Record<string, Point>} */
export const DECKS = {
  pflanze: { x: 432, y: -428 },
  sonne: { x: -432, y: 428 },
  mond: { x: 432, y: 428 },
};

/**
 * @param {number} radius
 * @param {number} degrees Clockwise from the top.
 */
export function polar(radius, degrees) {
  const angle = (degrees * Math.PI) / 180;
  return { x: Math.round(radius * Math.sin(angle)), y: Math.round(-radius * Math.cos(angle)) };
}

export class Layout {
  /** @type {Map<string, Point>} */
  fields = new Map();
  /** @type {string[]} The figures on the Platz, each of which keeps the place that it got. */
  #arrivals = [];

  /** @param {import("./types.js").Box} box */
  constructor(box) {
    this.places = box.figures_to_end;
    for (const [ring, size] of Object.entries(box.rings)) {
      for (let index = 0; index < size; index++) {
        // As on the text board, the first spoke points to the upper left.
        this.fields.set(`${ring}${index + 1}`, polar(RADII[ring] ?? 0, (360 * index) / size - 30));
      }
    }
  }

  /** @param {string} name */
  field(name) {
    return this.fields.get(name) ?? { x: 0, y: 0 };
  }

  /**
   * Points from one field to another that bend with the rings, the shorter way round.
   * @param {string} origin
   * @param {string} target
   */
  curve(origin, target) {
    const [from, to] = [origin, target].map((name) => {
      const { x, y } = this.field(name);
      return { radius: Math.hypot(x, y), degrees: (Math.atan2(x, -y) * 180) / Math.PI };
    });
    const turn = ((to.degrees - from.degrees + 540) % 360) - 180;
    return Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
      const share = step / CURVE_STEPS;
      return polar(from.radius + share * (to.radius - from.radius), from.degrees + share * turn);
    });
  }

  /**
   * One of the places on the Platz.
   * @param {number} index
   */
  place(index) {
    return polar(this.places > 1 ? 82 : 0, (360 * index) / this.places);
  }

  /** @param {readonly import("./types.js").Figure[]} figures */
  seatArrivals(figures) {
    const there = figures.filter(({ at }) => at === PLATZ).map(({ id }) => id);
    this.#arrivals = [...new Set([...this.#arrivals.filter((id) => there.includes(id)), ...there])];
  }

  /**
   * Where a figure is drawn, and how large: two on one field share it. Null if it is off the board.
   * @param {import("./types.js").Figure} figure
   * @param {readonly import("./types.js").Figure[]} all
   */
  stand(figure, all) {
    const together = all.filter((other) => other.at === figure.at);
    const index = together.indexOf(figure);
    if (figure.at === PLATZ) {
      const place = this.place(this.#arrivals.indexOf(figure.id));
      return { ...place, scale: this.places > 6 ? 0.7 : 0.9 };
    }
    const field = this.fields.get(figure.at);
    if (!field) return null;
    if (together.length === 1) return { ...field, scale: 1 };
    const middle = Math.max(-PAIR_LIMIT, Math.min(PAIR_LIMIT, field.x));
    return { x: middle + (index ? 33 : -33), y: field.y, scale: 0.84 };
  }
}
