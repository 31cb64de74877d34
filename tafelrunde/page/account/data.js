// A copy of all that is stored about the account, and deleting it.

import { notify } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { formDialog, passwordField } from "../ui/forms.js";
import { button, note, panel, row } from "../ui/parts.js";
import { startAfresh } from "./log-out.js";

/** @import { Context } from "../router.js" */

const DOWNLOAD_MS = 60_000;

/** @param {Context} context */
export function data({ client }) {
  async function download() {
    const { data, text = "" } = await client.ask("konto export");
    const [stored] = data["Char.Data"] ?? [];
    if (!stored) return notify(text);
    const file = new Blob([JSON.stringify(stored, null, 2)], { type: "application/json" });
    const href = URL.createObjectURL(file);
    h("a", { href, download: `konto-${client.name}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  }

  const erase = () =>
    formDialog(
      "Konto löschen",
      "Für immer löschen",
      async ({ password }) => {
        const reply = await client.askWith("konto loeschen", password);
        if (reply.ok) startAfresh();
        return reply;
      },
      h(
        "p",
        {},
        "Das löscht dein Konto, deine Punkte und deinen Namen in allen Partien. Offene Partien gibst du damit auf.",
      ),
      passwordField("Dein Passwort", "password", "current-password"),
    );

  return panel(
    "Deine Daten",
    note("Du bekommst alles, was über dich gespeichert ist, als Datei."),
    row(button("Daten herunterladen", download), button("Konto löschen", erase, "quiet")),
  );
}
