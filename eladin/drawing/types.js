// The drawing's contract, filled in with what the server sends of Eladin.

/** @typedef {import("./packages.js").Parts["view"]} View */
/** @typedef {import("./packages.js").Details} Details */
/** @typedef {import("./packages.js").Landing} Landing */
/** @typedef {import("../../page/drawing.js").State<View>} State */
/** @typedef {import("../../page/drawing.js").Choice<Landing>} Move */
/** @typedef {import("../../page/drawing.js").Preview<Details, Landing>} Preview */

export {};
