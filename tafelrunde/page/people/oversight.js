// What a moderator sees and does: reports, and muting, kicking and banning by name.

import { attempt, notify } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { formDialog, textField } from "../ui/forms.js";
import { counted, moment } from "../ui/german.js";
import { person } from "../ui/names.js";
import { button, entry, field, note, panel, row, select } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { ListedReport, ListedSanction } from "../server/packages.js" */

const DEEDS = [
  ["stumm", "Stummschalten"],
  ["raus", "Hinauswerfen"],
  ["sperre", "Sperren"],
];
const DURATIONS = [
  ["1h", "1 Stunde"],
  ["1d", "1 Tag"],
  ["7d", "7 Tage"],
  ["30d", "30 Tage"],
  ["", "Bis auf Weiteres"],
];

/**
 * @param {Client} client
 * @param {string} name
 */
export function openIntervention(client, name) {
  const deed = select("deed", DEEDS);
  const duration = field("Dauer", select("duration", DURATIONS));
  deed.addEventListener("change", () => (duration.hidden = deed.value === "raus"));
  formDialog(
    `Gegen ${name} eingreifen`,
    "Eingreifen",
    async (fields) => {
      const time = duration.hidden ? "" : fields.duration;
      const reply = await client.ask(`aufsicht ${fields.deed} ${name} ${time} ${fields.reason}`);
      notify(reply.lines.join(" "));
      return reply;
    },
    h("div", { class: "pair" }, field("Was", deed), duration),
    // Without a duration, a digit at its start would be taken for one.
    textField(`Grund, den ${name} liest`, "reason", {
      required: false,
      maxlength: 300,
      pattern: "[^0-9 ].*",
    }),
  );
}

/** @param {Context} context */
export function oversight({ client, signal }) {
  const content = h("div", { class: "stack" });
  const element = panel("Aufsicht", content);
  const run = (/** @type {string} */ words) => () => attempt(client.ask(`aufsicht ${words}`));

  /** @param {ListedReport} report */
  const reportCard = ({ id, filed, reporter, reported, reason, lines }) =>
    h(
      "div",
      { class: "stack report" },
      h("p", {}, person(reporter), " meldet ", person(reported), `: ${reason}`),
      lines.length > 0 &&
        h("blockquote", { class: "own-words" }, lines.map(({ text }) => text).join("\n")),
      note(moment(filed)),
      row(
        button("Eingreifen", () => openIntervention(client, reported)),
        button("Erledigt", run(`erledigt ${id}`)),
      ),
    );

  /** @param {ListedSanction} sanction */
  const sanctionEntry = ({ kind, name, until, reason }) =>
    entry(
      `${name[0].toUpperCase()}${name.slice(1)} ist ${kind === "mute" ? "stumm" : "gesperrt"}`,
      [until ? `Bis ${moment(until)}` : "Bis auf Weiteres", reason && ` · ${reason}`],
      button("Aufheben", run(`frei ${name}`)),
    );

  client.store.watch(
    ({ settings, reports }) => (settings?.moderator ? reports : null),
    (now) => {
      element.hidden = !now;
      if (!now) return fill(content);
      fill(
        content,
        note(
          now.open
            ? `${counted(now.open, "Meldung ist", "Meldungen sind")} offen.`
            : "Keine Meldung ist offen.",
        ),
        now.reports.map(reportCard),
        h("ul", { class: "list" }, now.sanctions.map(sanctionEntry)),
      );
    },
    signal,
  );
  return element;
}
