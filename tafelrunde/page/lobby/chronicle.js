// What has happened in the house lately, and what comes next.

import { resultLink, tournamentLink } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { moment, timeOfDay } from "../ui/german.js";
import { people } from "../ui/names.js";
import { button, note, panel } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { Happening, Upcoming } from "../server/packages.js" */
/** @import { Child } from "../ui/dom.js" */

const SHOWN_AT_FIRST = 4;

/**
 * @param {string} when
 * @param {...Child} words
 */
const line = (when, ...words) =>
  h("li", {}, h("div", {}, h("p", {}, words), h("span", { class: "muted" }, when)));

/** @param {Context} context */
export function chronicle({ client, signal }) {
  const content = h("div", { class: "stack" });
  let most = SHOWN_AT_FIRST;

  /** @param {Happening} happening */
  function happened({ kind, at, game, id, winners, others, name, title }) {
    const win = winners.length > 1 ? " gewinnen " : " gewinnt ";
    const gameTitle = client.game(game).title;
    const words = {
      leader: [` führt jetzt die Bestenliste von ${gameTitle} an`],
      tournament: [
        win,
        h("a", { href: tournamentLink(id ?? 0) }, `„${name}“`),
        title && " und den Titel",
      ],
      game: [
        win,
        h("a", { href: resultLink(id ?? 0) }, gameTitle),
        others.length > 0 && [" gegen ", people(others)],
      ],
    };
    return line(timeOfDay(at, client.now()), people(winners), words[kind], ".");
  }

  /** @param {Upcoming} upcoming */
  const comes = ({ id, name, game, starts }) =>
    line(
      starts ? `Beginn: ${moment(starts)}` : "Anmeldung offen",
      "Demnächst: ",
      h("a", { href: tournamentLink(id) }, `„${name}“`),
      ` (${client.game(game).title})`,
    );

  function draw() {
    if (!client.store.chronicle) return;
    const { past, coming } = client.store.chronicle;
    const lines = [...coming.slice(0, most / 2).map(comes), ...past.slice(0, most).map(happened)];
    const showAll = () => {
      most = Infinity;
      draw();
    };
    fill(
      content,
      lines.length ? h("ul", { class: "list" }, lines) : note("Noch ist nichts geschehen."),
      lines.length < past.length + coming.length && button("Mehr zeigen", showAll, "quiet"),
    );
  }

  client.store.watch(({ chronicle }) => chronicle, draw, signal);
  return panel("Chronik", content);
}
