// The screen for each route of routes.js.

import { account } from "./account.js";
import { analysis } from "./analysis.js";
import { challenge } from "./challenge.js";
import { practice, puzzle } from "./exercise.js";
import { game } from "./game.js";
import { leaderboard } from "./leaderboard.js";
import { lobby } from "./lobby.js";
import { profile } from "./profile.js";
import { mistake, replay } from "./replay.js";
import { result } from "./result.js";
import { room } from "./room.js";
import { tournament } from "./tournament.js";
import { invite } from "./invite.js";

/** @type {Record<string, import("../router.js").Screen>} */
export const SCREENS = {
  account,
  analysis,
  challenge,
  game,
  invite,
  leaderboard,
  lobby,
  mistake,
  practice,
  profile,
  puzzle,
  replay,
  result,
  room,
  tournament,
};
