// What can follow a finished game: a rematch, the analysis, the replay, an account.

import { openAccountForm } from "../account/new-account.js";
import {
  analysisLink,
  challengeLink,
  gameLink,
  HALL,
  replayLink,
  roomLink,
  tournamentLink,
} from "../links.js";
import { attempt, notify } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button, linkButton } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */
/** @import { GameCredit, PlayerCredit } from "../server/packages.js" */

/**
 * @param {Client} client
 * @param {GameCredit} credit
 * @param {PlayerCredit | undefined} own
 */
export function onward(client, { id, game, room, tournament, players }, own) {
  const isAtTable = () => room !== null && client.store.room?.id === room;
  const others = players.filter((player) => player !== own && player.reason !== "bot");

  async function rematch() {
    if (isAtTable()) {
      if (
        (await signUp("revanche")) &&
        client.store.state?.players.every(({ bot, name }) => bot || name === client.name) &&
        !others.length
      )
        await attempt(client.send("starten"));
    } else if (others.length) {
      await signUp(`revanche ${id}`);
    } else {
      await attempt(client.send(`spiele ${game} ${players.length - 1}`));
    }
  }

  /** @param {string} line */
  async function signUp(line) {
    const { ok, code, text = "", data } = await client.send(line);
    if (!ok && code !== "already_signed_up") return notify(text);
    const challenge = data["Game.Challenge"]?.at(-1);
    if (challenge) {
      location.hash = challenge.id ? gameLink(challenge.id) : challengeLink(challenge.undecided[0]);
      return false;
    }
    // Someone who has signed up during the game is sent the sign-up only on looking around.
    if (!ok) await client.send("schau");
    location.hash = roomLink(room ?? "");
    return true;
  }

  const next = () => {
    if (tournament && client.me.name)
      return linkButton("Turnierstand", tournamentLink(tournament), "primary");
    if (own) return button("Revanche", rematch, "primary");
    return isAtTable() && button("Mitspielen", () => signUp("mitspielen"), "primary");
  };
  const [waiting] = client.store.waiting;
  return h(
    "div",
    { class: "onward" },
    next(),
    client.me.name && client.game(game).analysis && linkButton("Analyse", analysisLink(id)),
    linkButton("Nachspielen", replayLink(id)),
    own &&
      client.me.guest &&
      client.me.new_accounts &&
      button("Konto anlegen", () => openAccountForm(client)),
    waiting ? linkButton("Nächste Partie", gameLink(waiting.id)) : linkButton("Zur Halle", HALL),
  );
}
