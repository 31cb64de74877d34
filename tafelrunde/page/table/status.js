// A banner for whatever is not ordinary play: watching, a pause, a stand-in, or waiting for days.

import { gameLink, HALL, tournamentLink } from "../links.js";
import { attempt, notify } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { counted, listing } from "../ui/german.js";
import { button, linkButton, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { GameState } from "../server/packages.js" */
/** @typedef {[string, ...(HTMLElement | null | false)[]]} Content A sentence, and its buttons. */

/** @param {Context} context */
export function statusBanner({ client, signal }) {
  const element = h("div", { class: "banner" });
  let shown = "";
  /** @type {GameState | undefined} */
  let latest;
  let signedUp = false;
  let lapse = 0;

  /**
   * @param {string} label
   * @param {string} line
   * @param {"primary"} [look]
   */
  const command = (label, line, look) => button(label, () => attempt(client.decide(line)), look);

  async function signUp() {
    const { ok, code, text = "" } = await client.send("mitspielen");
    signedUp = ok || code === "already_signed_up";
    if (!signedUp) notify(text);
    draw();
  }

  /** The wish to pause or to go on that some of the players have, while it holds. */
  function wish() {
    const found = client.store.games.find(({ id }) => id === latest?.id)?.wish;
    return found && found.until > client.now() ? found : null;
  }

  /**
   * @param {GameState} state
   * @returns {Content}
   */
  function forPlayer({ players, paused, parked, clock, legal, you }) {
    const goOn = (/** @type {string} */ label) => command(label, "fortsetzen", "primary");
    const hall = linkButton("Zur Halle", HALL);
    const { kind, agreed = [], undecided = [] } = wish() ?? {};
    const hasAgreed = agreed.includes(client.name);
    if (paused) return ["Die Partie ist pausiert.", goOn("Fortsetzen")];
    if (players.some(({ seat, stand_in }) => seat === you && stand_in)) {
      return ["Ein Bot spielt für dich.", goOn("Selbst weiterspielen")];
    }
    if (kind === "pause" && hasAgreed) {
      return [
        `Für die Pause fehlt das Ja von ${listing(undecided)}.`,
        command("Doch nicht", "pause nein"),
      ];
    }
    if (parked && clock.kind !== "fern") {
      if (hasAgreed)
        return [`Noch nicht bereit: ${listing(undecided)}. Die Uhr läuft, sobald alle es sind.`];
      const ready = agreed.length ? `Schon bereit: ${listing(agreed)}.` : "Die Pause ist vorbei.";
      return [`${ready} Die Uhr läuft, sobald alle bereit sind.`, goOn("Ich bin bereit")];
    }
    const next = client.store.nextWaiting;
    if (!parked || (legal.length && !next)) return [""];
    if (legal.length && next) {
      const others = counted(client.store.waiting.length, "weitere wartet", "weitere warten");
      return [`${others}.`, linkButton("Nächste Partie", gameLink(next.id))];
    }
    const way = next ? linkButton("Nächste Partie", gameLink(next.id), "primary") : hall;
    return ["Die anderen sind dran. Du musst nicht warten.", way];
  }

  /**
   * @param {GameState} state
   * @returns {Content}
   */
  function content(state) {
    if (state.phase === "over") return [""];
    if (state.you !== null) return forPlayer(state);
    if (state.paused) return ["Die Partie ist pausiert."];
    if (state.tournament) {
      return ["Du schaust zu.", linkButton("Turnierstand", tournamentLink(state.tournament))];
    }
    if (state.parked) return ["Du schaust zu."];
    const nextDoor = command("Nebentisch", "nebentisch");
    if (signedUp) return ["Du spielst in der nächsten Runde mit.", nextDoor];
    return ["Du schaust zu.", button("Danach mitspielen", signUp), nextDoor];
  }

  function draw() {
    if (!latest || signal.aborted) return;
    clearTimeout(lapse);
    const until = wish()?.until;
    if (until) lapse = setTimeout(draw, 1000 * (until - client.now()) + 50);
    const [text, ...controls] = content(latest);
    const marks = controls.map((each) => each && [each.textContent, each.getAttribute("href")]);
    if (`${[text, marks]}` === shown) return;
    shown = `${[text, marks]}`;
    fill(element, text && h("p", {}, text), controls.length > 0 && row(controls));
  }

  client.store.watch(({ games }) => games, draw, signal);
  return {
    element,
    /** @param {GameState} state */
    update(state) {
      latest = state;
      draw();
    },
  };
}
