// Ending or replacing this browser's login, which may be a guest's only way back to their games.

import { Failure, post } from "../server/http.js";
import { confirmed } from "../ui/dialogs.js";

/**
 * Posts a form, after a warning if the server says that a guest would lose games by it.
 * @param {Parameters<typeof post>[0]} route
 * @param {Record<string, string>} fields
 * @param {string} deed
 * @returns {Promise<import("../server/http.js").Me | null>} Null if they would rather not.
 */
export async function postWithCare(route, fields, deed) {
  try {
    return await post(route, fields, true);
  } catch (error) {
    if (!(error instanceof Failure && error.code === "still_playing")) throw error;
    return (await confirmed(deed, error.message)) ? post(route, fields) : null;
  }
}
