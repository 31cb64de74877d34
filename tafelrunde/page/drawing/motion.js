// The animations of one step of a game, which the next step may cut short.

/** @typedef {import("./elements.js").Point} Point */

/**
 * The value of `transform`, as a style. Within an SVG a pixel is one of its units.
 * @param {Point} point
 */
export function placed({ x, y }, scale = 1) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

export class Motion {
  stopped = false;

  static wanted() {
    return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /**
   * The last frame stays until the element is drawn anew.
   * @param {Element | null | undefined} element
   * @param {Keyframe[]} frames
   * @param {number} milliseconds
   */
  async play(element, frames, milliseconds) {
    if (!element || this.stopped) return;
    element.animate(frames, { duration: milliseconds, easing: "ease-in-out", fill: "forwards" });
    await this.pause(milliseconds);
  }

  /**
   * Lifts a piece over all others, and sets it down on each point after the first.
   * @param {Element | undefined} piece
   * @param {Point[]} points
   * @param {number} milliseconds
   */
  hop(piece, points, milliseconds) {
    if (!this.stopped) piece?.parentNode?.append(piece);
    const frames = points.flatMap((point, index) => {
      const last = points[index - 1];
      const landed = { transform: placed(point) };
      if (!last) return [landed];
      const midway = { x: (last.x + point.x) / 2, y: (last.y + point.y) / 2 - 18 };
      return [{ transform: placed(midway, 1.25) }, landed];
    });
    return this.play(piece, frames, milliseconds);
  }

  /**
   * A timer, since an animation in a tab that has just been hidden need not ever finish.
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  pause(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, this.stopped ? 0 : milliseconds));
  }
}
