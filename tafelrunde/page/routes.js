// The addresses that the page knows. screens/all.js has the screen for each name.

/**
 * @typedef {object} Route
 * @property {string} name
 * @property {RegExp} path Its groups are the screen's arguments. They come from links that anyone
 *   can write and go into commands, so none may match a blank or a control character.
 * @property {string} [welcome] What the entrance tells someone who follows a link here.
 * @property {boolean} [public] Whether it needs no login, on a server that lets guests in.
 */

/** @type {Route[]} The first is also for addresses that lead nowhere. */
const ROUTES = [
  { name: "lobby", path: /^$/ },
  {
    name: "room",
    path: /^raum\/([^\s\p{Cc}/]+)(?:\/([\w-]+))?$/u,
    welcome: "Du bist an einen Tisch eingeladen.",
  },
  {
    name: "replay",
    path: /^partie\/(\d+)(?:\/(\d+|ende))?(?:\/([a-z]{16}))?$/,
    welcome: "Hier liegt eine Partie zum Nachspielen bereit.",
    public: true,
  },
  {
    name: "result",
    path: /^ergebnis\/(\d+)$/,
    welcome: "Hier liegt das Ergebnis einer Partie.",
    public: true,
  },
  {
    name: "analysis",
    path: /^analyse\/(\d+)(?:\/([a-z]{16}))?$/,
    welcome: "Hier liegt die Analyse einer Partie.",
  },
  { name: "mistake", path: /^fehler\/(\d+)(?:\/(\d+))?$/ },
  { name: "practice", path: /^ueben(?:\/(\d+))?$/ },
  { name: "puzzle", path: /^raetsel\/(\w+)$/, welcome: "Drinnen wartet das Rätsel des Tages." },
  { name: "game", path: /^spiel\/(\d+)$/, welcome: "Du bist zum Zuschauen eingeladen." },
  { name: "tournament", path: /^turnier\/(\d+)$/, welcome: "Du bist zu einem Turnier eingeladen." },
  {
    name: "challenge",
    path: /^forderung\/([\p{L}\d]+)$/u,
    welcome: "Jemand möchte gegen dich spielen.",
  },
  {
    name: "profile",
    path: /^profil\/([\p{L}\d]+)$/u,
    welcome: "Drinnen findest du dieses Profil.",
    public: true,
  },
  {
    name: "leaderboard",
    path: /^bestenliste$/,
    welcome: "Drinnen hängt die Bestenliste.",
    public: true,
  },
  { name: "invite", path: /^einlass\/(\w+)$/, welcome: "Du bist eingeladen, Mitglied zu werden." },
  { name: "account", path: /^konto$/ },
];

export function currentRoute() {
  const path = decoded(location.hash.replace(/^#\/?/, ""));
  const route = ROUTES.find((route) => route.path.test(path)) ?? ROUTES[0];
  return { ...route, groups: route.path.exec(path)?.slice(1) ?? [] };
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return "";
  }
}
