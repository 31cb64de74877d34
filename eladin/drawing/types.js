// What the server sends of Eladin. docs/scripting.md explains the fields.

/**
 * @typedef {object} View
 * @property {(number[] | null)[]} pieces
 * @property {(string | null)[]} races
 * @property {number | null} last_roll
 * @property {number | null} last_roller
 * @property {number | null} winner
 */

/**
 * @typedef {object} Landing
 * @property {number} piece
 * @property {number} origin
 * @property {number} target
 * @property {[number, number] | null} victim
 * @property {boolean} threatened
 */

/** @typedef {import("../../page/drawing.js").State<View>} State */
/** @typedef {import("../../page/drawing.js").Choice<Landing>} Move */
/** @typedef {import("../../page/drawing.js").Preview<{races: Record<string, string>}, Landing>} Preview */

export {};
