// All that the server has said: narration, answers and chat.

import { h } from "../ui/dom.js";

/** @import { Client } from "../server/client.js" */
/** @import { Line } from "../server/lines.js" */
/** @import { ChannelText } from "../server/packages.js" */

/** Of narration and of chat each, so that a long game does not push out what friends said. */
const KEPT_LINES = 400;
const SPOKEN_MS = 10_000;
const AT_THE_END_PX = 40;
const TWO_COLUMNS = /^ {2}(\S.*?) {2,}(\S.*)/;

/** @param {Client} client */
export function textLog(client) {
  // Not live itself, since the chat's filter hides lines that a screen reader must still speak.
  const log = h("div", {
    class: "log",
    role: "log",
    "aria-live": "off",
    "aria-label": "Verlauf und Gespräch",
    tabindex: 0,
  });
  const polite = h("div", { class: "sr-only", "aria-live": "polite" });
  const assertive = h("div", { class: "sr-only", "aria-live": "assertive" });
  const told = log.getElementsByClassName("told");
  const said = log.getElementsByClassName("said");
  let follows = true;
  let width = 0;

  function scrollToEnd() {
    follows = true;
    log.scrollTop = log.scrollHeight;
  }

  /** @param {HTMLElement[]} lines */
  function append(lines) {
    log.append(...lines);
    for (const kind of [told, said]) while (kind.length > KEPT_LINES) kind[0].remove();
    if (follows) scrollToEnd();
  }

  /** @param {Line} line */
  function speak({ text, tone }) {
    const spoken = h("p", {}, text);
    (tone === "urgent" ? assertive : polite).append(spoken);
    setTimeout(() => spoken.remove(), SPOKEN_MS);
  }

  log.addEventListener("scroll", () => {
    // Turning the phone scrolls too, though the reader has not left the end.
    if (log.clientWidth !== width) return;
    follows = log.scrollHeight - log.scrollTop - log.clientHeight < AT_THE_END_PX;
  });
  new ResizeObserver(() => {
    width = log.clientWidth;
    if (follows) scrollToEnd();
  }).observe(log);

  client.on("text", (all) => {
    const lines = all.filter(({ text }) => text.trim());
    append(lines.map(paragraph));
    lines.forEach(speak);
  });
  client.on("Comm.Channel.Text", (chat) => {
    const own = chat.talker === client.name;
    const text = sentence(chat, own);
    const look = chat.channel === "post" ? "told" : own ? "said own" : "said";
    append([h("p", { class: look }, text)]);
    speak({ text, tone: "" });
  });

  return {
    elements: [log, polite, assertive],
    scrollToEnd,
    /** @param {string} line What the player has typed. */
    echo: (line) => append([h("p", { class: "told typed" }, line)]),
  };
}

/**
 * @param {ChannelText} chat
 * @param {boolean} own
 */
function sentence({ channel, talker, text, listener }, own) {
  return {
    say: own ? `Du sagst: ${text}` : `${talker} sagt: ${text}`,
    emote: `* ${talker} ${text}`,
    tell: own ? `Du teilst ${listener} mit: ${text}` : `${talker} teilt dir mit: ${text}`,
    shout: own ? `Du rufst: ${text}` : `${talker} ruft: ${text}`,
    announce: `Durchsage: ${text}`,
    post: `Du hast Post von ${talker}.`,
  }[channel];
}

/** @param {Line} line */
function paragraph({ text, tone }) {
  const [, term, meaning] = TWO_COLUMNS.exec(text) ?? [];
  if (term) return h("p", { class: "told" }, h("code", {}, term), " ", meaning);
  return h("p", { class: `told ${tone}` }, text);
}
