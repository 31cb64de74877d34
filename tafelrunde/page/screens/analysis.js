// What was luck and what was skill in a finished game.

import { chancesChart } from "../learning/chances-chart.js";
import { HALL, mistakeLink, practiceLink, replayLink } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { counted } from "../ui/german.js";
import { linkButton, note, panel, row } from "../ui/parts.js";
import { deadEnd } from "./dead-end.js";

/** @import { Screen } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { GameAnalysis } from "../server/packages.js" */

/** @type {Screen} */
export function analysis({ client, signal, setTitle }, number, code = "") {
  const screen = h("div", { class: "screen analysis" });
  const bar = h("progress", { "aria-label": "Fortschritt" });
  const place = h("p", { role: "status" }, "Die Analyse wird berechnet.");
  setTitle(`Analyse der Partie ${number}`);

  async function ask() {
    // A command that waited would hold up all else that the page sends.
    const reply = await client.ask(`analyse ${number} ${code} vormerken`);
    const [found] = reply.data["Game.Analysis"] ?? [];
    if (signal.aborted || reply.code === "offline") return;
    if (found) fill(screen, content(client, found, code));
    else if (!reply.ok) fill(screen, deadEnd(reply.text ?? ""));
    else
      fill(
        screen,
        h("section", { class: "panel waiting" }, h("h1", {}, "Glück oder Können?"), place, bar),
      );
  }

  let longest = 0;
  /** @param {number} ahead */
  function showProgress(ahead) {
    longest = Math.max(longest, ahead);
    if (longest) Object.assign(bar, { max: longest + 1, value: longest - ahead });
    place.textContent = ahead
      ? `${counted(ahead, "Partie ist", "Partien sind")} noch vor deiner an der Reihe.`
      : "Die Analyse wird berechnet.";
  }

  client.on(
    "Notice",
    (notice) => {
      if (!("id" in notice) || notice.id !== Number(number)) return;
      if (notice.type === "analysis_waits") showProgress(notice.ahead);
      else if (notice.type === "analysis_ended" && notice.ready) ask();
      else if (notice.type === "analysis_ended")
        fill(screen, deadEnd("Die Analyse ist gescheitert."));
    },
    signal,
  );
  ask();
  return screen;
}

/**
 * @param {Client} client
 * @param {GameAnalysis} found
 * @param {string} code
 */
function content(client, found, code) {
  const { id, game, you, mistakes, sections } = found;
  const own = mistakes.filter(({ seat }) => seat === you).map(({ step }) => step);
  /** @param {number} step */
  const linkTo = (step) =>
    own.includes(step) ? mistakeLink(id, step) : replayLink(id, step, code);

  /**
   * @param {string} text
   * @param {number | undefined} step
   */
  const paragraph = (text, step) =>
    h(
      "p",
      {},
      text,
      step !== undefined && [
        " ",
        h(
          "a",
          { href: linkTo(step), "aria-label": `Am Brett zeigen: Schritt ${step}` },
          "Am Brett zeigen",
        ),
      ],
    );
  return [
    h(
      "section",
      { class: "panel" },
      h(
        "div",
        {},
        h("p", { class: "eyebrow" }, `${client.game(game).title}, Partie ${id}`),
        h("h1", {}, "So standen die Chancen"),
      ),
      chancesChart(found, (step) => (location.hash = linkTo(step))),
      note("Je dicker das Band, desto größer die Chance auf den Sieg."),
      row(
        own.length > 0 && linkButton("Fehler ansehen", mistakeLink(id), "primary"),
        own.length > 0 && linkButton("Fehler üben", practiceLink(id)),
        linkButton("Nachspielen", replayLink(id, 0, code)),
        linkButton("Zur Halle", HALL),
      ),
    ),
    h(
      "div",
      { class: "stack" },
      sections.map(({ title, sentences, steps = [] }) =>
        panel(
          title,
          sentences.map((text, at) => paragraph(text, steps[at])),
        ),
      ),
    ),
  ];
}
