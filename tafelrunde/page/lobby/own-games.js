// The player's running games, the most urgent first, each with a small board.

import { gameLink } from "../links.js";
import { latestOnly } from "../server/latest-only.js";
import { Stage } from "../table/stage.js";
import { fill, h } from "../ui/dom.js";
import { timeLeft } from "../ui/german.js";
import { people } from "../ui/names.js";
import { linkButton, note } from "../ui/parts.js";

/** @import { State } from "../drawing.js" */
/** @import { Context } from "../router.js" */
/** @import { ListedGame } from "../server/packages.js" */

/** Each board wakes its game on the server. */
const MOST_BOARDS = 8;
const TICK_MS = 1000;

/** @param {Context} context */
export function ownGames(context) {
  const { client, signal } = context;
  const list = h("ul", { class: "own-games" });
  const element = h(
    "section",
    { class: "wide" },
    h("h2", { class: "ruled" }, "Deine Partien"),
    list,
  );
  /** @type {Map<number, ReturnType<typeof smallBoard>>} */
  const boards = new Map();
  /** @type {(() => void)[]} */
  let ticks = [];

  /**
   * @param {ListedGame} listed
   * @param {number} place
   */
  function card(listed, place) {
    const { id, game, opponents, your_turn, deadline, paused } = listed;
    if (place < MOST_BOARDS && client.game(game).drawing && !boards.has(id))
      boards.set(id, smallBoard(context, listed));
    boards.get(id)?.update(listed);
    const state = note();
    ticks.push(() => {
      const left = deadline ? `, noch ${timeLeft(deadline - client.now())}` : "";
      state.textContent = paused
        ? "Pausiert"
        : your_turn
          ? `Du bist dran${left}`
          : "Die anderen sind dran";
    });
    const verb = your_turn ? "Ziehen" : "Ansehen";
    const link = linkButton(verb, gameLink(id), your_turn ? "primary" : "");
    link.ariaLabel = `${verb}: Partie ${id}`;
    const title = h(
      "p",
      {},
      h("strong", {}, client.game(game).title),
      " gegen ",
      people(opponents),
    );
    return h(
      "li",
      { class: your_turn && "to-act" },
      boards.get(id)?.element,
      h("div", {}, title, state, link),
    );
  }

  const tick = () => ticks.forEach((each) => each());
  client.store.watch(
    ({ games }) => games,
    (games) => {
      ticks = [];
      element.hidden = !games.length;
      fill(list, games.map(card));
      tick();
    },
    signal,
  );
  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return element;
}

/**
 * A game's board, which is fetched anew when the list says that the game has moved on.
 * @param {Context} context
 * @param {ListedGame} first
 */
function smallBoard({ client, signal }, { id, game }) {
  /** @type {Stage<State>} */
  const stage = new Stage(client.game(game), {}, signal);
  stage.element.inert = true;
  let [drawn, wanted] = [-1, 0];

  const load = latestOnly(async () => {
    if (signal.aborted || wanted <= drawn) return;
    const [board] = (await client.ask(`vorschau brett ${id}`)).data["Game.Board"] ?? [];
    if (!board) return;
    drawn = board.state.seq;
    stage.offer(board.preview);
    stage.show({ ...board.state, legal: [] }, []);
  });
  return {
    element: h(
      "a",
      { class: "thumbnail", href: gameLink(id), tabindex: -1, "aria-hidden": "true" },
      stage.element,
    ),
    /** @param {ListedGame} listed */
    update({ seq }) {
      wanted = seq;
      load();
    },
  };
}
