// Before a game: who sits at the round table, and the panels that get a game together.

import { h } from "../ui/dom.js";
import { note } from "../ui/parts.js";
import { company } from "./company.js";
import { roomHead } from "./head.js";
import { invitation } from "./invitation.js";
import { joining } from "./joining.js";
import { options } from "./options.js";
import { roundTable } from "./round-table.js";

/** @import { Context } from "../router.js" */
/** @import { GameState, RoomInfo } from "../server/packages.js" */

/**
 * A panel is made once, and `update` gets each state of the sign-up.
 * @callback Panel
 * @param {Context} context
 * @param {RoomInfo} room
 * @returns {{element: HTMLElement, update?: (state: GameState) => void}}
 */

/** @type {Panel[]} */
const PANELS = [joining, invitation, company, options];

/**
 * @param {Context} context
 * @param {RoomInfo} room
 */
export function signUp(context, room) {
  const table = roundTable(context, room);
  const panels = PANELS.map((panel) => panel(context, room));

  /** @param {GameState | null} state */
  function update(state) {
    if (state?.phase === "lobby") for (const part of [table, ...panels]) part.update?.(state);
  }

  const { store } = context.client;
  store.watch(
    ({ state, options }) => [state, options?.starter],
    () => update(store.state),
    context.signal,
  );
  return h(
    "div",
    {},
    roomHead(context.client, room),
    h(
      "div",
      { class: "sign-up" },
      h("div", { class: "stack" }, table.element, note(room.description)),
      h("div", { class: "stack" }, ...panels.map((panel) => panel.element)),
    ),
  );
}
