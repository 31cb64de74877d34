// Stopping the clocks of all games over days.

import { notify } from "../ui/dialogs.js";
import { h, submitted } from "../ui/dom.js";
import { textField } from "../ui/forms.js";
import { withoutCommands } from "../ui/german.js";
import { button, note, panel, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export function vacation({ client }) {
  const state = h("p", { "aria-live": "polite" });
  const end = row(button("Urlaub beenden", () => run("aus")));
  end.hidden = true;

  /** @param {string} words */
  async function run(words) {
    const { ok, lines, text = "" } = await client.ask(`urlaub ${words}`);
    if (!ok) return notify(text);
    const answer = lines.join(" ");
    state.textContent = withoutCommands(answer);
    end.hidden = !answer.includes("'urlaub aus'");
  }

  run("");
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
