// German for what the server sends as data: levels, clocks, numbers, lists and times.

const LIST = new Intl.ListFormat("de");
const DAY = new Intl.DateTimeFormat("de", { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat("de", { dateStyle: "medium", timeStyle: "short" });
const TIME = new Intl.DateTimeFormat("de", { timeStyle: "short" });
const NAMES = new Intl.Collator("de-u-co-phonebk", { sensitivity: "base" });

/** The levels of bots, as commands and people spell them. */
export const LEVELS = [
  ["zufall", "Zufall"],
  ["leicht", "Leicht"],
  ["mittel", "Mittel"],
  ["schwer", "Schwer"],
];

/**
 * @param {import("../server/http.js").Me} me
 * @returns {Record<string, string>}
 */
export const clockNames = (me) => ({
  schnell: "30 Sekunden",
  standard: duration(me.standard_seconds),
  gemuetlich: "10 Minuten",
  fern: "Über Tage",
});

/** @type {Record<string, string>} */
export const TEMPOS = {
  langsam: "Langsam",
  normal: "Normal",
  schnell: "Schnell",
  sofort: "Sofort",
};

export const STAND_IN = { aus: "Scheidet aus", an: "Bot spielt weiter" };

/** @param {string[]} words */
export const listing = (words) => LIST.format(words);

/**
 * As the server compares names: Jürgen is juergen.
 * @param {string} one
 * @param {string} other
 */
export const isSameName = (one, other) => NAMES.compare(one, other) === 0;

/**
 * The time of day, and the date too unless that is today's.
 * @param {number} unixTime
 * @param {number} now
 */
export const timeOfDay = (unixTime, now) =>
  (day(unixTime) === day(now) ? TIME : MOMENT).format(unixTime * 1000);

/** @param {number} unixTime */
export const day = (unixTime) => DAY.format(unixTime * 1000);

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export const counted = (count, one, many) =>
  `${count.toLocaleString("de")} ${count === 1 ? one : many}`;

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds % 60
    ? counted(seconds, "Sekunde", "Sekunden")
    : counted(seconds / 60, "Minute", "Minuten");

/**
 * @param {import("../server/http.js").Me} me
 * @param {{clock: string, days: number | null}} terms
 */
export const timeForMove = (me, { clock, days }) =>
  days ? counted(days, "Tag", "Tage") : clockNames(me)[clock];

/**
 * The time that is left on a clock: 1:05, 3 Std. or 2 Tage.
 * @param {number} seconds
 */
export function timeLeft(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const hours = Math.floor(whole / 3600);
  if (hours >= 48) return `${Math.round(hours / 24)} Tage`;
  if (hours >= 1) return `${hours} Std.`;
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {number} unixTime */
export const moment = (unixTime) => `${MOMENT.format(unixTime * 1000)} Uhr`;

/**
 * @param {string} title A game's.
 * @param {boolean} fern
 */
export const overDays = (title, fern) => (fern ? `${title} über Tage` : title);

/**
 * What a seek or a challenge asks for, as in "Eladin, 7 Tage je Zug, ungewertet".
 * @param {import("../server/client.js").Client} client
 * @param {{game: string, terms: import("../server/packages.js").Terms}} wish
 */
export const withTerms = (client, { game, terms }) =>
  `${client.game(game).title}, ${timeForMove(client.me, terms)} je Zug${terms.rated ? "" : ", ungewertet"}`;

/** @type {Record<string, string>} */
export const LAST_SEEN = {
  hour: "vor weniger als einer Stunde",
  day: "vor einigen Stunden",
  week: "vor wenigen Tagen",
  month: "vor über einer Woche",
  longer: "vor über einem Monat",
};

/**
 * @param {number} at
 * @param {string} reason
 */
export const shutdownWarning = (at, reason) =>
  `Der Server fährt am ${moment(at)} herunter. Laufende Spiele gehen danach weiter.` +
  (reason && ` Grund: ${reason}`);
