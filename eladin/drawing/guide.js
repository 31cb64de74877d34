// How Eladin is played by tapping, for a first game.

import { die, pips } from "../../page/drawing/dice.js";
import { icon, svg } from "../../page/drawing/elements.js";
import { badge, piece } from "./pieces.js";

/** @param {number} seat @param {SVGElement} shape */
const coloured = (seat, shape) => icon(svg("g", { "data-seat": seat }, shape));

/** @returns {import("../../page/drawing.js").GuideStep[]} */
export const guide = () => [
  {
    picture: icon(svg("g", { transform: "scale(2) translate(-32 -30)" }, badge(1))),
    title: "Einmal herum und ins Ziel",
    text: "Deine vier Figuren tragen Nummern und wohnen unten links. Wer zuerst alle im Ziel hat, gewinnt.",
  },
  {
    picture: icon(die(...pips(6))),
    title: "Würfeln",
    text: "Drück auf den Würfel. Nur eine 6 holt eine Figur aus dem Haus, und danach darfst du noch einmal.",
  },
  {
    picture: coloured(0, svg("circle", { class: "el-spot", r: 42 })),
    title: "Ziehen",
    text: "Wähle eine leuchtende Figur oder ihr Zielfeld. Ein gelbes Dreieck warnt: Dort kann sie geschlagen werden.",
  },
  {
    picture: coloured(1, piece("Z")),
    title: "Schlagen",
    text: "Landest du auf einer fremden Figur, muss sie zurück in ihr Haus.",
  },
];
