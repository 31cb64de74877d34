// Generated from docs/messages.schema.json by `make page-types`. Do not edit.

/**
 * What the game puts into the packages.
 */
export interface Parts {
  view: State;
  result: Result;
  details: Details;
  effect: Landing;
}
/**
 * A game at one moment. Eladin has no secrets, so this is also everyone's view.
 */
export interface State {
  pieces: (number[] | null)[];
  races: (string | null)[];
  turn: number | null;
  roll: number | null;
  misses: number;
  last_roll: number | null;
  last_roller: number | null;
  winner: number | null;
  conceded: boolean;
  turns: number;
}
/**
 * How a game ended. The tuples go by seat, with None for a seat that is empty or was left.
 */
export interface Result {
  winners: number[];
  scores: (number | null)[];
  points: (number | null)[];
}
export interface Details {
  races: {
    [k: string]: string;
  };
}
/**
 * What a move would do.
 */
export interface Landing {
  piece: number;
  origin: number;
  target: number;
  victim: [number, number] | null;
  threatened: boolean;
}
/**
 * The move sent a `piece` of the seat `victim` from its position `origin` to its house.
 */
export interface Captured {
  type: "captured";
  seat: number;
  victim: number;
  piece: number;
  origin: number;
  id?: number;
  seq?: number;
}
/**
 * The lot chose this seat to begin.
 */
export interface LotDrawn {
  type: "lot_drawn";
  seat: number;
  id?: number;
  seq?: number;
}
/**
 * A piece went from the position `origin` to the position `target`.
 */
export interface Moved {
  type: "moved";
  seat: number;
  piece: number;
  origin: number;
  target: number;
  id?: number;
  seq?: number;
}
/**
 * The roll allows no move; `obstacles` has the refusal code for each of the four `pieces`.
 */
export interface NoMove {
  type: "no_move";
  seat: number;
  value: number;
  pieces: number[];
  obstacles: (
    | "clear_start"
    | "jumps_in_goal"
    | "needs_six"
    | "overshoots_goal"
    | "own_piece"
    | "start_occupied"
  )[];
  id?: number;
  seq?: number;
}
/**
 * A roll of the die; `attempt` counts the three tries of a full house, and is else null.
 */
export interface Rolled {
  type: "rolled";
  seat: number;
  value: number;
  attempt: number | null;
  id?: number;
  seq?: number;
}
/**
 * The seat has four pieces in the goal or, with `last_left`, no opponent any more.
 */
export interface Won {
  type: "won";
  seat: number;
  last_left: boolean;
  id?: number;
  seq?: number;
}
