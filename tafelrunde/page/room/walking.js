// Following a link to a room or a game. On arrival the router shows the room's screen.

import { gameLink, resultLink, roomLink } from "../links.js";
import { deadEnd } from "../screens/dead-end.js";
import { fill } from "../ui/dom.js";
import { linkButton } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { Store } from "../server/store.js" */

const STILL_PLAYING =
  "Du spielst noch an einem anderen Tisch. Im Menü dort kannst du pausieren oder aufgeben.";

/**
 * @param {Context} context
 * @param {HTMLElement} screen Says why, if the way is shut.
 * @param {string} line
 * @param {number} [game] If that has ended, its result is shown.
 */
export async function walk({ client, signal, setTitle, replace }, screen, line, game) {
  setTitle("");
  const { ok, code, text = "" } = await client.send(line);
  if (signal.aborted || code === "offline" || !client.store.room) return;
  if (ok || code === "already_there") {
    location.replace(roomLink(client.store.room.id)); // the link has named this room in another way
  } else if (game && code === "no_game") {
    replace(resultLink(game));
  } else if (code === "still_playing") {
    const back = linkButton("Zurück zum Tisch", liveGameLink(client.store), "primary");
    fill(screen, deadEnd(STILL_PLAYING, back));
  } else {
    const gone = code === "unknown_room";
    fill(screen, deadEnd(gone ? "Diesen Raum gibt es nicht mehr." : text));
  }
}

/**
 * The player may be looking in on a game over days meanwhile.
 * @param {Store} store
 */
function liveGameLink({ games, bound, room }) {
  const live = !bound && games.find(({ kind, paused }) => kind !== "fern" && !paused);
  return live ? gameLink(live.id) : roomLink(room?.id ?? "");
}
