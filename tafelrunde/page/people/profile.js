// A player's profile: their figures, and what can be done with them.

import { openChallenge } from "../lobby/challenges.js";
import { writeLetter } from "../lobby/post.js";
import { attempt, closeDialogs, openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { LAST_SEEN, counted } from "../ui/german.js";
import { button, note, row } from "../ui/parts.js";
import { ratingChart } from "./rating-chart.js";
import { openReport } from "./report.js";
import { openIntervention } from "./oversight.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { CharProfile, Figures } from "../server/packages.js" */

/**
 * @param {Pick<Context, "client" | "drawer">} shared
 * @param {string} name
 */
export function openProfile(shared, name) {
  const open = new AbortController();
  const dialog = openDialog(name, profileOf({ ...shared, signal: open.signal }, name));
  dialog.addEventListener("close", () => open.abort());
}

/**
 * @param {Pick<Context, "client" | "drawer" | "signal">} context
 * @param {string} name
 */
export function profileOf(context, name) {
  const { client } = context;
  const element = h("div", { class: "stack" });
  client.lookUp(`profil von ${name}`, "profile", name).then(({ data, code, text = "" }) => {
    const [profile] = data["Char.Profile"] ?? [];
    const mayAct =
      client.me.name &&
      (profile || code === "unknown_player") &&
      (profile?.name ?? name) !== client.name;
    fill(
      element,
      profile ? presence(profile) : note(text),
      profile?.motto && h("blockquote", { class: "motto" }, profile.motto),
      mayAct && actions(context, profile?.name ?? name, profile),
      profile?.games.map((figures) => figuresOf(client, figures, profile)),
      profile?.titles.length > 0 && titles(profile),
    );
  });
  return element;
}

/** @param {CharProfile} profile */
function presence({ online, guest, games, last_seen, moderator, script }) {
  const more = guest
    ? " Gäste haben keine Wertung."
    : games.length
      ? ""
      : " Noch keine beendete Partie.";
  return h(
    "p",
    { class: online && "online" },
    online ? "Gerade da." : last_seen ? `Zuletzt ${LAST_SEEN[last_seen]} da.` : "Gerade nicht da.",
    moderator && " Gehört zur Aufsicht.",
    script && " Ist ein Programm.",
    more,
  );
}

/**
 * @param {Client} client
 * @param {Figures} figures
 * @param {CharProfile} profile
 */
function figuresOf(client, { game, games, wins, rating, main, analysed }, { ratings }) {
  const facts = [
    counted(games, "Partie", "Partien"),
    counted(wins, "Sieg", "Siege"),
    main && `Platz ${main.rank} der Bestenliste`,
  ];
  return h(
    "section",
    { class: "figures" },
    h(
      "div",
      { class: "head" },
      h("div", {}, h("h2", {}, client.game(game).title), note(facts.filter(Boolean).join(" · "))),
      rating === null
        ? note("Noch keine Wertung")
        : h("p", { class: "rating" }, h("small", {}, "Wertung "), `${rating}`),
    ),
    ratings[game] && ratingChart(ratings[game]),
    analysed && luckAndSkill(analysed),
  );
}

/** @param {NonNullable<Figures["analysed"]>} sums */
function luckAndSkill({ games, luck, lost }) {
  const [fate, waste] = [luck, lost].map((sum) => Math.round((100 * Math.abs(sum)) / games));
  const lead =
    games > 1 ? `In ${games} analysierten Partien im Schnitt` : "In einer analysierten Partie";
  const points = counted(fate, "Prozentpunkt", "Prozentpunkte");
  return note(`${lead}: ${points} ${luck < 0 ? "Pech" : "Glück"}, ${waste} verschenkt.`);
}

/** @param {CharProfile} profile */
const titles = ({ titles }) =>
  h(
    "section",
    { class: "figures" },
    h("h2", {}, counted(titles.length, "Turniersieg", "Turniersiege")),
    note(titles.map(({ name }) => name).join(" · ")),
  );

/**
 * @param {Pick<Context, "client" | "drawer" | "signal">} context
 * @param {string} name
 * @param {CharProfile | undefined} profile None for a guest who has gone.
 */
function actions({ client, drawer, signal }, name, profile) {
  const element = h("div", { class: "stack deeds" });
  const bothHaveAccounts = profile && !profile.guest && !client.me.guest;
  const run = (/** @type {string} */ line) => () => attempt(client.ask(line));
  /** @param {() => void} deed */
  const instead = (deed) => () => {
    closeDialogs();
    deed();
  };

  client.store.watch(
    (store) => [store.ignores(name), store.friends?.some((friend) => friend.name === name)],
    ([ignored, isFriend]) =>
      fill(
        element,
        !ignored &&
          row(
            (profile?.online || bothHaveAccounts) &&
              button(
                "Fordern",
                instead(() => openChallenge(client, name)),
                "primary",
              ),
            profile?.online &&
              button(
                "Nachricht",
                instead(() => drawer?.talkTo(name)),
              ),
            bothHaveAccounts &&
              button(
                "Brief",
                instead(() => writeLetter(client, name)),
              ),
          ),
        row(
          bothHaveAccounts &&
            (isFriend
              ? button("Kein Freund", run(`freund weg ${name}`), "quiet")
              : button("Als Freund", run(`freund ${name}`), "quiet")),
          button(ignored ? "Wieder zuhören" : "Ignorieren", run(`ignoriere ${name}`), "quiet"),
          button(
            "Melden",
            instead(() => openReport(client, name)),
            "quiet",
          ),
          client.store.settings?.moderator &&
            !profile?.moderator &&
            button(
              "Eingreifen",
              instead(() => openIntervention(client, name)),
              "quiet",
            ),
        ),
      ),
    signal,
  );
  return element;
}
