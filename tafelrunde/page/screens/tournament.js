// A tournament or a series, as it goes on. The server walks its players to their tables.

import { headline, standingsPanel, tablesPanel } from "../tournament/progress.js";
import { takingPart } from "../tournament/taking-part.js";
import { fill, h } from "../ui/dom.js";
import { counted, overDays } from "../ui/german.js";
import { note } from "../ui/parts.js";
import { deadEnd } from "./dead-end.js";

/** @import { Screen } from "../router.js" */
/** @import { GameTournament } from "../server/packages.js" */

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
  setTitle(`Turnier ${id}`);

  /** @param {GameTournament | undefined} now */
  function show(now) {
    if (!now) return;
    if (!screen.contains(head)) fill(screen, head, h("div", { class: "banner" }, news), panels);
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

  client.store.watch(({ tournamentsById }) => tournamentsById.get(id), show, signal);
  // From now on it comes again whenever it changes.
  client.ask(`turnier ${number}`).then(({ ok, code, text = "" }) => {
    if (!ok && code !== "offline") fill(screen, deadEnd(text));
  });
  return screen;
}
