// The screen for each route of routes.js.

import { account } from "./account.js";
import { challenge } from "./challenge.js";
import { game } from "./game.js";
import { leaderboard } from "./leaderboard.js";
import { lobby } from "./lobby.js";
import { profile } from "./profile.js";
import { replay } from "./replay.js";
import { result } from "./result.js";
import { room } from "./room.js";
import { tournament } from "./tournament.js";

/** @type {Record<string, import("../router.js").Screen>} */
export const SCREENS = {
  account,
  challenge,
  game,
  leaderboard,
  lobby,
  profile,
  replay,
  result,
  room,
  tournament,
};
