// The HTTP routes that say who is here, and that log in and out.

/**
 * @typedef {object} GameInfo
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {number} min_players
 * @property {number} max_players
 * @property {Record<string, string>} roles
 * @property {boolean} drawing
 */

/**
 * The visitor and the server, as the route `me` tells them.
 * @typedef {object} Me
 * @property {string | null} name Null for someone who is not logged in.
 * @property {boolean} guest
 * @property {string} server
 * @property {boolean} guests
 * @property {boolean} new_accounts
 * @property {string | null} public_url
 * @property {number} now Unix time.
 * @property {GameInfo[]} games
 */

export const UNREACHABLE = "Der Server ist gerade nicht zu erreichen.";

/**
 * Every failure is an `Error` with a German message.
 * @param {string} route
 * @param {RequestInit} [options]
 * @returns {Promise<Me>}
 */
async function request(route, options) {
  let response, body;
  try {
    response = await fetch(route, { ...options, headers: { Accept: "application/json" } });
    body = await response.json();
  } catch (cause) {
    throw new Error(UNREACHABLE, { cause });
  }
  if (!response.ok) throw new Error(body.text ?? UNREACHABLE);
  return body;
}

export const whoAmI = () => request("me");

/**
 * @param {"login" | "signup" | "guest" | "logout"} route
 * @param {Record<string, string>} [fields]
 */
export const post = (route, fields) =>
  request(route, { method: "POST", body: new URLSearchParams(fields) });
