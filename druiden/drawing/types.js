// The drawing's contract, filled in with what the server sends of Merlins Erben.

/** @import * as Sent from "./packages.js" */

/**
 * The drawing adds `fresh`: the cards that came into the hand last.
 * @typedef {Sent.View & {fresh?: string[]}} View
 */

/** @typedef {keyof Sent.Votes} Cult */
/** @typedef {Sent.Box} Box */
/** @typedef {Sent.Card} Card */
/** @typedef {Sent.Details} Details */
/** @typedef {Sent.Die} Die */
/** @typedef {Sent.Figure} Figure */
/** @typedef {Sent.Prospect} Prospect */
/** @typedef {Sent.Taps} Taps */
/** @typedef {Sent.Vote} Vote */
/** @typedef {import("../../page/drawing.js").State<View>} State */
/** @typedef {import("../../page/drawing.js").Choice<Taps>} Choice */
/** @typedef {import("../../page/drawing.js").Preview<Details, Taps>} Preview */

export {};
