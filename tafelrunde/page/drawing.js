// The contract between the page and a game's drawing: the module `board.js` in the folder that
// `Game.drawing` names, with `board.css` beside it. docs/messages.md explains the packages.

/**
 * What a drawing needs of `Game.State`. For a replay, `stateOfReplay` makes it.
 * @template [View=any]
 * @typedef {object} State
 * @property {number | null} id
 * @property {number} seq
 * @property {string} phase `running` or `over`; a drawing is never shown a lobby.
 * @property {number | null} you Null for a spectator.
 * @property {readonly {seat: number, name: string}[]} players
 * @property {readonly number[]} turn
 * @property {readonly string[]} legal
 * @property {View} view
 * @property {boolean} [paused]
 */

/**
 * `Game.Event`. Each type adds its own fields.
 * @typedef {{type: string, seat: number | null} & Record<string, any>} GameEvent
 */

/**
 * A legal line, and what the server says of it in German.
 * @template [Effect=any]
 * @typedef {object} Choice
 * @property {string} line
 * @property {string} label
 * @property {string} hint What it would do. May be empty.
 * @property {string} warning If not empty, the player must confirm this before the line is sent.
 * @property {Effect} effect The same for the drawing, in the game's own form.
 */

/**
 * `Game.Preview`, the answer to the command `vorschau`.
 * @template [Details=any]
 * @template [Effect=any]
 * @typedef {object} Preview
 * @property {string} game
 * @property {number} id
 * @property {number} seq In a replay, the step plus 1, as it was in the game.
 * @property {boolean} replay
 * @property {boolean} drawn Whether the game brings a drawing.
 * @property {(string | null)[]} names By seat, with those who have left.
 * @property {number[]} turn
 * @property {string} question
 * @property {Choice<Effect>[]} choices One for each line of `legal`.
 * @property {Details} details Whatever else the drawing needs, such as the room's components.
 * @property {string[]} board The text board, for a game without a drawing.
 * @property {string[]} narration What happened in this step of a replay.
 * @property {GameEvent[]} [events] The latest ones, in the answer to `Host.ask` and at first. At
 *   a mistake in a replay, those of the move that was played.
 */

/**
 * What the page does for a drawing.
 * @typedef {object} Host
 * @property {(line: string) => void} act Sends the line with the `@ID:SEQ` of the state shown last.
 * @property {() => void} ask Asks for a fresh preview, though the viewer is not to act.
 * @property {(captions: (string | null)[]) => void} describe Two or three words for each seat,
 *   which the page shows under the player's name.
 * @property {() => void} blow Plays the sound of a capture.
 */

/**
 * @template [View=any]
 * @template [Details=any]
 * @template [Effect=any]
 * @typedef {object} Drawing
 * @property {(state: State<View>, events: readonly GameEvent[]) => void | Promise<void>} show
 *   `events` are those since the last state, and none after a reload or a jump. The promise settles
 *   when their animation ends. A call before that cuts the animation short.
 * @property {(preview: Preview<Details, Effect>) => void} offer May come before or after the state
 *   that it belongs to. Its choices are offered only while that state is shown.
 * @property {(tip: Tip) => void} [advise] Marks a line of the state shown last, and says why.
 * @property {() => void} destroy
 */

/** @typedef {{line: string, label: string, reason: string}} Tip */

/**
 * The optional export `guide` gives a few of these, which tell a newcomer how to play by tapping.
 * @typedef {{picture?: Element, title: string, text: string}} GuideStep
 */

/**
 * The export `create` of `board.js`. It fills `root`, and serves one game or one replay. While
 * `root` has the class `fitted`, it has a fixed size and is a container for queries of its size.
 * @typedef {(root: HTMLElement, host: Host) => Drawing} Create
 */

/**
 * The state to show for the two answers to `vorschau NR SCHRITT`.
 * @param {{summary: {you: number | null, players: readonly {seat: number, name: string}[]},
 *   step: number, steps: number, view: any}} replay `Game.Replay`
 * @param {Preview} preview
 * @returns {State}
 */
export function stateOfReplay({ summary, step, steps, view }, { id, seq, turn }) {
  const phase = step < steps ? "running" : "over";
  return { id, seq, phase, you: summary.you, players: summary.players, turn, legal: [], view };
}
