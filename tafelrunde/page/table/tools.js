// The buttons beside the board: the hall, a tip, the chat and the menu.

import { HALL } from "../links.js";
import { notify } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";
import { openMenu } from "./menu.js";

/** @import { Tip } from "../drawing.js" */
/** @import { Context } from "../router.js" */
/** @import { RoomInfo } from "../server/packages.js" */

/**
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} text
 */
const labelled = (picture, text) => [icon(picture), h("span", { class: "label" }, text)];

/**
 * @param {Context} context
 * @param {RoomInfo} room
 * @param {(tip: Tip) => void} advise
 */
export function tools({ client, drawer, signal }, room, advise) {
  const tip = button(labelled("tip", "Tipp"), async () => {
    const { data, text = "" } = await client.ask("tipp");
    const [given] = data["Game.Tip"] ?? [];
    if (given?.seq === client.store.state?.seq) advise(given);
    else notify(text);
  });
  client.store.watch(
    ({ seated, options, state }) => [
      seated && Boolean(options?.tips),
      Boolean(state?.legal.length),
    ],
    ([allowed, asked]) => ([tip.hidden, tip.disabled] = [!allowed, !asked]),
    signal,
  );
  return h(
    "div",
    { class: "tools" },
    h("a", { class: "button to-hall", href: HALL }, labelled("hall", "Halle")),
    tip,
    drawer?.button(),
    button(labelled("menu", "Menü"), () => openMenu(client, room)),
  );
}
