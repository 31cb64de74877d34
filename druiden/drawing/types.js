// What the server sends of Merlins Erben. docs/scripting.md explains the fields.

/** @typedef {"sonne" | "mond"} Cult */
/** @typedef {Record<Cult, number>} Votes */
/** @typedef {{move: number | string, circle: boolean, used?: boolean}} Die */
/** @typedef {{name: string, text: string}} Note */
/** @typedef {{label: string, hint: string, question: string}} Step */

/**
 * @typedef {object} Figure
 * @property {string} id
 * @property {number | null} owner
 * @property {string} at
 * @property {number} wakes
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {Cult | null} cult
 * @property {number} value
 * @property {string} deck
 * @property {string | null} effect
 */

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {Figure[]} figures
 * @property {Die[]} dice
 * @property {Card[]} hand
 * @property {(number | null)[]} hand_sizes
 * @property {Record<string, number>} decks
 * @property {{holder: number, cards: string[], sure: boolean}[]} glimpses
 * @property {{seat: number, round: number}} turn
 * @property {{kind: string, seats: number[]} | null} question
 * @property {Vote[]} sealed
 * @property {Vote[]} shown
 * @property {Votes | null} votes
 * @property {({seat: number, total: number} & Record<string, number>)[]} scores
 * @property {Cult | null} cult
 * @property {string[]} [fresh] The drawing adds this: the cards that came into the hand last.
 */

/**
 * @typedef {object} Vote
 * @property {number | null} seat
 * @property {string} figure
 * @property {Cult} cult
 * @property {number} count
 * @property {string[][]} potions
 */

/**
 * @typedef {object} Box
 * @property {Record<string, number>} rings
 * @property {string[][]} spokes
 * @property {Record<string, string>} symbols
 * @property {Record<string, Note>} legend
 * @property {Record<string, {card: Card, mistletoe: boolean, text: string}>} cards
 * @property {Record<string, Note & {token: string, cult: Cult | null}>} ghosts
 * @property {Record<string, string>} score_items
 * @property {number} figures_to_end
 * @property {number} last_round
 * @property {number} potion_kinds
 * @property {Note[]} guide
 */

/**
 * @typedef {object} Prospect
 * @property {Cult} cult
 * @property {number} points
 * @property {number} potions
 * @property {boolean} mistletoe
 * @property {number} kinds
 * @property {string} text
 */

/**
 * @typedef {object} Details
 * @property {Box} box
 * @property {Votes} votes
 * @property {number} open_votes
 * @property {Prospect[]} prospects
 * @property {string[]} advice
 * @property {Record<string, Step>} steps
 */

/** @typedef {{ways: string[][], figure?: string, die?: string, tag?: string, tone?: string}} Taps */
/** @typedef {import("../../page/drawing.js").State<View>} State */
/** @typedef {import("../../page/drawing.js").Choice<Taps>} Choice */
/** @typedef {import("../../page/drawing.js").Preview<Details, Taps>} Preview */

export {};
