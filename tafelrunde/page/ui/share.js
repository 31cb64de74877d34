// Links to pass on to others.

import { request } from "../server/http.js";
import { h } from "./dom.js";
import { button, field } from "./parts.js";

/** @import { Client } from "../server/client.js" */

/**
 * @param {Client} client
 * @param {string} fragment
 */
const addressOf = (client, fragment) =>
  new URL(fragment, client.me.public_url ?? location.href).href;

/**
 * The link as a picture for a friend's camera. It is left out if the server does not draw it.
 * @param {Client} client
 * @param {string} fragment
 */
export function qrCode(client, fragment) {
  const code = h("img", { class: "qr", alt: "Der Link als QR-Code", width: 168, height: 168 });
  request("qr", { link: addressOf(client, fragment) }).then(
    ({ image }) => (code.src = image),
    () => code.remove(),
  );
  return code;
}

/**
 * A field with the link, and a button that hands it to the phone's share sheet or the clipboard.
 * @param {Client} client
 * @param {string} label
 * @param {string} fragment
 */
export function shareField(client, label, fragment) {
  const url = addressOf(client, fragment);
  const input = h("input", { value: url, readonly: true });
  input.addEventListener("focus", () => input.select());

  async function copy() {
    input.select();
    // A page without HTTPS has no `navigator.clipboard`.
    if (isSecureContext) await navigator.clipboard.writeText(url);
    else document.execCommand("copy");
    control.textContent = "Kopiert";
  }

  // Closing the sheet rejects the promise.
  const share = () => navigator.share({ url }).catch(() => {});
  const control = "share" in navigator ? button("Teilen", share) : button("Kopieren", copy);
  control.ariaLive = "polite";
  return h("div", { class: "inline" }, field(label, input), control);
}
