// The HTTP routes: who is here, logging in and out, and what can be looked up without a login.

/**
 * @typedef {object} GameInfo
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {number} min_players
 * @property {number} max_players
 * @property {Record<string, string>} roles
 * @property {boolean} drawing
 * @property {boolean} analysis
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
 * @property {number} standard_seconds The time for a move under the clock `standard`.
 * @property {string | null} contact How players reach the operators.
 * @property {("imprint" | "privacy" | "rules" | "news")[]} texts Those that the operator has written.
 * @property {string} release Tells this release's page from any other.
 * @property {number} now Unix time.
 * @property {GameInfo[]} games
 */

export const UNREACHABLE = "Der Server ist gerade nicht zu erreichen.";

const PATIENCE_MS = 15_000;

/** A request that has failed, with a German message. */
export class Failure extends Error {
  /**
   * @param {string} text
   * @param {string} code The server's refusal code, or `offline`.
   */
  constructor(text, code) {
    super(text);
    this.code = code;
  }
}

/**
 * @param {string} route
 * @param {Record<string, string>} [fields] Posted as a form.
 */
export async function request(route, fields) {
  const form = fields && { method: "POST", body: new URLSearchParams(fields) };
  const options = {
    headers: { Accept: "application/json" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  };
  let response, body;
  try {
    response = await fetch(route, { ...options, ...form });
    body = await response.json();
  } catch {
    throw new Failure(UNREACHABLE, "offline");
  }
  if (!response.ok) throw new Failure(body.text ?? UNREACHABLE, body.code ?? "offline");
  return body;
}

/** @returns {Promise<Me>} */
export const whoAmI = () => request("me");

/**
 * @param {"login" | "signup" | "guest" | "logout"} route
 * @param {Record<string, string>} [fields]
 * @param {boolean} [careful] Then it is refused if it would cut a guest off from their games.
 * @returns {Promise<Me>}
 */
export const post = (route, fields = {}, careful = false) =>
  request(careful ? `${route}?careful` : route, fields);
