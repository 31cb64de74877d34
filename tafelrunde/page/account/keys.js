// The account's SSH keys. Hidden where the server has no SSH and the account no key.

import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { commandForm, passwordField, UNCORRECTED } from "../ui/forms.js";
import { button, entry, field, panel } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { SshKey } from "../server/packages.js" */

/** @param {Context} context */
export function keys({ client }) {
  const list = h("ul", { class: "list keys" });
  const form = commandForm(
    "Schlüssel hinzufügen",
    async ({ key, password }) => {
      const reply = await client.askWith(`schluessel ${key.trim()}`, password);
      await load();
      return reply;
    },
    field(
      "Die Zeile aus deiner .pub-Datei",
      h("textarea", { name: "key", required: true, rows: 3, ...UNCORRECTED }),
    ),
    passwordField("Passwort zum Hinzufügen", "password", "current-password"),
  );
  const element = panel("SSH-Schlüssel", list, form);
  element.hidden = true;

  const fetchKeys = async () => (await client.ask("schluessel")).data["Char.Keys"]?.[0];

  /** @param {SshKey} key */
  function keyEntry({ fingerprint, kind, comment }) {
    const remove = button("Entfernen", async () => {
      // Another connection may have changed the numbers meanwhile.
      const at =
        (await fetchKeys())?.keys.findIndex((key) => key.fingerprint === fingerprint) ?? -1;
      if (at >= 0) await attempt(client.ask(`schluessel weg ${at + 1}`));
      await load();
    });
    remove.ariaLabel = `Entfernen: ${comment || fingerprint}`;
    return entry(comment || kind, fingerprint, remove);
  }

  async function load() {
    const now = await fetchKeys();
    if (!now) return;
    element.hidden = !now.available && !now.keys.length;
    form.hidden = !now.available;
    fill(list, now.keys.map(keyEntry));
  }

  load();
  return element;
}
