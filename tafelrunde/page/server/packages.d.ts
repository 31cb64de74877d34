// Generated from docs/messages.schema.json by `make page-types`. Do not edit.

export type CorePing = null;
export type Notice =
  | AnalysisEnded
  | AnalysisWaits
  | Appointed
  | Arrived
  | AskedAgain
  | BotsOffered
  | ConnectionIdle
  | Corrected
  | Declined
  | Departed
  | DiceRenewed
  | Disconnected
  | FinalWhistle
  | FriendArrived
  | FriendLeft
  | GameCalls
  | GameChanged
  | GameElsewhere
  | GameMoved
  | HostChanged
  | Invited
  | MoveTimeChanged
  | Muted
  | News
  | OfferEnded
  | OtherConnections
  | ReportClosed
  | ReportFiled
  | RoomClosed
  | RoundBegan
  | RoundEnded
  | SeatGone
  | SeekLapsed
  | SeekMatched
  | SeekPinned
  | TableFree
  | TableFull
  | TakenAlong
  | TempoChanged
  | AbortAsked
  | BotsChanged
  | CalledOff
  | TermsChanged
  | Redated
  | TournamentEnded
  | Expelled
  | LeadInherited
  | InvitedToTournament
  | Joined
  | DateNears
  | TournamentPaused
  | Withdrew
  | Uninvited
  | WhileAway;

/**
 * The data of each package.
 */
export interface Packages {
  "Char.Data": CharData;
  "Char.Devices": CharDevices;
  "Char.Email": CharEmail;
  "Char.Friends": CharFriends;
  "Char.Guest": CharGuest;
  "Char.Keys": CharKeys;
  "Char.Login.Default": CharLoginDefault;
  "Char.Login.Result": CharLoginResult;
  "Char.Name": CharName;
  "Char.Post": CharPost;
  "Char.Profile": CharProfile;
  "Char.Settings": CharSettings;
  "Char.Tells": CharTells;
  "Char.Unread": CharUnread;
  "Char.Vacation": CharVacation;
  "Comm.Channel.Text": ChannelText;
  "Command.Done": CommandDone;
  "Core.Ping": CorePing;
  "Game.Analysis": GameAnalysis;
  "Game.Archive": GameArchive;
  "Game.Board": GameBoard;
  "Game.Challenge": GameChallenge;
  "Game.Credit": GameCredit;
  "Game.Event": GameEvent;
  "Game.Leaderboard": GameLeaderboard;
  "Game.Leaders": GameLeaders;
  "Game.List": GameList;
  "Game.Moves": GameMoves;
  "Game.Options": GameOptions;
  "Game.Preview": GamePreview;
  "Game.Puzzle": GamePuzzle;
  "Game.Record": Record;
  "Game.Replay": GameReplay;
  "Game.Rounds": GameRounds;
  "Game.Score": GameScore;
  "Game.Seeks": GameSeeks;
  "Game.State": GameState;
  "Game.Statistics": GameStatistics;
  "Game.Tip": GameTip;
  "Game.Tournament": GameTournament;
  "Game.TournamentActions": GameTournamentActions;
  "Game.Tournaments": GameTournaments;
  Notice: Notice;
  Offer: Offer;
  Prompt: Prompt;
  "Room.Info": RoomInfo;
  "Room.Invitation": RoomInvitation;
  "Room.Invitations": RoomInvitations;
  "Room.List": RoomList;
  "Room.People": RoomPeople;
  "Server.Chronicle": ServerChronicle;
  "Server.Reports": ServerReports;
  "Server.Shutdown": ServerShutdown;
  "Server.Text": ServerText;
  Text: Text;
}
export interface CharData {
  analysed: AnalysedGame[];
  challenges: GameChallenge[];
  created: number;
  daily_games: number[];
  devices: ListedDevice[];
  earned: Earned[];
  email: string | null;
  email_reminders: number[];
  email_unconfirmed: string | null;
  friends: string[];
  games: number[];
  keys: {
    [k: string]: string;
  }[];
  led: string[];
  lists: ListEntry[];
  logins: number[];
  moderator: boolean;
  name: string;
  post: any[];
  puzzles: Streak[];
  reports: any[];
  rooms: string[];
  running: number[];
  sanctions: any[];
  script: boolean;
  seeks: ListedSeek[];
  seen: number | null;
  sent_letters: SentLetter[];
  settings: {
    [k: string]: any;
  };
  statistics: {
    [k: string]: any;
  };
  titles: Title[];
  tournaments: number[];
  vacation_days: number;
}
export interface AnalysedGame {
  id: number;
  luck: number;
  lost: number;
  choices: number;
  unsolved: number[];
}
/**
 * A challenge that you have made or received.
 */
export interface GameChallenge {
  challenger: string;
  game: string;
  players: string[];
  status: "accepted" | "declined" | "lapsed" | "open" | "withdrawn";
  fern: boolean;
  undecided: string[];
  id: number | null;
  number: number;
  terms: Terms;
}
export interface Terms {
  clock: "fern" | "gemuetlich" | "schnell" | "standard";
  days: number | null;
  rated: boolean;
}
export interface ListedDevice {
  number: number;
  name: string;
  service: string;
  added: number;
}
/**
 * What one game has put on a list, and the rating before it.
 */
export interface Earned {
  id: number;
  list: string;
  points: number;
  rating: number | null;
}
export interface ListEntry {
  game: string;
  list: string;
  score: number;
  games: number;
  wins: number;
}
export interface Streak {
  game: string;
  day: string;
  streak: number;
  best: number;
}
export interface ListedSeek {
  name: string;
  game: string;
  players: number;
  fern: boolean;
  terms: Terms;
  script: boolean;
  with_scripts: boolean;
}
export interface SentLetter {
  recipient: string;
  sent: number;
  text: string;
}
/**
 * A tournament that was won.
 */
export interface Title {
  id: number;
  name: string;
  game: string;
  players: number;
}
/**
 * Your devices, and whether the server sends pushes at all.
 */
export interface CharDevices {
  available: boolean;
  devices: ListedDevice[];
}
/**
 * Whether the server sends mail, your address, and the one that waits for its code.
 */
export interface CharEmail {
  available: boolean;
  address: string | null;
  unconfirmed: string | null;
}
/**
 * Your friends, and the rooms of those who are here.
 */
export interface CharFriends {
  friends: Friend[];
}
export interface Friend {
  name: string;
  room: string | null;
  last_seen?: ("day" | "hour" | "longer" | "month" | "week") | null;
}
/**
 * You are a guest, and `gast NAME CODE` brings you back to your seat.
 */
export interface CharGuest {
  code: string;
}
/**
 * Your SSH keys, and whether the server can be reached by SSH.
 */
export interface CharKeys {
  available: boolean;
  keys: SshKey[];
}
export interface SshKey {
  fingerprint: string;
  kind: string;
  comment: string;
}
export interface CharLoginDefault {
  type: string[];
}
/**
 * The answer to `Char.Login.Credentials`.
 */
export interface CharLoginResult {
  success: boolean;
  message?: string | null;
}
/**
 * You are logged in.
 */
export interface CharName {
  name: string;
}
/**
 * Your letters, the oldest first.
 */
export interface CharPost {
  letters: Letter[];
}
export interface Letter {
  sender: string;
  sent: number;
  text: string;
  new: boolean;
}
/**
 * What everyone may know of a player.
 */
export interface CharProfile {
  name: string;
  guest: boolean;
  online: boolean;
  games: Figures[];
  titles: Title[];
  ratings: {
    [k: string]: RatingPoint[];
  };
  moderator: boolean;
  script: boolean;
  motto: string;
  last_seen: ("day" | "hour" | "longer" | "month" | "week") | null;
}
export interface Figures {
  game: string;
  games: number;
  wins: number;
  left: number;
  streak: number;
  best_streak: number;
  rating: number | null;
  main: Standing | null;
  solo: Standing | null;
  counters: {
    [k: string]: number;
  };
  analysed: Analysed | null;
  scripts: Standing | null;
}
export interface Standing {
  rank: number;
  name: string;
  points: number;
  games: number;
  wins: number;
  rating: number | null;
}
/**
 * Sums over a player's analysed games, in wins.
 */
export interface Analysed {
  games: number;
  luck: number;
  lost: number;
  choices: number;
}
export interface RatingPoint {
  at: number;
  rating: number;
}
/**
 * The settings of this connection, and those that all your connections share.
 */
export interface CharSettings {
  graphics: boolean;
  dice: "an" | "aus" | "standard";
  bell: boolean;
  hints: boolean;
  automatic: boolean;
  trainer: boolean;
  ignored: string[];
  pushed: ("challenge" | "deadline" | "end" | "letter" | "round" | "turn")[];
  mailed: ("challenge" | "deadline" | "end" | "letter" | "round" | "turn")[];
  motto: string;
  shows_visits: boolean;
  script: boolean;
  moderator: boolean;
}
/**
 * The latest private messages to and from you since your login, the oldest first.
 */
export interface CharTells {
  lines: ChannelText[];
}
/**
 * A line of chat. `text` is what the talker typed.
 */
export interface ChannelText {
  channel: "announce" | "emote" | "post" | "say" | "shout" | "tell";
  talker: string;
  text: string;
  listener?: string | null;
  sent?: number | null;
}
/**
 * How many letters you have not read.
 */
export interface CharUnread {
  letters: number;
}
/**
 * When your vacation ends, if you are on one, and how many days are left this year.
 */
export interface CharVacation {
  until: number | null;
  days_left: number;
}
/**
 * The result of a line. Each line gets exactly one, after all else that it caused.
 */
export interface CommandDone {
  ok: boolean;
  code?: string | null;
  text?: string | null;
  lines?: string[] | null;
}
/**
 * What was luck and what was skill in a finished game.
 */
export interface GameAnalysis {
  id: number;
  game: string;
  you: number | null;
  names: (string | null)[];
  chances: number[][];
  players: PlayerAnalysis[];
  mistakes: Mistake[];
  turning_points: number[];
  sections: Section[];
  rough: boolean;
}
export interface PlayerAnalysis {
  seat: number;
  luck: number;
  lost: number;
  choices: number;
  left: number | null;
}
export interface Mistake {
  step: number;
  seat: number;
  played: string;
  better: string;
  cost: number;
  why: string;
  played_text: string;
  better_text: string;
}
export interface Section {
  title: string;
  sentences: string[];
  steps: number[];
}
/**
 * One page of your finished games, newest first.
 */
export interface GameArchive {
  page: number;
  pages: number;
  games: PastGame[];
}
export interface PastGame {
  id: number;
  game: string;
  ended: number;
  ending: "abandoned" | "aborted" | "failed" | "finished" | "timeout";
  you: number | null;
  players: PastPlayer[];
  voided: boolean;
  code: string | null;
}
export interface PastPlayer {
  seat: number;
  name: string;
  bot: boolean;
  place: number | null;
  won: boolean;
  left: boolean;
  score: number | null;
  points: number | null;
  counts: boolean;
}
/**
 * One of your running games as it stands, wherever you are.
 */
export interface GameBoard {
  state: GameState;
  preview: GamePreview;
}
/**
 * The table of your room, as far as you may know it.
 */
export interface GameState {
  game: string;
  room: string;
  id: number | null;
  seq: number;
  phase: "lobby" | "over" | "running";
  you: number | null;
  players: SeatedPlayer[];
  turn: number[];
  legal: string[];
  view: any;
  commitment: string | null;
  clock: GameClock;
  paused: boolean;
  result?: {
    [k: string]: any;
  };
  parked?: boolean;
  tournament?: number | null;
}
export interface SeatedPlayer {
  seat: number;
  name: string;
  bot: boolean;
  away: boolean;
  stand_in: boolean;
  role?: string;
  level?: string | null;
  unasked?: boolean;
  script?: boolean;
}
/**
 * A game's clock. Deadlines and the ends of vacations are Unix times, by seat.
 */
export interface GameClock {
  kind: string;
  deadlines: (number | null)[];
  vacations?: (number | null)[] | null;
}
/**
 * What each legal line would do, and all else that a drawing needs beside the view.
 */
export interface GamePreview {
  game: string;
  id: number;
  seq: number;
  replay: boolean;
  drawn: boolean;
  names: (string | null)[];
  turn: number[];
  question: string;
  choices: Choice[];
  details: any;
  board: string[];
  narration: string[];
  events: any[];
}
/**
 * A legal line, and what it would do. The German has no colour codes.
 */
export interface Choice {
  line: string;
  label: string;
  hint: string;
  warning: string;
  effect: {
    [k: string]: any;
  };
}
/**
 * The places of a game that is over, and what it has done to lists and ratings.
 */
export interface GameCredit {
  id: number;
  game: string;
  ending: string;
  room: string | null;
  tournament: number | null;
  players: PlayerCredit[];
}
export interface PlayerCredit {
  seat: number;
  name: string;
  place: number | null;
  won: boolean;
  left: boolean;
  score: number | null;
  points: number | null;
  list: string | null;
  rating: number | null;
  rating_change: number | null;
  reason:
    | (
        | "bot"
        | "daily_limit"
        | "guest"
        | "no_result"
        | "not_kept"
        | "not_played"
        | "unrated"
        | "voided"
      )
    | null;
}
export interface GameEvent {
  type: string;
  id: number;
  seq: number;
  seat: number | null;
  [k: string]: any;
}
/**
 * One game's best players. Your own entry is added to a list if you stand further down.
 */
export interface GameLeaderboard {
  game: string;
  order: "points" | "rating";
  month: string | null;
  entries: Standing[];
  solo: Standing[];
  scripts: Standing[];
}
/**
 * The first three of each game's main list.
 */
export interface GameLeaders {
  games: {
    [k: string]: Standing[];
  };
}
/**
 * Your running games, the most urgent first.
 */
export interface GameList {
  games: ListedGame[];
}
export interface ListedGame {
  id: number;
  game: string;
  room: string;
  your_turn: boolean;
  deadline: number | null;
  paused: boolean;
  opponents: string[];
  kind: string;
  seq: number;
  wish: GameWish | null;
}
/**
 * A wish to pause or to go on, which needs all players.
 */
export interface GameWish {
  kind: "go_on" | "pause";
  agreed: string[];
  undecided: string[];
  until: number;
}
/**
 * A finished game in German, with one entry for each run of one seat's actions.
 */
export interface GameMoves {
  id: number;
  turns: ListedTurn[];
}
export interface ListedTurn {
  first: number;
  last: number;
  seat: number;
  text: string;
}
/**
 * A table's host and options.
 */
export interface GameOptions {
  room: string;
  host: string | null;
  clock: string;
  days: number | null;
  tempo: string;
  stand_in: boolean;
  series: number;
  rated: boolean;
  starter: string | null;
  tips: boolean;
}
/**
 * A position to solve with `loese`. The answer to that has the fields from `right` on too.
 */
export interface GamePuzzle {
  game: string;
  kind: "mistake" | "puzzle";
  title: string;
  you: number;
  view: any;
  legal: string[];
  preview: GamePreview;
  streak: number | null;
  right?: boolean;
  better?: string;
  cost?: number;
  explanation?: string;
}
export interface Record {
  format: number;
  id: number;
  game: string;
  rules_version: number;
  settings: {
    [k: string]: any;
  };
  players: RecordedPlayer[];
  started: number;
  ended: number;
  commitment: string;
  seed: string;
  words: string[];
  setup_chance: number[];
  actions: Action[];
  checksum: string;
  ending: "abandoned" | "aborted" | "failed" | "finished" | "timeout";
  result: {
    [k: string]: any;
  } | null;
  reseeds?: RecordedSeed[];
  slow?: number | null;
}
export interface RecordedPlayer {
  seat: number;
  name: string;
  role: string;
  bot: boolean;
}
export interface Action {
  seat: number;
  line: string;
  chance?: number[];
  by?: ("automatik" | "stand_in") | null;
}
export interface RecordedSeed {
  commitment: string;
  seed: string;
}
/**
 * One step of a finished game: step 0 is the set-up, and each further one an action.
 */
export interface GameReplay {
  summary: PastGame;
  step: number;
  steps: number;
  events: any[];
  view: any;
}
/**
 * The tables of all rounds of a tournament that have begun.
 */
export interface GameRounds {
  id: number;
  tables: TournamentTable[];
}
export interface TournamentTable {
  id: number | null;
  players: string[];
  round: number;
  over: boolean;
  places: number[] | null;
  points: number[] | null;
}
/**
 * In how many of your games with one opponent you were placed above, below and beside them.
 */
export interface GameScore {
  opponent: string;
  games: number;
  ahead: number;
  behind: number;
  level: number;
}
/**
 * Who is looking for a game.
 */
export interface GameSeeks {
  seeks: ListedSeek[];
}
/**
 * An account's figures, for each game that it has played.
 */
export interface GameStatistics {
  name: string;
  games: Figures[];
  titles: Title[];
}
/**
 * The line that the strongest bot would play in your seat, and why.
 */
export interface GameTip {
  id: number;
  seq: number;
  line: string;
  label: string;
  reason: string;
}
/**
 * A tournament or a series, with the tables of its present round.
 */
export interface GameTournament {
  id: number;
  name: string;
  game: string;
  phase: "over" | "running" | "signup";
  round: number;
  rounds: number;
  tables: TournamentTable[];
  standings: TournamentStanding[];
  organiser: string | null;
  fern: boolean;
  final: boolean;
  aborted: boolean;
  starts: number | null;
  round_ends: number | null;
  winners: string[];
  paused: boolean;
  series: boolean;
  table_size: number;
  clock: string;
  days: number | null;
  tempo: string;
  stand_in: boolean;
  minutes: number | null;
  break_seconds: number;
  private: boolean;
}
export interface TournamentStanding {
  rank: number;
  name: string;
  points: number;
  games: number;
  score: number;
  wins: number;
  final: number | null;
  withdrawn: boolean;
  bot: boolean;
}
/**
 * What you may do in the tournament that you have looked at last.
 */
export interface GameTournamentActions {
  id: number;
  allowed: string[];
  removable: string[];
  cannot_join: string | null;
}
/**
 * The open tournaments, yours first, and the latest finished ones.
 */
export interface GameTournaments {
  tournaments: ListedTournament[];
}
export interface ListedTournament {
  id: number;
  name: string;
  game: string;
  phase: "over" | "running" | "signup";
  players: number;
  yours: boolean;
  fern: boolean;
  starts: number | null;
  invited_by: string | null;
}
/**
 * An analysis for which no command waits is `ready`, or has failed.
 */
export interface AnalysisEnded {
  type: "analysis_ended";
  id: number;
  ready: boolean;
}
/**
 * So many other games are analysed before the one that you have asked for.
 */
export interface AnalysisWaits {
  type: "analysis_waits";
  id: number;
  ahead: number;
}
/**
 * You have become a `moderator`, or are one no more.
 */
export interface Appointed {
  type: "appointed";
  moderator: boolean;
}
/**
 * Someone has come into your room, `again` if they had kept a place in it.
 */
export interface Arrived {
  type: "arrived";
  name: string;
  again: boolean;
}
/**
 * New terms have ended your sign-up. If that is `offered`, `ja` signs you up again.
 */
export interface AskedAgain {
  type: "asked_again";
  offered: boolean;
}
/**
 * Nobody has answered your seek yet, and an `Offer` of a game against bots waits.
 */
export interface BotsOffered {
  type: "bots_offered";
  title: string;
}
/**
 * Unless it sends a line within so many seconds, this connection is closed.
 */
export interface ConnectionIdle {
  type: "connection_idle";
  seconds: number;
}
/**
 * The trainer knows a better move than the one that you have just made.
 */
export interface Corrected {
  type: "corrected";
  id: number;
  played: string;
  better: string;
  cost: number;
  text: string;
}
/**
 * Someone has said no to your invitation to a room or a tournament, or to a rematch.
 */
export interface Declined {
  type: "declined";
  name: string;
  what: "invitation" | "rematch" | "tournament";
}
/**
 * Someone has left your room.
 */
export interface Departed {
  type: "departed";
  name: string;
  how: "dropped" | "quit" | "walked";
}
/**
 * The words that were mixed into the dice have stayed at the old table.
 */
export interface DiceRenewed {
  type: "dice_renewed";
}
/**
 * The server closes this connection. The `reason` is German.
 */
export interface Disconnected {
  type: "disconnected";
  reason: string;
}
/**
 * The organiser ends the round in `seconds`, and then the position decides.
 */
export interface FinalWhistle {
  type: "final_whistle";
  tournament: Heading;
  seconds: number;
}
/**
 * The tournament that a notice is about, and how far it has come.
 */
export interface Heading {
  id: number;
  name: string;
  round: number;
  rounds: number;
  fern: boolean;
}
/**
 * A friend has logged in. If they did so shortly before too, it is `again` and has no text.
 */
export interface FriendArrived {
  type: "friend_arrived";
  name: string;
  again: boolean;
}
export interface FriendLeft {
  type: "friend_left";
  name: string;
}
/**
 * A game that you are not looking at needs you. `seconds` is set only for a `deadline`.
 */
export interface GameCalls {
  type: "game_calls";
  id: number;
  cause: "deadline" | "pause_asked" | "resumed" | "stand_in" | "turn";
  seconds: number | null;
}
/**
 * Another game is played in your room from now on.
 */
export interface GameChanged {
  type: "game_changed";
  game: string;
  title: string;
}
/**
 * You have a live game in another room.
 */
export interface GameElsewhere {
  type: "game_elsewhere";
  id: number;
  room: string;
}
/**
 * A parked game has left your room for a side room.
 */
export interface GameMoved {
  type: "game_moved";
  id: number;
}
export interface HostChanged {
  type: "host_changed";
  name: string;
}
/**
 * Someone invites you to their room. If it is `offered`, `ja` takes you there.
 */
export interface Invited {
  type: "invited";
  name: string;
  room: string;
  offered: boolean;
}
/**
 * You have so many seconds for a move, as you are the only person or as `others_wait`.
 */
export interface MoveTimeChanged {
  type: "move_time_changed";
  seconds: number;
  others_wait: boolean;
}
/**
 * You have been muted, for `seconds` unless that is null, or that has been `lifted`.
 */
export interface Muted {
  type: "muted";
  lifted: boolean;
  reason: string;
  seconds: number | null;
  contact: string | null;
}
/**
 * The operator has news that you have not yet been shown.
 */
export interface News {
  type: "news";
  text: string;
}
/**
 * The last `Offer` can no longer be answered.
 */
export interface OfferEnded {
  type: "offer_ended";
}
/**
 * You have logged in beside so many connections of yours.
 */
export interface OtherConnections {
  type: "other_connections";
  count: number;
}
/**
 * A report that you have filed has been dealt with.
 */
export interface ReportClosed {
  type: "report_closed";
  reported: string;
}
/**
 * For moderators: someone has been reported.
 */
export interface ReportFiled {
  type: "report_filed";
  id: number;
  reporter: string;
  reported: string;
}
export interface RoomClosed {
  type: "room_closed";
}
/**
 * A round has begun. After `minutes`, unless that is null, the position decides.
 */
export interface RoundBegan {
  type: "round_began";
  tournament: Heading;
  minutes: number | null;
}
/**
 * A round is over. The next begins in `seconds`, if players enough are left: `goes_on`.
 */
export interface RoundEnded {
  type: "round_ended";
  tournament: Heading;
  best: TournamentStanding[];
  seconds: number;
  goes_on: boolean;
}
/**
 * While you were not at its table, a game has `ended`, or has gone on without you.
 */
export interface SeatGone {
  type: "seat_gone";
  id: number;
  ended: boolean;
}
export interface SeekLapsed {
  type: "seek_lapsed";
  seek: ListedSeek;
  title: string;
}
/**
 * Your seek for a game over days has led to this game.
 */
export interface SeekMatched {
  type: "seek_matched";
  id: number;
}
/**
 * Someone is looking for a game. Sending the line `join` joins them.
 */
export interface SeekPinned {
  type: "seek_pinned";
  seek: ListedSeek;
  title: string;
  join: string;
}
/**
 * You are signed up, and the game before yours is over or `parked`.
 */
export interface TableFree {
  type: "table_free";
  next_step: "after_game" | "full" | "host_starts" | "occupied" | "sign_up" | "start" | "too_few";
  parked: boolean;
}
/**
 * Unless someone starts the game within so many seconds, all are signed off.
 */
export interface TableFull {
  type: "table_full";
  seconds: number;
}
export interface TakenAlong {
  type: "taken_along";
  name: string;
}
export interface TempoChanged {
  type: "tempo_changed";
  name: string;
  tempo: string;
}
/**
 * A player wants the tournament called off, for which the `undecided` must agree.
 */
export interface AbortAsked {
  type: "tournament_abort_asked";
  tournament: Heading;
  name: string;
  undecided: string[];
}
export interface BotsChanged {
  type: "tournament_bots_changed";
  tournament: Heading;
  players: number;
}
export interface CalledOff {
  type: "tournament_called_off";
  tournament: Heading;
  cause:
    | "agreed"
    | "downtime"
    | "fault"
    | "game_gone"
    | "lapsed"
    | "leaderless"
    | "not_resumed"
    | "operator"
    | "organiser"
    | "too_few"
    | "unscheduled";
  games_go_on: boolean;
}
/**
 * The tournament's terms have changed. `terms` is German, and null if the config did it.
 */
export interface TermsChanged {
  type: "tournament_changed";
  tournament: Heading;
  terms: string | null;
  signed_off: boolean;
}
/**
 * The organiser has chosen when it `starts`, or with null has taken the date away.
 */
export interface Redated {
  type: "tournament_dated";
  tournament: Heading;
  starts: number | null;
  timezone: string;
}
/**
 * A tournament is over, `early` if players were missing. Bystanders do not get the `best`.
 */
export interface TournamentEnded {
  type: "tournament_ended";
  tournament: Heading;
  winners: string[];
  best: TournamentStanding[];
  early: boolean;
  too_few_for_title: boolean;
}
/**
 * You are withdrawn, by the organiser or because you have `missed` a round.
 */
export interface Expelled {
  type: "tournament_expelled";
  tournament: Heading;
  missed: boolean;
}
export interface LeadInherited {
  type: "tournament_inherited";
  tournament: Heading;
}
export interface InvitedToTournament {
  type: "tournament_invited";
  tournament: Heading;
  name: string;
}
export interface Joined {
  type: "tournament_joined";
  tournament: Heading;
  name: string;
  players: number;
}
/**
 * A tournament `starts` at this Unix time.
 */
export interface DateNears {
  type: "tournament_nears";
  tournament: Heading;
  starts: number;
  timezone: string;
  joined: boolean;
}
/**
 * The server was restored from a backup. It goes on once `missing` more players are ready.
 */
export interface TournamentPaused {
  type: "tournament_paused";
  tournament: Heading;
  missing: number;
}
export interface Withdrew {
  type: "tournament_withdrew";
  tournament: Heading;
  name: string;
  games_go_on: boolean;
}
export interface Uninvited {
  type: "uninvited";
  name: string;
}
/**
 * The news that has waited for your login, in German and without hints.
 */
export interface WhileAway {
  type: "while_away";
  lines: string[];
}
/**
 * Something waits for `ja` or `nein`, until your next walk or game action.
 */
export interface Offer {
  text: string;
  challenger?: string | null;
  inviter?: string | null;
}
/**
 * The next line is an answer, not a command.
 */
export interface Prompt {
  kind: "confirm" | "name" | "new_password" | "password" | "repeat_password";
  secret: boolean;
}
/**
 * The room that you have entered or looked at.
 */
export interface RoomInfo {
  num: number;
  id: string;
  name: string;
  exits: {
    [k: string]: number;
  };
  game: string | null;
  description: string;
  private: boolean;
  own: boolean;
  opened: boolean;
}
/**
 * The key to your room: `einladung ROOM KEY` lets anyone in.
 */
export interface RoomInvitation {
  room: string;
  key: string;
}
/**
 * The invitations that you have neither followed nor declined.
 */
export interface RoomInvitations {
  invitations: ListedInvitation[];
}
export interface ListedInvitation {
  name: string;
  room: string;
  room_name: string;
  game: string;
}
/**
 * The rooms that `raeume` lists.
 */
export interface RoomList {
  rooms: ListedRoom[];
}
export interface ListedRoom {
  id: string;
  name: string;
  game: string | null;
  people: number;
  running: boolean;
  players: string[];
  private: boolean;
  permanent: boolean;
}
/**
 * Who is logged in, and who is in your room. A list may be shorter than its count.
 */
export interface RoomPeople {
  online: number;
  people: ListedPerson[];
  present: number;
  here: string[];
}
export interface ListedPerson {
  name: string;
  guest: boolean;
  playing: boolean;
  moderator: boolean;
  script: boolean;
}
/**
 * What has happened in public, the latest first, and what comes next.
 */
export interface ServerChronicle {
  past: Happening[];
  coming: Upcoming[];
}
/**
 * A game's result, a tournament's, or someone's rise to the top of a game's main list.
 */
export interface Happening {
  kind: "game" | "leader" | "tournament";
  at: number;
  game: string;
  id: number | null;
  winners: string[];
  others: string[];
  name: string | null;
  title: boolean;
}
/**
 * A tournament that is open for everyone to sign up.
 */
export interface Upcoming {
  id: number;
  name: string;
  game: string;
  starts: number | null;
}
/**
 * For moderators: the oldest of the `open` reports about others, and sanctions on names.
 */
export interface ServerReports {
  open: number;
  reports: ListedReport[];
  sanctions: ListedSanction[];
}
export interface ListedReport {
  id: number;
  filed: number;
  reporter: string;
  reported: string;
  reason: string;
  lines: QuotedLine[];
}
export interface QuotedLine {
  channel: string;
  text: string;
}
export interface ListedSanction {
  kind: string;
  name: string;
  until: number | null;
  reason: string;
}
/**
 * The server will stop `at` this Unix time. Null means that this is called off.
 */
export interface ServerShutdown {
  at: number | null;
  reason: string;
}
/**
 * One of the operator's texts. It is plain text, and its line ends matter.
 */
export interface ServerText {
  kind: "imprint" | "news" | "privacy" | "rules";
  text: string;
}
export interface Text {
  text: string;
}
export interface AccountExport {
  name: string;
  created: number;
  settings: {
    [k: string]: any;
  };
  running: number[];
  post: any[];
  vacation_days: number;
  keys: {
    [k: string]: string;
  }[];
  logins: number[];
  rooms: string[];
  seen: number | null;
  moderator: boolean;
  script: boolean;
}
export interface ChronicleExport {
  led: string[];
}
export interface EmailExport {
  email: string | null;
  email_unconfirmed: string | null;
  email_reminders: number[];
}
export interface FriendsExport {
  friends: string[];
}
/**
 * The game has ended, and its seed is revealed.
 */
export interface GameOver {
  type: "game_over";
  seat: number | null;
  ending: "abandoned" | "aborted" | "failed" | "finished" | "timeout";
  winners: number[];
  seed: string;
  id?: number;
  seq?: number;
}
/**
 * Unless they act within so many seconds, a player is removed or gets a `stand_in`.
 */
export interface IdleWarning {
  type: "idle_warning";
  seat: number;
  seconds: number;
  stand_in?: boolean;
  id?: number;
  seq?: number;
}
export interface LearningExport {
  analysed: AnalysedGame[];
  puzzles: Streak[];
}
export interface LettersExport {
  sent_letters: SentLetter[];
}
export interface MatchmakingExport {
  seeks: ListedSeek[];
  challenges: GameChallenge[];
}
/**
 * A player's words have gone into the next round's dice.
 */
export interface Mixed {
  type: "mixed";
  seat: number | null;
  name: string;
  words: string;
  id?: number;
  seq?: number;
}
export interface ModerationExport {
  sanctions: any[];
  reports: any[];
}
/**
 * A player wants a pause, and others have yet to agree.
 */
export interface PauseAsked {
  type: "pause_asked";
  seat: number;
  undecided: number[];
  id?: number;
  seq?: number;
}
/**
 * A player has said no to a pause, and every wish for it has ended.
 */
export interface PauseDeclined {
  type: "pause_declined";
  seat: number;
  id?: number;
  seq?: number;
}
/**
 * The clocks have stopped, and the players are free to go.
 */
export interface Paused {
  type: "game_paused";
  seat: number | null;
  id?: number;
  seq?: number;
}
export interface PushExport {
  devices: ListedDevice[];
}
export interface RecordsExport {
  statistics: {
    [k: string]: any;
  };
  lists: ListEntry[];
  games: number[];
  earned: Earned[];
  daily_games: number[];
}
/**
 * A player is out of the game.
 */
export interface Removed {
  type: "removed";
  seat: number;
  reason: "idle" | "kicked" | "left";
  id?: number;
  seq?: number;
}
/**
 * The game was restored from a backup, and goes on under a new seed with this hash.
 */
export interface Reseeded {
  type: "reseeded";
  seat: number | null;
  commitment: string;
  rated: boolean;
  id?: number;
  seq?: number;
}
/**
 * The game goes on: with its own clock if `live`, and otherwise with days for each player.
 */
export interface Resumed {
  type: "game_resumed";
  seat: number | null;
  live: boolean;
  undecided: number[];
  id?: number;
  seq?: number;
}
/**
 * The hash of the next round's secret seed.
 */
export interface Sealed {
  type: "sealed";
  seat: number | null;
  commitment: string;
  id?: number;
  seq?: number;
}
/**
 * A sign-up was withdrawn or has lapsed.
 */
export interface SignedOff {
  type: "signed_off";
  seat: number | null;
  name: string;
  id?: number;
  seq?: number;
}
/**
 * Someone has signed up for the next round, or changed their role.
 */
export interface SignedUp {
  type: "signed_up";
  seat: number | null;
  name: string;
  role: string;
  bot: boolean;
  id?: number;
  seq?: number;
}
/**
 * A player is gone, and a bot plays on in their seat.
 */
export interface StandInBegan {
  type: "stand_in_began";
  seat: number;
  reason: "idle" | "kicked" | "left";
  id?: number;
  seq?: number;
}
/**
 * A player has taken their seat back.
 */
export interface StandInEnded {
  type: "stand_in_ended";
  seat: number;
  id?: number;
  seq?: number;
}
/**
 * The game has begun.
 */
export interface Started {
  type: "started";
  seat: number | null;
  id?: number;
  seq?: number;
}
export interface TournamentsExport {
  titles: Title[];
  tournaments: number[];
}
