// Generated from docs/messages.schema.json by `make page-types`. Do not edit.

/**
 * What the game puts into the packages.
 */
export interface Parts {
  view: View;
  result: Outcome;
  details: Details;
  effect: Taps;
}
/**
 * All that one seat, or a spectator, may know. Cards other than `hand` are given by id.
 */
export interface View {
  seat: number | null;
  figures: Figure[];
  dice: Die[];
  hand: Card[];
  hand_sizes: (number | null)[];
  most_spells: number[];
  decks: DeckSizes;
  played: string[];
  glimpses: Glimpse[];
  first: number;
  turn: Turn;
  question: Question | null;
  moves: Reach[];
  begun: string;
  choices: string[];
  sealed: Vote[];
  shown: Vote[];
  votes: Votes | null;
  scores: Score[];
  cult: ("mond" | "sonne") | null;
  vote_spells: VoteSpell[];
  tie: Votes | null;
}
export interface Figure {
  id: string;
  kind: "druid" | "ghost";
  owner: number | null;
  at: string;
  wakes: number;
}
export interface Die {
  move: number | ("doppelknick" | "gerade" | "knick");
  circle: boolean;
  used: boolean;
}
export interface Card {
  id: string;
  name: string;
  cult: ("mond" | "sonne") | null;
  value: number;
  deck: "mond" | "pflanze" | "sonne";
  effect:
    | (
        | "add_vote"
        | "banish"
        | "curse"
        | "harvest"
        | "peek"
        | "rob"
        | "strike_vote"
        | "swap"
        | "wind"
      )
    | null;
}
export interface DeckSizes {
  pflanze: number;
  sonne: number;
  mond: number;
}
/**
 * Cards that `seat` saw in the hand of `holder`, or saw go there.
 */
export interface Glimpse {
  seat: number;
  holder: number;
  cards: string[];
  sure: boolean;
}
export interface Turn {
  seat: number;
  round: number;
  spent: string[];
  cast: boolean;
  rerolled: boolean;
}
/**
 * What the game waits for. All of it is public.
 */
export interface Question {
  kind:
    | "deck"
    | "enter"
    | "exchange"
    | "ghost"
    | "give"
    | "move"
    | "roll"
    | "runoff"
    | "steal"
    | "vote"
    | "vote_spell";
  seats: number[];
  figure: string | null;
  other: number | null;
  count: number;
  decks: ("mond" | "pflanze" | "sonne")[];
}
/**
 * Where one die can take one figure.
 */
export interface Reach {
  figure: string;
  die: string;
  fields: string[];
}
/**
 * The votes that one figure, or one player with druid and potions, gives to a cult.
 */
export interface Vote {
  seat: number | null;
  figure: string;
  cult: "mond" | "sonne";
  count: number;
  potions: string[][];
}
/**
 * A count of votes.
 */
export interface Votes {
  sonne: number;
  mond: number;
}
/**
 * One player's points, item by item. `thief` and `curse` are negative or 0.
 */
export interface Score {
  seat: number;
  figures: number;
  ghosts: number;
  plants: number;
  potions: number;
  thief: number;
  curse: number;
  total: number;
  brewed: number;
}
/**
 * A spell that has been cast on the count.
 */
export interface VoteSpell {
  seat: number;
  spell: string;
  cult: "mond" | "sonne";
  change: number;
}
export interface Outcome {
  winners: number[];
  scores: (number | null)[];
  points: (number | null)[];
  cult: ("mond" | "sonne") | null;
}
export interface Details {
  box: Box;
  votes: Votes;
  open_votes: number;
  prospects: Prospect[];
  advice: string[];
  steps: {
    [k: string]: PartialChoice;
  };
}
/**
 * The components of this game, with their German.
 */
export interface Box {
  rings: {
    [k: string]: number;
  };
  spokes: string[][];
  symbols: {
    [k: string]: "ghost" | "moon" | "plant" | "star" | "sun";
  };
  legend: {
    [k: string]: Note;
  };
  cards: {
    [k: string]: CardFace;
  };
  ghosts: {
    [k: string]: GhostFace;
  };
  score_items: {
    [k: string]: string;
  };
  figures_to_end: number;
  last_round: number;
  potion_kinds: number;
  guide: Note[];
}
/**
 * A German name, and what it means.
 */
export interface Note {
  name: string;
  text: string;
}
export interface CardFace {
  card: Card;
  mistletoe: boolean;
  text: string;
}
export interface GhostFace {
  name: string;
  token: string;
  cult: ("mond" | "sonne") | null;
  power:
    | (
        | "either_deck"
        | "free_vote"
        | "one_less"
        | "pass_druids"
        | "protect"
        | "reroll"
        | "thief"
        | "two_plants"
      )
    | null;
  text: string;
}
/**
 * How the viewer stands with one cult.
 */
export interface Prospect {
  cult: "mond" | "sonne";
  points: number;
  potions: number;
  mistletoe: boolean;
  kinds: number;
  text: string;
}
/**
 * A tap after which a choice needs a further one.
 */
export interface PartialChoice {
  label: string;
  hint: string;
  question: string;
}
/**
 * How a line is chosen on the drawing.
 */
export interface Taps {
  ways: string[][];
  figure?: string;
  die?: string;
  tag?: string;
  tone?: "gain" | "plain" | "risk";
}
/**
 * A figure of this seat enters the Platz, where `count` now stand.
 */
export interface Arrived {
  type: "arrived";
  seat: number;
  figure: string;
  count: number;
  id?: number;
  seq?: number;
}
/**
 * A ghost is banished from the rings, and lost to its `owner`.
 */
export interface Banished {
  type: "banished";
  seat: number;
  ghost: string;
  owner: number;
  id?: number;
  seq?: number;
}
/**
 * The cards just drawn; only for the player who drew them.
 */
export interface CardsDrawn {
  type: "cards_drawn";
  seat: number;
  deck: "mond" | "pflanze" | "sonne";
  cards: string[];
  id?: number;
  seq?: number;
}
/**
 * The cards that just changed hands; only for the two players.
 */
export interface CardsTaken {
  type: "cards_taken";
  seat: number;
  giver: number;
  cards: string[];
  cause: "exchange" | "return" | "spell" | "thief" | "undone";
  id?: number;
  seq?: number;
}
/**
 * A spell is cast, on an `other` player if it needs one.
 */
export interface Cast {
  type: "cast";
  seat: number;
  spell: string;
  other: number | null;
  id?: number;
  seq?: number;
}
/**
 * A cult has won the vote, or the lot.
 */
export interface CultWon {
  type: "cult_won";
  seat: number | null;
  cult: "mond" | "sonne";
  by_lot: boolean;
  id?: number;
  seq?: number;
}
/**
 * A player draws `count` cards, or none from an empty deck.
 */
export interface Drew {
  type: "drew";
  seat: number;
  deck: "mond" | "pflanze" | "sonne";
  count: number;
  id?: number;
  seq?: number;
}
/**
 * The round limit is near; `rounds` are left, the one that begins included.
 */
export interface EndNears {
  type: "end_nears";
  seat: number | null;
  rounds: number;
  id?: number;
  seq?: number;
}
/**
 * A druid is set on a star.
 */
export interface Entered {
  type: "entered";
  seat: number;
  field: string;
  id?: number;
  seq?: number;
}
export interface Face {
  move: number | ("doppelknick" | "gerade" | "knick");
  circle: boolean;
}
/**
 * The lot has chosen who begins.
 */
export interface FirstChosen {
  type: "first_chosen";
  seat: number;
  id?: number;
  seq?: number;
}
/**
 * A ghost passes from its `previous` owner to this seat.
 */
export interface Gained {
  type: "gained";
  seat: number;
  ghost: string;
  previous: number;
  cause: "lured" | "met" | "robbed";
  id?: number;
  seq?: number;
}
/**
 * The hand of an `other` player; only for the one who cast the spell.
 */
export interface HandSeen {
  type: "hand_seen";
  seat: number;
  other: number;
  cards: string[];
  id?: number;
  seq?: number;
}
/**
 * Dice that no figure can use lapse.
 */
export interface Lapsed {
  type: "lapsed";
  seat: number;
  dice: string[];
  id?: number;
  seq?: number;
}
/**
 * A figure moves by a `die`, or by a spell if that is null.
 */
export interface Moved {
  type: "moved";
  seat: number;
  figure: string;
  origin: string;
  target: string;
  die: string | null;
  id?: number;
  seq?: number;
}
/**
 * A player declines what a `question` offers.
 */
export interface Passed {
  type: "passed";
  seat: number;
  question:
    | "deck"
    | "enter"
    | "exchange"
    | "ghost"
    | "give"
    | "move"
    | "roll"
    | "runoff"
    | "steal"
    | "vote"
    | "vote_spell";
  id?: number;
  seq?: number;
}
/**
 * The magic move sets a ghost on another field.
 */
export interface Relocated {
  type: "relocated";
  seat: number;
  ghost: string;
  origin: string;
  target: string;
  id?: number;
  seq?: number;
}
/**
 * A protected ghost is not lured away from its `owner`.
 */
export interface Resisted {
  type: "resisted";
  seat: number;
  ghost: string;
  owner: number;
  id?: number;
  seq?: number;
}
/**
 * Both dice are rolled, or one is rolled `again`.
 */
export interface Rolled {
  type: "rolled";
  seat: number;
  dice: Face[];
  again: boolean;
  id?: number;
  seq?: number;
}
/**
 * The vote is tied, and a second one begins.
 */
export interface RunoffBegan {
  type: "runoff_began";
  seat: number | null;
  id?: number;
  seq?: number;
}
/**
 * Every player's points, item by item.
 */
export interface Scored {
  type: "scored";
  seat: number | null;
  cult: "mond" | "sonne";
  scores: Score[];
  id?: number;
  seq?: number;
}
/**
 * A ghost is summoned onto a field.
 */
export interface Summoned {
  type: "summoned";
  seat: number;
  ghost: string;
  field: string;
  id?: number;
  seq?: number;
}
/**
 * Two `figures` change places, and now stand on these `fields`.
 */
export interface Swapped {
  type: "swapped";
  seat: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  figures: [string, string];
  /**
   * @minItems 2
   * @maxItems 2
   */
  fields: [string, string];
  id?: number;
  seq?: number;
}
/**
 * `count` cards pass from the `giver` to this seat.
 */
export interface Took {
  type: "took";
  seat: number;
  giver: number;
  count: number;
  cause: "exchange" | "return" | "spell" | "thief" | "undone";
  id?: number;
  seq?: number;
}
/**
 * A player's turn begins.
 */
export interface TurnBegan {
  type: "turn_began";
  seat: number;
  round: number;
  id?: number;
  seq?: number;
}
/**
 * The moving is over, for this `reason`, and the vote begins.
 */
export interface VoteBegan {
  type: "vote_began";
  seat: number | null;
  reason: "last_round" | "no_figures" | "platz_full";
  id?: number;
  seq?: number;
}
/**
 * A player has voted, in secret.
 */
export interface Voted {
  type: "voted";
  seat: number;
  id?: number;
  seq?: number;
}
/**
 * A spell, or a player's leaving, changes a cult's votes by `change`.
 */
export interface VotesChanged {
  type: "votes_changed";
  seat: number;
  cult: "mond" | "sonne";
  change: number;
  total: Votes;
  id?: number;
  seq?: number;
}
/**
 * All votes of the first vote or the `runoff` are shown, with their `total`.
 */
export interface VotesShown {
  type: "votes_shown";
  seat: number | null;
  votes: Vote[];
  total: Votes;
  runoff: boolean;
  id?: number;
  seq?: number;
}
/**
 * A leaver's `figures` leave the rings, and their `cards` (a number) go under the decks.
 */
export interface Withdrew {
  type: "withdrew";
  seat: number;
  figures: string[];
  cards: number;
  id?: number;
  seq?: number;
}
/**
 * The last player left is scored as though this `cult`, their better one, had won.
 */
export interface WonAlone {
  type: "won_alone";
  seat: number;
  cult: "mond" | "sonne";
  id?: number;
  seq?: number;
}
