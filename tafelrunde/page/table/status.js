// A banner for whatever is not ordinary play: watching, a pause, or the end.

import { replayLink } from "../links.js";
import { attempt, notify } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { listing } from "../ui/german.js";
import { button, linkButton, row } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */
/** @import { GameState } from "../server/packages.js" */

/** @param {Client} client */
export function statusBanner(client) {
  const element = h("div", { class: "banner" });
  let shown = "";
  let played = false;

  /**
   * @param {string} label
   * @param {string} line
   * @param {"primary"} [look]
   */
  const command = (label, line, look) => button(label, () => attempt(client.send(line)), look);

  /** @param {string} line */
  async function signUp(line) {
    const { ok, code, text = "" } = await client.send(line);
    const running = client.state?.phase === "running";
    // Someone who signed up during the game is sent the sign-up only on looking around.
    if (code === "already_signed_up" && !running) client.send("schau");
    else if (!ok) notify(text);
    else if (running) notify("Du spielst in der nächsten Runde mit.");
  }

  /**
   * @param {GameState} state
   * @returns {[string, ...HTMLElement[]] | []}
   */
  function content(state) {
    const plays = state.you !== null;
    played ||= plays;
    if (state.phase === "over") {
      const [label, line] = played ? ["Revanche", "revanche"] : ["Mitspielen", "mitspielen"];
      const again = button(label, () => signUp(line), "primary");
      return [verdict(state), again, linkButton("Nachspielen", replayLink(state.id ?? 0))];
    }
    if (state.paused) {
      return [
        "Die Partie ist pausiert.",
        ...(plays ? [command("Fortsetzen", "fortsetzen", "primary")] : []),
      ];
    }
    if (plays) return [];
    return [
      "Du schaust zu.",
      button("Danach mitspielen", () => signUp("mitspielen")),
      command("Nebentisch", "nebentisch"),
    ];
  }

  return {
    element,
    /** @param {GameState} state */
    update(state) {
      const [text = "", ...controls] = content(state);
      if (text === shown) return;
      shown = text;
      element.classList.toggle("verdict", state.phase === "over");
      fill(element, text && h("p", {}, text), text && row(...controls));
      if (state.phase === "over") element.scrollIntoView({ block: "nearest" });
    },
  };
}

/** @param {GameState} state */
function verdict({ result, players, you }) {
  if (!result) return "Die Partie wurde abgebrochen.";
  const winners = players.filter(({ seat }) => result.winners.includes(seat));
  const others = winners.filter(({ seat }) => seat !== you).map(({ name }) => name);
  if (others.length < winners.length) {
    return others.length ? `Du gewinnst zusammen mit ${listing(others)}!` : "Du gewinnst!";
  }
  if (!others.length) return "Das Spiel ist aus.";
  return `${listing(others)} ${others.length === 1 ? "gewinnt" : "gewinnen"}.`;
}
