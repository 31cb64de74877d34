// The addresses of the screens, as routes.js reads them.

export const HALL = "#/";
export const ACCOUNT = "#/konto";
export const LEADERBOARD = "#/bestenliste";

/**
 * @param {string} id
 * @param {string} [key] Lets its holder into a private room.
 */
export const roomLink = (id, key) => `#/raum/${encodeURIComponent(id)}${key ? `/${key}` : ""}`;

/**
 * @param {number} id
 * @param {number | "ende"} [step]
 * @param {string | null} [code] Lets its holder open a private game.
 */
export const replayLink = (id, step, code) =>
  ["#/partie", id, step, code].filter(Boolean).join("/");

/** @param {number} id */
export const gameLink = (id) => `#/spiel/${id}`;

/** @param {number} id */
export const resultLink = (id) => `#/ergebnis/${id}`;

/**
 * @param {number} id
 * @param {string | null} [code] Lets its holder open a private game.
 */
export const analysisLink = (id, code) => ["#/analyse", id, code].filter(Boolean).join("/");

/**
 * The player's first mistake from this step on.
 * @param {number} id
 * @param {number} [step]
 */
export const mistakeLink = (id, step) => ["#/fehler", id, step].filter(Boolean).join("/");

/** @param {number} [id] Without a game, all mistakes that are left. */
export const practiceLink = (id) => ["#/ueben", id].filter(Boolean).join("/");

/** @param {string} game */
export const puzzleLink = (game) => `#/raetsel/${game}`;

/** @param {string} name */
export const profileLink = (name) => `#/profil/${encodeURIComponent(name)}`;

/** @param {number} id */
export const tournamentLink = (id) => `#/turnier/${id}`;

/** @param {string} name */
export const challengeLink = (name) => `#/forderung/${encodeURIComponent(name)}`;

/** @param {string} link */
export const isAt = (link) => `${location.hash}/`.startsWith(`${link}/`);
