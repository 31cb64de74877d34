// A tournament or a series, as it goes on. The server walks its players to their tables.

import { repeat } from "../server/polling.js";
import { headline, standingsPanel, tablesPanel } from "../tournament/progress.js";
import { takingPart } from "../tournament/taking-part.js";
import { fill, h } from "../ui/dom.js";
import { counted, overDays, withoutCommands } from "../ui/german.js";
import { note } from "../ui/parts.js";
import { deadEnd } from "./dead-end.js";

/** @import { Screen } from "../router.js" */
/** @import { Tournament } from "../server/packages.js" */

/** @type {Screen} */
export function tournament({ client, signal, setTitle }, number) {
  const id = Number(number);
  const screen = h("div", { class: "screen" });
  const head = h("div");
  const news = h("p");
  const standings = h("div", { class: "stack" });
  const tables = h("div", { class: "stack" });
  const panels = h("div", { class: "panels" });
  const part = takingPart(client, id);
  const ended = new AbortController();
  let shown = "";
  setTitle(`Turnier ${id}`);

  /** @param {Tournament} now */
  function show(now) {
    if (now.id !== id || JSON.stringify(now) === shown) return;
    if (!shown) fill(screen, head, h("div", { class: "banner" }, news), panels);
    shown = JSON.stringify(now);
    if (now.phase === "over") ended.abort();
    const rounds = counted(now.rounds, "Runde", "Runden") + (now.final ? " und Finale" : "");
    setTitle(now.name);
    fill(
      head,
      h("p", { class: "eyebrow" }, overDays(client.game(now.game).title, now.fern)),
      h("h1", {}, now.name),
      note(now.organiser ? `${rounds} · Leitung: ${now.organiser}` : rounds),
    );
    news.textContent = headline(now);
    part.update(now);
    fill(standings, standingsPanel(now, client.name));
    // Once it runs, how it stands matters more than how to join.
    if (now.phase === "signup") {
      if (!panels.firstChild) fill(panels, part.element, standings);
    } else {
      fill(tables, tablesPanel(now, client.name), part.element);
      if (!tables.isConnected) fill(panels, standings, tables);
    }
  }

  client.on("Game.Tournament", show, signal);
  // Only its own players are sent its changes, and not every one of them.
  repeat(AbortSignal.any([signal, ended.signal]), async () => {
    const { ok, code, text = "" } = await client.ask(`turnier ${number}`);
    if (ok || shown || code === "offline") return;
    ended.abort();
    fill(screen, deadEnd(withoutCommands(text)));
  });
  return screen;
}
