// The ways to each game's puzzle of the day, and to the player's own mistakes.

import { practiceLink, puzzleLink } from "../links.js";
import { linkButton, note, panel, row } from "../ui/parts.js";

/** @param {import("../router.js").Context} context */
export function puzzles({ client }) {
  const games = client.me.games.filter(({ analysis }) => analysis);
  const element = panel(
    "Rätsel des Tages",
    note("Eine Stellung, ein bester Zug, für alle dieselbe. Morgen gibt es eine neue."),
    row(
      games.map(({ name, title }) => linkButton(`Rätsel: ${title}`, puzzleLink(name))),
      linkButton("Eigene Fehler üben", practiceLink(), "quiet"),
    ),
  );
  element.hidden = !games.length;
  return element;
}
