// Where things lie on the board. A field is 100 units wide, and the centre is the origin.

/** @typedef {import("../../page/drawing/elements.js").Point} Point */

export const SEATS = [0, 1, 2, 3];
export const HOUSE = -1;
export const GOAL = 40;

/**
 * A position on the quarter of the track that begins at the bottom left.
 * @param {number} step From 0 to 9.
 */
function onQuarter(step) {
  if (step < 5) return { x: -100, y: 500 - 100 * step };
  return step < 9 ? { x: 300 - 100 * step, y: 100 } : { x: -500, y: 0 };
}

/**
 * @param {Point} point
 * @param {number} quarters Clockwise.
 * @returns {Point}
 */
function turned({ x, y }, quarters) {
  return quarters % 4 ? turned({ x: -y, y: x }, quarters - 1) : { x, y };
}

/** The board as one viewer sees it, with their house at the bottom left. */
export class Layout {
  /** @param {number} viewer */
  constructor(viewer) {
    this.viewer = viewer;
  }

  /**
   * How many quarters a seat's part of the board is turned.
   * @param {number} seat
   */
  quarters(seat) {
    return (seat - this.viewer + 4) % 4;
  }

  /** @param {number} seat */
  house(seat) {
    return turned({ x: -358, y: 358 }, this.quarters(seat));
  }

  /**
   * @param {number} seat
   * @param {number} position Counted from that seat's start field.
   * @param {number} piece From 1 to 4. Each has its own place in the house.
   */
  point(seat, position, piece = 1) {
    const quarters = this.quarters(seat);
    if (position === HOUSE) {
      const { x, y } = this.house(seat);
      return { x: x + (piece % 2 ? -58 : 58), y: y + (piece < 3 ? 0 : 108) };
    }
    if (position >= GOAL) return turned({ x: 0, y: 400 - 100 * (position - GOAL) }, quarters);
    return turned(onQuarter(position % 10), quarters + Math.floor(position / 10));
  }

  /**
   * Every point of a move, its origin included.
   * @param {number} seat
   * @param {{piece: number, origin: number, target: number}} move
   */
  path(seat, { piece, origin, target }) {
    const length = target - origin + 1;
    return Array.from({ length }, (_, step) => this.point(seat, origin + step, piece));
  }
}
