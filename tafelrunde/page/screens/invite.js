// Where an invitation's link leads once its holder is in.

import { newAccount } from "../account/new-account.js";
import { HALL } from "../links.js";
import { h } from "../ui/dom.js";

/** @type {import("../router.js").Screen} */
export function invite(context, code) {
  if (!context.client.me.guest) context.replace(HALL);
  context.setTitle("Einladung");
  return h("div", { class: "screen" }, h("h1", {}, "Deine Einladung"), newAccount(context, code));
}
