// A banner for whatever is not ordinary play: watching, a pause, a stand-in, waiting for days,
// or the end.

import { ACCOUNT, gameLink, HALL, replayLink, tournamentLink } from "../links.js";
import { attempt, notify } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { listing } from "../ui/german.js";
import { button, linkButton, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { GameState } from "../server/packages.js" */
/** @typedef {[string, ...(HTMLElement | null)[]]} Content A sentence, and its buttons. */

/** For this long the server counts a player's wish to pause or to go on. */
const WISH_MS = 300_000;

/** @param {Context} context */
export function statusBanner({ client, signal }) {
  const element = h("div", { class: "banner" });
  let shown = "";
  let played = false;
  /** @type {GameState | undefined} */
  let latest;
  /** @type {number[]} The seats that have yet to agree to a pause. */
  let undecided = [];
  let lapse = 0;

  /**
   * @param {string} label
   * @param {string} line
   * @param {"primary"} [look]
   */
  const command = (label, line, look) => button(label, () => attempt(client.send(line)), look);

  /** @param {string} line */
  async function signUp(line) {
    const { ok, code, text = "" } = await client.send(line);
    const running = client.store.state?.phase === "running";
    // Someone who signed up during the game is sent the sign-up only on looking around.
    if (code === "already_signed_up" && !running) client.send("schau");
    else if (!ok) notify(text);
    else if (running) notify("Du spielst in der nächsten Runde mit.");
  }

  function nextGame() {
    const [next] = client.store.waiting;
    return next ? linkButton("Nächste Partie", gameLink(next.id), "primary") : null;
  }

  /**
   * @param {GameState} state
   * @returns {Content}
   */
  function afterwards(state) {
    const [label, line] = played ? ["Revanche", "revanche"] : ["Mitspielen", "mitspielen"];
    const onward = state.tournament
      ? linkButton("Turnierstand", tournamentLink(state.tournament), "primary")
      : button(label, () => signUp(line), "primary");
    const replay = linkButton("Nachspielen", replayLink(state.id ?? 0));
    const { guest, new_accounts } = client.me;
    const keep = played && guest && new_accounts && linkButton("Konto anlegen", ACCOUNT);
    return [verdict(state), onward, replay, keep || nextGame()];
  }

  /**
   * @param {GameState} state
   * @param {number} you
   * @returns {Content}
   */
  function forPlayer({ players, paused, parked, clock, legal }, you) {
    const goOn = (/** @type {string} */ label) => command(label, "fortsetzen", "primary");
    const hall = linkButton("Zur Halle", HALL);
    if (paused) return ["Die Partie ist pausiert.", goOn("Fortsetzen"), hall];
    if (players.some(({ seat, stand_in }) => seat === you && stand_in)) {
      return ["Ein Bot spielt für dich.", goOn("Selbst weiterspielen")];
    }
    if (undecided.includes(you)) {
      return ["Jemand bittet um eine Pause.", command("Einverstanden", "pause", "primary")];
    }
    if (undecided.length) {
      const names = players.filter(({ seat }) => undecided.includes(seat)).map(({ name }) => name);
      return [`Für die Pause fehlt noch das Ja von ${listing(names)}.`];
    }
    if (parked && clock.kind !== "fern") {
      return ["Bis alle bereit sind, hat jeder Zug Tage Zeit.", goOn("Ich bin bereit")];
    }
    if (!parked || legal.length) return [""];
    return ["Die anderen sind dran. Du musst nicht warten.", nextGame() ?? hall];
  }

  /**
   * @param {GameState} state
   * @returns {Content}
   */
  function content(state) {
    played ||= state.you !== null;
    if (state.phase === "over") return afterwards(state);
    if (state.you !== null) return forPlayer(state, state.you);
    if (state.paused) return ["Die Partie ist pausiert."];
    if (state.tournament) {
      return ["Du schaust zu.", linkButton("Turnierstand", tournamentLink(state.tournament))];
    }
    if (state.parked) return ["Du schaust zu."];
    return [
      "Du schaust zu.",
      button("Danach mitspielen", () => signUp("mitspielen")),
      command("Nebentisch", "nebentisch"),
    ];
  }

  function draw() {
    if (!latest) return;
    const [text, ...controls] = content(latest);
    const wanted = [
      text,
      ...controls.map((control) => [control?.textContent, control?.getAttribute("href")]),
    ].join();
    if (wanted === shown) return;
    shown = wanted;
    element.classList.toggle("verdict", latest.phase === "over");
    fill(element, text && h("p", {}, text), controls.length > 0 && row(...controls));
    if (latest.phase === "over") element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number[]} seats */
  function awaitAgreement(seats) {
    undecided = seats;
    clearTimeout(lapse);
    if (seats.length) lapse = setTimeout(awaitAgreement, WISH_MS, []);
    draw();
  }

  client.store.watch(({ waiting }) => waiting[0]?.id, draw, signal);
  client.on(
    "Game.Event",
    (event) => {
      if (event.id !== latest?.id) return;
      if (event.type === "pause_asked") awaitAgreement(event.undecided);
      if (event.type === "game_paused") awaitAgreement([]);
    },
    signal,
  );
  return {
    element,
    /** @param {GameState} state */
    update(state) {
      latest = state;
      draw();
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
