// The warning that the player's time is running out. It stays above any dialog.

import { gameLink, isAt, roomLink } from "./links.js";
import { play } from "./sounds.js";
import { closeDialogs, keepOnTop } from "./ui/dialogs.js";
import { h } from "./ui/dom.js";
import { timeLeft } from "./ui/german.js";
import { button } from "./ui/parts.js";

/** @import { Client } from "./server/client.js" */
/** @import { Drawer } from "./talk/drawer.js" */

const TICK_MS = 500;
/** This near its end, a clock raises the alarm even if a reload has lost the server's warning. */
const LAST_SECONDS = 12;
/** A game over days warns long before, which is nothing to interrupt anyone for. */
const MOST_SECONDS = 600;

/**
 * @param {Client} client
 * @param {Drawer} drawer
 */
export function alarm(client, drawer) {
  const { store } = client;
  const words = h("span");
  const clock = h("b", { class: "clock", "aria-hidden": "true" });
  const element = h(
    "div",
    { class: "alarm", hidden: true },
    h("p", {}, words, " ", clock),
    button("Zum Brett", turnToBoard),
  );
  /** @type {{id: number, until: number, fate: string} | null} */
  let warned = null;
  let game = 0;

  /** The player's running clocks, by game. */
  function clocks() {
    const { state, games } = store;
    const elsewhere = games.filter(({ id }) => id !== state?.id);
    const own = state && state.you !== null && !state.paused && state.clock.deadlines[state.you];
    return [{ id: state?.id ?? 0, deadline: own || null }, ...elsewhere];
  }

  function tick() {
    const now = client.now();
    const pressing = clocks().find(({ id, deadline }) => {
      if (!deadline || deadline - now > MOST_SECONDS) return false;
      // An answer has given a later deadline, to which the warning does not belong.
      return deadline - now < LAST_SECONDS || (warned?.id === id && deadline < warned.until + 2);
    });
    if (pressing && element.hidden) play("alarm");
    element.hidden = !pressing;
    if (!pressing) return;
    game = pressing.id;
    words.textContent = `Zieh jetzt, sonst ${warned?.fate ?? "läuft deine Zeit ab"}:`;
    clock.textContent = timeLeft((pressing.deadline ?? now) - now);
  }

  function turnToBoard() {
    closeDialogs();
    drawer.setOpen(false);
    const here = store.state?.id === game && roomLink(store.state.room);
    if (!(here && isAt(here))) location.hash = here || gameLink(game);
  }

  client.on("Game.Event", ({ type, id, seat, seconds, stand_in }) => {
    const isOwn = id !== store.state?.id || seat === store.state.you;
    if (type !== "idle_warning" || !isOwn) return;
    const fate = stand_in ? "spielt ein Bot für dich" : "bist du aus dem Spiel";
    warned = { id, until: client.now() + seconds, fate };
    tick();
  });
  store.watch(clocks, tick);
  setInterval(tick, TICK_MS);
  return keepOnTop(element);
}
