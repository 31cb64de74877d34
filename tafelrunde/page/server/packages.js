// The packages that the page reads, as far as it reads them. docs/scripting.md explains each.

/** @import { GameEvent, Preview } from "../drawing.js" */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {boolean} bot
 * @property {string} [role]
 * @property {string | null} [level]
 * @property {boolean} [away]
 * @property {boolean} [stand_in]
 */

/**
 * @typedef {object} GameState
 * @property {string} game
 * @property {string} room
 * @property {number | null} id
 * @property {number} seq
 * @property {"lobby" | "running" | "over"} phase
 * @property {number | null} you
 * @property {Player[]} players
 * @property {number[]} turn
 * @property {string[]} legal
 * @property {unknown} view
 * @property {{winners: number[]}} [result]
 * @property {{kind: string, deadlines: (number | null)[], vacations?: (number | null)[]}} clock
 * @property {boolean} paused
 * @property {boolean} [parked]
 * @property {number} [tournament]
 */

/**
 * @typedef {object} RoomInfo
 * @property {string} id
 * @property {string} name
 * @property {string | null} game
 * @property {string} description
 * @property {boolean} private
 * @property {boolean} own
 */

/**
 * @typedef {object} ListedRoom
 * @property {string} id
 * @property {string} name
 * @property {string | null} game
 * @property {number} people
 * @property {boolean} running
 * @property {string[]} players
 * @property {boolean} private
 */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} name
 * @property {number} points
 * @property {number} games
 * @property {number} wins
 * @property {number | null} rating
 */

/**
 * @typedef {object} PastGame
 * @property {number} id
 * @property {string} game
 * @property {number} ended
 * @property {number | null} you
 * @property {boolean} voided
 * @property {(Player & {place: number | null, won: boolean, left: boolean})[]} players
 */

/**
 * @typedef {object} Replay
 * @property {PastGame} summary
 * @property {number} step
 * @property {number} steps
 * @property {GameEvent[]} events
 * @property {unknown} view
 */

/**
 * @typedef {object} Options
 * @property {string} room
 * @property {string | null} host
 * @property {string} clock
 * @property {number | null} days
 * @property {string} tempo
 * @property {boolean} stand_in
 * @property {number} series
 */

/**
 * @typedef {object} ListedGame
 * @property {number} id
 * @property {string} game
 * @property {boolean} your_turn
 * @property {number | null} deadline
 * @property {boolean} paused
 * @property {string[]} opponents
 * @property {string} kind
 */

/**
 * @typedef {object} Challenge
 * @property {string} challenger
 * @property {string} game
 * @property {string[]} players
 * @property {string} status
 * @property {boolean} fern
 * @property {string[]} undecided
 */

/**
 * @typedef {object} ListedTournament
 * @property {number} id
 * @property {string} name
 * @property {string} game
 * @property {"signup" | "running" | "over"} phase
 * @property {number} players
 * @property {boolean} yours
 * @property {boolean} fern
 * @property {number | null} starts
 */

/**
 * @typedef {object} Tournament
 * @property {number} id
 * @property {string} name
 * @property {string} game
 * @property {"signup" | "running" | "over"} phase
 * @property {number} round
 * @property {number} rounds
 * @property {{id: number | null, players: string[], round: number, over: boolean}[]} tables
 * @property {(Omit<Standing, "rating"> & {withdrawn: boolean})[]} standings
 * @property {string | null} organiser
 * @property {boolean} fern
 * @property {boolean} final
 * @property {boolean} aborted
 * @property {string[]} winners
 * @property {number | null} starts
 * @property {number | null} round_ends
 */

/** @typedef {{name: string, game: string, players: number, fern: boolean}} Seek */
/** @typedef {{name: string, room: string | null}} Friend */
/** @typedef {{sender: string, sent: number, text: string, new: boolean}} Letter */
/** @typedef {{game: string, entries: Standing[], solo: Standing[]}} Leaderboard */
/** @typedef {{game: string, games: number, wins: number, rating: number | null}} Figures */
/** @typedef {{kind: string, secret: boolean}} Prompt */

/**
 * @typedef {{
 *   "Char.Friends": {friends: Friend[]},
 *   "Char.Name": {name: string},
 *   "Char.Post": {letters: Letter[]},
 *   "Char.Unread": {letters: number},
 *   "Comm.Channel.Text": {channel: string, talker: string, text: string},
 *   "Command.Done": {ok: boolean, code?: string, text?: string},
 *   "Game.Archive": {page: number, pages: number, games: PastGame[]},
 *   "Game.Challenge": Challenge,
 *   "Game.Event": GameEvent,
 *   "Game.Leaderboard": Leaderboard,
 *   "Game.List": {games: ListedGame[]},
 *   "Game.Options": Options,
 *   "Game.Preview": Preview,
 *   "Game.Replay": Replay,
 *   "Game.Seeks": {seeks: Seek[]},
 *   "Game.State": GameState,
 *   "Game.Statistics": {games: Figures[]},
 *   "Game.Tournament": Tournament,
 *   "Game.Tournaments": {tournaments: ListedTournament[]},
 *   "Offer": {text: string},
 *   "Prompt": Prompt,
 *   "Room.Info": RoomInfo,
 *   "Room.Invitation": {room: string, key: string},
 *   "Room.List": {rooms: ListedRoom[]},
 * }} Packages
 */

export {};
