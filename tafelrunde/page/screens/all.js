// The screen for each route of routes.js. Those that a first game does not need are fetched later.

import { h } from "../ui/dom.js";
import { deadEnd } from "./dead-end.js";
import { game } from "./game.js";
import { lobby } from "./lobby.js";
import { result } from "./result.js";
import { room } from "./room.js";

/** @import { Screen } from "../router.js" */

/**
 * A screen whose module is fetched when it is first shown.
 * @param {() => Promise<Screen>} load
 * @returns {Screen}
 */
function onDemand(load) {
  /** @type {Screen | undefined} */
  let loaded;
  return (context, ...groups) => {
    if (loaded) return loaded(context, ...groups);
    const blank = h("div", { "aria-busy": "true" });
    load().then(
      (screen) => {
        loaded = screen;
        if (!context.signal.aborted) blank.replaceWith(screen(context, ...groups));
      },
      () => {
        blank.replaceWith(deadEnd("Das ließ sich nicht laden. Lade die Seite bitte neu."));
        dispatchEvent(new Event("filemissing")); // the server may have a newer release
      },
    );
    return blank;
  };
}

/** @type {Record<string, Screen>} */
export const SCREENS = {
  game,
  lobby,
  result,
  room,
  account: onDemand(async () => (await import("./account.js")).account),
  analysis: onDemand(async () => (await import("./analysis.js")).analysis),
  challenge: onDemand(async () => (await import("./challenge.js")).challenge),
  invite: onDemand(async () => (await import("./invite.js")).invite),
  leaderboard: onDemand(async () => (await import("./leaderboard.js")).leaderboard),
  mistake: onDemand(async () => (await import("./replay.js")).mistake),
  practice: onDemand(async () => (await import("./exercise.js")).practice),
  profile: onDemand(async () => (await import("./profile.js")).profile),
  puzzle: onDemand(async () => (await import("./exercise.js")).puzzle),
  replay: onDemand(async () => (await import("./replay.js")).replay),
  tournament: onDemand(async () => (await import("./tournament.js")).tournament),
};
