// Every screen that has an address. A new one needs a module in screens/ and a line here.

import { account } from "./screens/account.js";
import { challenge } from "./screens/challenge.js";
import { game } from "./screens/game.js";
import { leaderboard } from "./screens/leaderboard.js";
import { lobby } from "./screens/lobby.js";
import { replay } from "./screens/replay.js";
import { room } from "./screens/room.js";
import { tournament } from "./screens/tournament.js";

/** @import { Screen } from "./router.js" */

/**
 * @typedef {object} Route
 * @property {RegExp} path Its groups are the screen's arguments. They come from links that anyone
 *   can write and go into commands, so none may match a blank or a control character.
 * @property {Screen} screen
 * @property {string} [welcome] What the entrance tells someone who follows a link here.
 */

/** @type {Route[]} The first is also for addresses that lead nowhere. */
export const ROUTES = [
  { path: /^$/, screen: lobby },
  {
    path: /^raum\/([^\s\p{Cc}/]+)(?:\/([\w-]+))?$/u,
    screen: room,
    welcome: "Du bist an einen Tisch eingeladen.",
  },
  {
    path: /^partie\/(\d+)(?:\/(\d+|ende))?(?:\/([a-z]{16}))?$/,
    screen: replay,
    welcome: "Hier liegt eine Partie zum Nachspielen bereit.",
  },
  { path: /^spiel\/(\d+)$/, screen: game, welcome: "Du bist zum Zuschauen eingeladen." },
  { path: /^turnier\/(\d+)$/, screen: tournament, welcome: "Du bist zu einem Turnier eingeladen." },
  {
    path: /^forderung\/([\p{L}\d]+)$/u,
    screen: challenge,
    welcome: "Jemand möchte gegen dich spielen.",
  },
  { path: /^bestenliste$/, screen: leaderboard, welcome: "Drinnen hängt die Bestenliste." },
  { path: /^konto$/, screen: account },
];
