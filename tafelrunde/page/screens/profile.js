// A profile at an address of its own. In the house, a name opens it as a dialog.

import { profileOf } from "../people/profile.js";
import { h } from "../ui/dom.js";

/** @import { Screen } from "../router.js" */

/** @type {Screen} */
export function profile(context, name) {
  context.setTitle(name);
  return h(
    "div",
    { class: "screen narrow" },
    h("div", {}, h("p", { class: "eyebrow" }, "Profil"), h("h1", {}, name)),
    h("div", { class: "panel" }, profileOf(context, name)),
  );
}
