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
 * @property {{kind: string, deadlines: (number | null)[]}} [clock]
 * @property {boolean} [paused]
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
 * @property {string} game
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

/** @typedef {{game: string, entries: Standing[], solo: Standing[]}} Leaderboard */
/** @typedef {{game: string, games: number, wins: number, rating: number | null}} Figures */
/** @typedef {{kind: string, secret: boolean}} Prompt */

/**
 * @typedef {{
 *   "Char.Name": {name: string},
 *   "Comm.Channel.Text": {channel: string, talker: string, text: string},
 *   "Command.Done": {ok: boolean, code?: string, text?: string},
 *   "Game.Archive": {page: number, pages: number, games: PastGame[]},
 *   "Game.Event": GameEvent,
 *   "Game.Leaderboard": Leaderboard,
 *   "Game.Preview": Preview,
 *   "Game.Replay": Replay,
 *   "Game.State": GameState,
 *   "Game.Statistics": {games: Figures[]},
 *   "Offer": {text: string},
 *   "Prompt": Prompt,
 *   "Room.Info": RoomInfo,
 *   "Room.Invitation": {room: string, key: string},
 *   "Room.List": {rooms: ListedRoom[]},
 * }} Packages
 */

export {};
