// Letters. They are fetched only on request, since that marks them as read.

import { notify, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { formDialog, ONE_WORD, textField } from "../ui/forms.js";
import { counted, moment } from "../ui/german.js";
import { person } from "../ui/names.js";
import { button, field, note, panel, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { Letter } from "../server/packages.js" */

/** With its command and the longest name, it still fits into a line. */
const LONGEST_LETTER = 995;
/** A command is one line, in which this stands for the end of a letter's line. */
const LINE_BREAK = " // ";

/** @param {Context} context */
export function post({ client, signal }) {
  const news = note("");
  const read = button("Briefe lesen", () => readLetters(client));

  /** @param {number} newLetters */
  function show(newLetters) {
    news.textContent = newLetters
      ? `Du hast ${counted(newLetters, "neuen Brief", "neue Briefe")}.`
      : "Du hast keine neue Post.";
    read.classList.toggle("primary", newLetters > 0);
  }

  client.store.watch(({ newLetters }) => newLetters, show, signal);
  const write = button("Brief schreiben", () => writeLetter(client));
  return panel("Post", news, row(read, write));
}

/** @param {Client} client */
async function readLetters(client) {
  const { data, text = "" } = await client.ask("post");
  const letters = data["Char.Post"]?.[0].letters;
  if (!letters) return notify(text);

  /** @param {Letter} letter */
  function sheet({ sender, sent, text, new: unread }) {
    const answer = () => {
      dialog.close();
      writeLetter(client, sender);
    };
    const head = h(
      "div",
      {},
      h("strong", {}, person(sender)),
      note(`${moment(sent)}${unread ? " · neu" : ""}`),
    );
    return h(
      "article",
      { class: unread ? "letter new" : "letter" },
      h("div", { class: "head" }, head, button("Antworten", answer, "quiet")),
      h("p", {}, text),
    );
  }

  const dialog = openDialog(
    "Deine Post",
    !letters.length && note("Dir hat noch niemand geschrieben."),
    ...letters.toReversed().map(sheet),
  );
}

/**
 * @param {Client} client
 * @param {string} [recipient]
 */
export function writeLetter(client, recipient = "") {
  const text = h("textarea", { name: "text", required: true, rows: 5, maxlength: LONGEST_LETTER });
  formDialog(
    "Brief schreiben",
    "Abschicken",
    async ({ name, text }) => {
      const reply = await client.ask(
        `post ${name.trim()} ${text.trim().replaceAll("\n", LINE_BREAK)}`,
      );
      if (reply.ok) notify(reply.lines.join(" "));
      return reply;
    },
    textField("An", "name", { ...ONE_WORD, value: recipient }),
    field("Dein Brief", text),
  );
  if (recipient) text.focus();
}
