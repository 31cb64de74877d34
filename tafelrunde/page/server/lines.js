// The server's text as lines. The page shows them, and never reads their words.

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {"urgent" | "stressed" | ""} tone By the colour in which the server begins it.
 */

const BOLD = "\x1b[1m";
const ALERT = `${BOLD}\x1b[31m`;
// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[[0-9;]*m/g;

/**
 * @param {string} output As a terminal would get it.
 * @returns {Line[]}
 */
export const linesOf = (output) =>
  output
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => ({
      text: line.replace(COLOUR_CODE, ""),
      tone: line.startsWith(ALERT) ? "urgent" : line.startsWith(BOLD) ? "stressed" : "",
    }));
