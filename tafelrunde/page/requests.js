// A card for everything that waits for the player's answer. All come from the store, so they last.

import { gameLink, HALL, roomLink, tournamentLink } from "./links.js";
import { attempt } from "./ui/dialogs.js";
import { fill, h } from "./ui/dom.js";
import { withTerms } from "./ui/german.js";
import { people, person } from "./ui/names.js";
import { button, linkButton, row } from "./ui/parts.js";

/** @import { Client } from "./server/client.js" */
/** @import { Store } from "./server/store.js" */
/** @import { Child } from "./ui/dom.js" */

/**
 * @param {Child} words
 * @param {...Child} answers
 */
const card = (words, ...answers) =>
  h("div", { class: "request" }, h("p", {}, words), row(...answers));

/** @param {Store} store */
function waiting(store) {
  const { offer, invitations, unanswered, tournaments, games, state, whileAway } = store;
  return {
    pauses: games
      .filter(({ wish }) => wish?.kind === "pause" && wish.undecided.includes(store.name))
      .map(({ id, wish }) => ({ id, wish, isHere: id === state?.id })),
    rematch: rematchWith(store),
    // These two kinds have cards of their own, which outlast the offer.
    offer: offer?.challenger || offer?.inviter ? null : offer,
    invitations,
    challenges: unanswered,
    tournaments: tournaments?.filter(({ invited_by }) => invited_by) ?? [],
    whileAway,
    bound: store.bound,
  };
}

/**
 * Those who have signed up again after a game with the player, who has yet to answer.
 * @param {Store} store
 */
function rematchWith({ state, credit, name }) {
  if (state?.phase !== "lobby") return [];
  const others = state.players.filter((p) => !p.bot && !p.unasked && p.name !== name);
  if (state.players.some((p) => p.seat === state.you && p.unasked))
    return others.map((p) => p.name);
  const played = credit?.room === state.room ? credit.players.map((p) => p.name) : [];
  if (state.you !== null || !played.includes(name)) return [];
  return others.map((p) => p.name).filter((other) => played.includes(other));
}

/** @param {Client} client */
export function requests(client) {
  const element = h("section", { class: "requests", "aria-label": "Das wartet auf dich" });
  let lapse = 0;

  /** @param {string} line */
  const decide = (line) => attempt(client.decide(line));
  /**
   * @param {string} label
   * @param {string} line
   */
  const yes = (label, line) => button(label, () => decide(line), "primary");
  /** @param {string} line */
  const no = (line) => button("Ablehnen", () => decide(line));

  /** @param {string[]} names */
  function rematchCard(names) {
    const accept = async () => {
      if (await decide("revanche")) location.hash = roomLink(client.store.room?.id ?? "");
    };
    const decline = async () => {
      await decide("revanche nein");
      await client.send("halle");
      location.hash = HALL;
    };
    return card(
      [people(names), names.length > 1 ? " wollen eine Revanche." : " will eine Revanche."],
      button("Annehmen", accept, "primary"),
      button("Ablehnen", decline),
    );
  }

  function draw() {
    const { pauses, rematch, offer, invitations, challenges, tournaments, whileAway, bound } =
      waiting(client.store);
    const open = pauses.filter(({ wish }) => (wish?.until ?? 0) > client.now());
    clearTimeout(lapse);
    if (open[0]?.wish) lapse = setTimeout(draw, 1000 * (open[0].wish.until - client.now()) + 50);
    fill(
      element,
      open.map(({ id, wish, isHere }) =>
        card(
          [person(wish?.agreed[0] ?? ""), " bittet um eine Pause."],
          isHere
            ? [yes("Einverstanden", "pause"), no("pause nein")]
            : linkButton("Zur Partie", gameLink(id)),
        ),
      ),
      rematch.length > 0 && rematchCard(rematch),
      offer &&
        card(
          offer.text,
          yes("Ja", "ja"),
          button("Nein", () => decide("nein")),
        ),
      invitations.map(({ name, room, game }) =>
        card(
          [person(name), ` lädt dich zu ${client.game(game).title} ein.`],
          !bound && linkButton("Hingehen", roomLink(room), "primary"),
          no(`einladung ablehnen ${room}`),
        ),
      ),
      challenges.map(({ challenger, game, fern, terms, number, players }) => {
        const others = players.slice(1).filter((name) => name !== client.name);
        const company = others.length > 0 && [", mit ", people(others)];
        return card(
          [
            person(challenger),
            ` fordert dich: ${withTerms(client, { game, terms })}`,
            company,
            ".",
          ],
          (fern || !bound) && yes("Annehmen", `annehmen ${number}`),
          no(`ablehnen ${number}`),
        );
      }),
      tournaments.map(({ id, name, invited_by }) =>
        card(
          [person(invited_by ?? ""), ` lädt dich zum Turnier „${name}“ ein.`],
          linkButton("Ansehen", tournamentLink(id), "primary"),
          no(`turnier ${id} ablehnen`),
        ),
      ),
      whileAway.length > 0 &&
        card(
          whileAway.join(" "),
          button("Gelesen", () => client.store.dismissNews()),
        ),
    );
  }

  client.store.watch(waiting, draw);
  return element;
}
