// Ends the login, and leads to the entrance.

import { post } from "../server/http.js";
import { notify } from "../ui/dialogs.js";

export async function logOut() {
  try {
    await post("logout");
  } catch (error) {
    notify(/** @type {Error} */ (error).message);
    return;
  }
  history.replaceState(null, "", location.pathname);
  location.reload();
}
