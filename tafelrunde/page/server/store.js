// All that the server has said and that still holds. Only packages change it, and screens draw it.

import { isSameName } from "../ui/german.js";

/** @import * as Data from "./packages.js" */

/** @typedef {{[Name in keyof Data.Packages]?: (store: Store, data: Data.Packages[Name]) => void}} Updates */

export class Store {
  name = "";
  /** @type {Data.RoomInfo | null} */
  room = null;
  /** @type {Data.GameState | null} Of the room's table. */
  state = null;
  /** @type {Data.Offer | null} */
  offer = null;
  /** @type {Data.GameChallenge[]} The open ones, the oldest first. */
  challenges = [];
  /** Why the server closes the connection, once it has said so. */
  farewell = "";
  /** Why the server has not let this browser's login in. */
  refusal = "";
  /** @type {Data.GameCredit | null} Of the game that has ended, or been looked at, last. */
  credit = null;
  /** @type {string[]} The news that has waited for the login, until the player has read it. */
  whileAway = [];
  /** Whether the player had another connection when this one logged in. */
  besideOthers = false;

  // The server sends these again whenever they change. Null means that it has yet to.
  /** @type {Data.ListedRoom[] | null} */
  rooms = null;
  /** @type {Data.RoomPeople | null} */
  people = null;
  /** @type {Data.ListedInvitation[]} */
  invitations = [];
  /** @type {Data.GameLeaders["games"] | null} */
  leaders = null;
  /** @type {Data.GameTournamentActions | null} In the tournament that was asked for last. */
  actions = null;
  /** @type {Data.ListedSeek[] | null} */
  seeks = null;
  /** @type {Data.ListedTournament[] | null} */
  tournaments = null;
  /** @type {Data.Friend[] | null} */
  friends = null;
  /** @type {Data.GameOptions | null} Of the last room that had a table. */
  options = null;
  /** @type {Data.CharSettings | null} */
  settings = null;
  /** @type {Data.CharEmail | null} */
  email = null;
  /** @type {Data.CharDevices | null} */
  devices = null;
  /** @type {Data.CharVacation | null} */
  vacation = null;
  /** @type {Data.ServerChronicle | null} */
  chronicle = null;
  /** @type {Data.ServerReports | null} */
  reports = null;
  /** @type {Data.ServerShutdown | null} */
  shutdown = null;
  /** @type {Data.ListedGame[]} The player's own, the most urgent first. */
  games = [];
  newLetters = 0;
  /** @type {Map<number, Data.GameTournament>} The player's own, and the last one asked for. */
  tournamentsById = new Map();

  #changes = new EventTarget();

  /** Whether the player has a place at this room's table, in a game or signed up for one. */
  get seated() {
    return this.state !== null && this.state.you !== null && this.state.phase !== "over";
  }

  /** Whether the player sits in a live game here, from which they cannot walk away. */
  get bound() {
    return this.seated && this.state?.phase === "running" && !this.state.parked;
  }

  /** Whether the player would lose something by walking out: a place, or the room for friends. */
  get attached() {
    const { room, state } = this;
    if (state?.parked) return false;
    return this.seated || Boolean(room?.own && (room.private || state?.phase === "lobby"));
  }

  /** Whether the player decides who may come into this room, as its opener or its host. */
  get runsRoom() {
    const { room, options, name } = this;
    const isHost = options?.room === room?.id && options?.host === name;
    return Boolean(room && (room.own || (isHost && room.opened)));
  }

  /** The games in other rooms in which it is the player's turn. */
  get waiting() {
    return this.games.filter(({ id, your_turn }) => your_turn && id !== this.state?.id);
  }

  /** The next of those games, such that going on from each to the next reaches them all. */
  get nextWaiting() {
    const here = this.games.findIndex(({ id }) => id === this.state?.id);
    return this.waiting.find((game) => this.games.indexOf(game) > here) ?? this.waiting.at(0);
  }

  /** The challenges that the player has yet to answer. */
  get unanswered() {
    return this.challenges.filter(({ undecided }) => undecided.includes(this.name));
  }

  /** @param {string} name */
  ignores(name) {
    return Boolean(this.settings?.ignored.some((key) => isSameName(key, name)));
  }

  dismissNews() {
    this.whileAway = [];
    this.#changes.dispatchEvent(new Event("change"));
  }

  /**
   * Draws a part of the store at once, and again whenever that part is different. Drawing the same
   * again would shut an open list, or take a button from under a finger.
   * @template Part
   * @param {(store: Store) => Part} select Gives plain data, which is compared as JSON.
   * @param {(part: Part) => void} draw
   * @param {AbortSignal} [signal] Ends the watching.
   */
  watch(select, draw, signal) {
    /** @type {string | undefined} */
    let drawn;
    const update = () => {
      const part = select(this);
      const json = JSON.stringify([part]);
      if (json === drawn) return;
      drawn = json;
      draw(part);
    };
    this.#changes.addEventListener("change", update, { signal });
    update();
  }

  /**
   * @template {keyof Data.Packages} Name
   * @param {Name} name
   * @param {Data.Packages[Name]} data
   */
  take(name, data) {
    /** @type {Updates[Name]} */
    const update = UPDATES[name];
    if (!update) return;
    update(this, data);
    this.#changes.dispatchEvent(new Event("change"));
  }
}

/** @type {Updates} What each package changes. */
const UPDATES = {
  "Char.Devices": (store, devices) => (store.devices = devices),
  "Char.Email": (store, email) => (store.email = email),
  "Char.Friends": (store, { friends }) => (store.friends = friends),
  "Char.Login.Result": (store, { message }) => (store.refusal = message ?? ""),
  "Char.Name": loggedIn,
  "Char.Settings": (store, settings) => (store.settings = settings),
  "Char.Unread": (store, { letters }) => (store.newLetters = letters),
  "Char.Vacation": (store, vacation) => (store.vacation = vacation),
  "Game.Challenge": challengeChanged,
  "Game.Credit": (store, credit) => (store.credit = credit),
  "Game.Leaders": (store, { games }) => (store.leaders = games),
  "Game.List": (store, { games }) => (store.games = games),
  "Game.Options": (store, options) => (store.options = options),
  "Game.Seeks": (store, { seeks }) => (store.seeks = seeks),
  "Game.State": (store, state) => (store.state = state),
  "Game.Tournament": (store, tournament) => store.tournamentsById.set(tournament.id, tournament),
  "Game.TournamentActions": (store, actions) => (store.actions = actions),
  "Game.Tournaments": (store, { tournaments }) => (store.tournaments = tournaments),
  Notice(store, notice) {
    if (notice.type === "offer_ended") store.offer = null;
    if (notice.type === "other_connections") store.besideOthers = true;
    if (notice.type === "while_away") store.whileAway = notice.lines;
    if (notice.type === "disconnected") store.farewell = notice.reason;
  },
  Offer: (store, offer) => (store.offer = offer),
  "Room.Info"(store, room) {
    if (room.id !== store.room?.id) store.state = null;
    store.room = room;
  },
  "Room.Invitations": (store, { invitations }) => (store.invitations = invitations),
  "Room.List": (store, { rooms }) => (store.rooms = rooms),
  "Room.People": (store, people) => (store.people = people),
  "Server.Chronicle": (store, chronicle) => (store.chronicle = chronicle),
  "Server.Reports": (store, reports) => (store.reports = reports),
  "Server.Shutdown": (store, shutdown) => (store.shutdown = shutdown),
};

/**
 * A new connection is told all of this anew, as far as it still holds.
 * @param {Store} store
 * @param {Data.CharName} login
 */
function loggedIn(store, { name }) {
  store.besideOthers = false;
  store.shutdown = null;
  Object.assign(store, { name, state: null, offer: null, challenges: [], farewell: "" });
}

/**
 * @param {Store} store
 * @param {Data.GameChallenge} news
 */
function challengeChanged(store, news) {
  const { challenges } = store;
  const at = challenges.findIndex((known) => known.number === news.number);
  const open = news.status === "open" ? [news] : [];
  if (at < 0) challenges.push(...open);
  else challenges.splice(at, 1, ...open);
}
