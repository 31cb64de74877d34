// Logging this browser in anew, after a new password has ended all of the account's logins.

import { post } from "../server/http.js";

/** @import { Client } from "../server/client.js" */

/**
 * @param {Client} client
 * @param {string} password
 */
export async function renewLogin(client, password) {
  const me = await post("login", { name: client.name, password }).catch(() => null);
  // A guest's screens differ from an account's. Without a login, the reload leads to the entrance.
  if (!me || client.me.guest) location.reload();
}
