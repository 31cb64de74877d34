// How Merlins Erben is played by tapping, for a first game.

import { icon } from "../../page/drawing/elements.js";
import { dieArt, stone } from "./art.js";

/** @returns {import("../../page/drawing.js").GuideStep[]} */
export const guide = () => [
  {
    picture: icon(stone("plant")),
    title: "Sammle für einen Kult",
    text: "Am Ende siegt Sonne oder Mond. Nur die Pflanzen des Siegers bringen Punkte.",
  },
  {
    picture: icon(dieArt({ move: 3, circle: false, used: false })),
    title: "Würfle und wähle ein Feld",
    text: "Erreichbare Felder leuchten und zeigen den Würfel, der hinführt. Jeder Würfel zieht eine andere deiner Figuren.",
  },
  {
    picture: icon(stone("ghost")),
    title: "Geister helfen dir",
    text: "Sie ziehen für dich und haben je eine Kraft. Die Übersicht erklärt sie und deine Karten.",
  },
  {
    picture: icon(stone("star")),
    title: "Sterne sind Start und Ausgang",
    text: "Du beginnst auf einem. Später führt jeder Stern für immer auf den Platz. Ist der voll, wird abgestimmt.",
  },
];
