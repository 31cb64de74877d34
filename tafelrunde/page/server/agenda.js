// What waits for the player beyond their room, as far as the server has told of it.

/** @import { Client } from "./client.js" */
/** @import { Challenge, GameState, ListedGame } from "./packages.js" */

/** Games elsewhere begin and end with these words, and without a new list. */
const NEWS = /^(Deine Suche hat Erfolg|Dein Spiel ist inzwischen zu Ende|Während du fort warst)/;

export class Agenda {
  /** @type {ListedGame[]} The most urgent first. */
  games = [];
  /** @type {Challenge[]} The open ones, the oldest first. */
  challenges = [];
  newLetters = 0;
  #client;

  /**
   * @param {Client} client
   * @param {() => void} changed
   */
  constructor(client, changed) {
    this.#client = client;
    /** @type {Client["on"]} */
    const on = (name, update) =>
      client.on(name, (data) => {
        update(data);
        changed();
      });
    // Each login is followed by whatever there is.
    on("entered", () => Object.assign(this, { games: [], challenges: [], newLetters: 0 }));
    // A game that was begun and left since the last list would be missing from it.
    on("moved", ({ game }) => game && this.games.length > 0 && this.loadGames());
    on("Game.List", ({ games }) => (this.games = games));
    on("Game.State", (state) => this.#stateReceived(state));
    on("Game.Challenge", (challenge) => this.#challengeReceived(challenge));
    on("Char.Unread", ({ letters }) => (this.newLetters = letters));
    on("Char.Post", () => (this.newLetters = 0));
    on("Comm.Channel.Text", ({ channel }) => channel === "post" && this.newLetters++);
    const load = () => this.loadGames();
    client.onLine((line) => NEWS.test(line), load);
    client.on("Game.Challenge", ({ status }) => status === "accepted" && load());
  }

  loadGames() {
    this.#client.ask("partien laufend");
  }

  /** The games in other rooms in which it is the player's turn. */
  get waiting() {
    return this.games.filter(({ id, your_turn }) => your_turn && id !== this.#client.state?.id);
  }

  /** The challenges that the player has yet to answer. */
  get unanswered() {
    return this.challenges.filter(({ undecided }) => undecided.includes(this.#client.name));
  }

  /**
   * No list follows the player's own moves.
   * @param {GameState} state
   */
  #stateReceived({ id, phase, you, legal }) {
    const listed = this.games.find((game) => game.id === id);
    if (listed) listed.your_turn = legal.length > 0;
    if (phase === "over" || you === null) this.games = this.games.filter((game) => game !== listed);
  }

  /** @param {Challenge} news */
  #challengeReceived(news) {
    const known = this.challenges.find((challenge) => identity(challenge) === identity(news));
    if (news.status !== "open") this.challenges = this.challenges.filter((each) => each !== known);
    else if (known) Object.assign(known, news);
    else this.challenges.push(news);
  }
}

/** @param {Challenge} challenge */
const identity = ({ game, fern, players }) => [game, fern, ...players].join(" ");
