// A tournament or a series, as it goes on. The server walks its players to their tables.

import { latestOnly } from "../server/latest-only.js";
import { optionsPanel } from "../tournament/options.js";
import { headline, podium, standingsPanel } from "../tournament/progress.js";
import { roundPanels } from "../tournament/rounds.js";
import { takingPart } from "../tournament/taking-part.js";
import { fill, h } from "../ui/dom.js";
import { counted, overDays, timeForMove } from "../ui/german.js";
import { person } from "../ui/names.js";
import { note } from "../ui/parts.js";
import { deadEnd } from "./dead-end.js";

/** @import { Screen } from "../router.js" */
/** @import { TournamentTable } from "../server/packages.js" */

/** @type {Screen} */
export function tournament({ client, signal, setTitle }, number) {
  const id = Number(number);
  const { store } = client;
  const screen = h("div", { class: "screen" });
  const [head, standings, rounds, options] = [0, 1, 2, 3].map(() => h("div", { class: "stack" }));
  const part = takingPart(client, id);
  const beside = h("div", { class: "stack" }, part.element, options);
  const panels = h(
    "div",
    { class: "panels" },
    beside,
    h("div", { class: "stack" }, standings, rounds),
  );
  /** @type {TournamentTable[]} */
  let earlier = [];
  setTitle(`Turnier ${id}`);

  const actions = () => (store.actions?.id === id ? store.actions : null);

  // From the first time on, the tournament comes again whenever it changes.
  const fetchRounds = latestOnly(async () => {
    const { ok, code, data, text = "" } = await client.ask(`turnier ${id} partien`);
    if (!ok && code !== "offline") fill(screen, deadEnd(text));
    earlier = data["Game.Rounds"]?.[0].tables ?? earlier;
    if (ok) show();
  });

  function show() {
    const now = store.tournamentsById.get(id);
    if (!now) return;
    if (!screen.contains(head)) fill(screen, head, panels);
    const length = counted(now.rounds, "Runde", "Runden") + (now.final ? " und Finale" : "");
    setTitle(now.name);
    fill(
      head,
      h(
        "div",
        {},
        h("p", { class: "eyebrow" }, overDays(client.game(now.game).title, now.fern)),
        h("h1", {}, now.name),
        note(
          `${length} · Zeit je Zug: ${timeForMove(client.me, now)}`,
          now.organiser && [" · Leitung: ", person(now.organiser)],
        ),
      ),
      h(
        "div",
        { class: "banner" },
        h("p", {}, headline(now)),
        now.starts !== null &&
          h("a", { class: "button", href: `turnier/${id}.ics`, download: true }, "In den Kalender"),
      ),
      podium(now),
    );
    part.update(now, actions());
    fill(standings, standingsPanel(now, client.name));
    fill(rounds, roundPanels(now, earlier, client.name));
    // Once it runs, how it stands matters more than how to join.
    if (now.phase !== "signup" && panels.lastChild !== beside) panels.append(beside);
  }

  function showOptions() {
    const now = store.tournamentsById.get(id);
    if (now) fill(options, optionsPanel(client, now, new Set(actions()?.allowed).has("uhr")));
  }

  store.watch(() => [store.tournamentsById.get(id), actions()], show, signal);
  // Apart from the rest, so that someone who joins does not shut a list that the organiser has open.
  store.watch(
    () => {
      const now = store.tournamentsById.get(id);
      return (
        now && [
          { ...now, standings: now.standings.every(({ bot }) => bot), tables: [] },
          actions()?.allowed,
        ]
      );
    },
    showOptions,
    signal,
  );
  // A round's tables leave the package when the next round begins.
  store.watch(() => Math.max(1, store.tournamentsById.get(id)?.round ?? 1), fetchRounds, signal);
  return screen;
}
