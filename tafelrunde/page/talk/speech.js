// Has a screen reader speak the narration and the chat.

import { h } from "../ui/dom.js";

/** @import { Client } from "../server/client.js" */
/** @import { Line } from "../server/lines.js" */
/** @import { ChannelText } from "../server/packages.js" */

const SPOKEN_MS = 10_000;

/** @param {Client} client */
export function liveRegions(client) {
  const polite = h("div", { "aria-live": "polite" });
  const assertive = h("div", { "aria-live": "assertive" });

  /** @param {Line} line */
  function speak({ text, tone }) {
    if (!text.trim()) return;
    const spoken = h("p", {}, text);
    (tone === "urgent" ? assertive : polite).append(spoken);
    setTimeout(() => spoken.remove(), SPOKEN_MS);
  }

  client.on("text", (lines) => lines.forEach(speak));
  client.on("Comm.Channel.Text", (said) =>
    speak({ text: sentence(said, said.talker === client.name), tone: "" }),
  );
  return h("div", { class: "sr-only speech" }, polite, assertive);
}

/**
 * Announcements and letters are spoken as notices.
 * @param {ChannelText} said
 * @param {boolean} own
 */
function sentence({ channel, talker, text, listener }, own) {
  return {
    say: own ? `Du sagst: ${text}` : `${talker} sagt: ${text}`,
    emote: `* ${talker} ${text}`,
    tell: own ? `Du teilst ${listener} mit: ${text}` : `${talker} teilt dir mit: ${text}`,
    shout: own ? `Du rufst: ${text}` : `${talker} ruft: ${text}`,
    announce: "",
    post: "",
  }[channel];
}
