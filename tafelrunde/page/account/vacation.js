// Stopping the clocks of all games over days.

import { attempt } from "../ui/dialogs.js";
import { h, submitted } from "../ui/dom.js";
import { textField } from "../ui/forms.js";
import { counted, moment } from "../ui/german.js";
import { button, note, panel, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { CharVacation } from "../server/packages.js" */

/** @param {Context} context */
export function vacation({ client, signal }) {
  const state = h("p", { "aria-live": "polite" });
  const end = row(button("Urlaub beenden", () => run("aus")));
  const run = (/** @type {string} */ words) => attempt(client.ask(`urlaub ${words}`));

  /** @param {CharVacation | null} now */
  function show(now) {
    end.hidden = !now?.until;
    if (!now) return;
    state.textContent = now.until
      ? `Deine Uhren stehen bis zum ${moment(now.until)}; ziehen darfst du trotzdem.`
      : `Du bist nicht im Urlaub. Dieses Jahr hast du noch ${counted(now.days_left, "Tag", "Tage")}.`;
  }

  client.store.watch(({ vacation }) => vacation, show, signal);
  return panel(
    "Urlaub",
    note("Im Urlaub stehen deine Uhren in allen Partien über Tage."),
    state,
    h(
      "form",
      { class: "inline", onsubmit: submitted(({ days }) => run(days)) },
      textField("Tage", "days", { type: "number", min: 1 }),
      h("button", {}, "Urlaub nehmen"),
    ),
    end,
  );
}
