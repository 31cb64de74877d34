// Brings up those of the server's sentences that would be missed in the shut drawer.

import { notify } from "./ui/dialogs.js";
import { shutdownWarning } from "./ui/german.js";
import { keepNews } from "./lobby/house-news.js";
import { OPERATORS } from "./ui/names.js";

/** @import { Client } from "./server/client.js" */

/** Each of these follows its sentence. */
const NOTICES = new Set([
  "appointed",
  "corrected",
  "declined",
  "final_whistle",
  "game_changed",
  "host_changed",
  "muted",
  "report_closed",
  "report_filed",
  "room_closed",
  "seek_lapsed",
  "seek_matched",
  "seat_gone",
  "table_full",
  "taken_along",
  "tournament_abort_asked",
  "tournament_called_off",
  "tournament_dated",
  "tournament_expelled",
  "tournament_inherited",
  "tournament_nears",
  "uninvited",
]);

/** @param {Client} client */
export function announceNews(client) {
  const { store } = client;
  let sentence = "";

  client.on("text", (lines) => (sentence = lines.at(-1)?.text ?? ""));
  client.on("Notice", ({ type }) => NOTICES.has(type) && notify(sentence));
  client.on("Notice", (notice) => notice.type === "news" && keepNews(notice.text));
  client.on("Server.Shutdown", ({ at, reason }) => at && notify(shutdownWarning(at, reason)));
  client.on("Game.Challenge", ({ status, challenger, players }) => {
    const isOwn = challenger === client.name;
    // One that has to be answered is a card, and nobody need be told what they have just done.
    const isNews = {
      open: isOwn,
      accepted: false,
      declined: isOwn || players.length > 2,
      lapsed: true,
      withdrawn: !isOwn,
    };
    if (isNews[status]) notify(sentence);
  });
  client.on("Game.Event", ({ type, seat }) => {
    if (type === "pause_declined" && seat !== store.state?.you) notify(sentence);
  });
  client.on("Comm.Channel.Text", ({ channel, talker, text }) => {
    if (channel === "announce") notify(`Durchsage: ${text}`);
    if (channel === "tell" && talker === OPERATORS)
      notify(`Die Spielleitung teilt dir mit: ${text}`);
    if (channel === "post") notify(`Du hast Post von ${talker}.`);
  });
}
