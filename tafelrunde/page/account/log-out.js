// Ends the login, and leads to the entrance.

import { forgetConversations } from "../talk/conversations.js";
import { notify } from "../ui/dialogs.js";
import { postWithCare } from "./leaving.js";

export async function logOut() {
  try {
    if (await postWithCare("logout", {}, "Trotzdem abmelden")) startAfresh();
  } catch (error) {
    notify(/** @type {Error} */ (error).message);
  }
}

export function startAfresh() {
  forgetConversations();
  history.replaceState(null, "", location.pathname);
  location.reload();
}
