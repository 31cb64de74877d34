// The chat: one conversation at a time, who hears it, and the field that speaks to them.

import { openReport } from "../people/report.js";
import { attempt, confirmed } from "../ui/dialogs.js";
import { fill, h, submitted } from "../ui/dom.js";
import { counted, isSameName, timeOfDay } from "../ui/german.js";
import { people, person } from "../ui/names.js";
import { button, note } from "../ui/parts.js";
import { scroller } from "./scroller.js";

/** @import { Client } from "../server/client.js" */
/** @import { Conversation, Conversations, Said } from "./conversations.js" */

const MOST_NAMED = 5;
/** Someone from telnet may type these here, though they are not for the room's ears. */
/* eslint-disable no-restricted-syntax -- what the player types */
const REPORT = /^\/?melde?\s+([\p{L}\d]+)[:,]?\s*(.*)/iu;
const CONFIDENTIAL = /^(?:teile?|rede?|tm|post|ignoriere?|verbinde|erstelle)\s+([\p{L}\d]+)/iu;
/* eslint-enable no-restricted-syntax */

/**
 * @param {Client} client
 * @param {Conversations} conversations
 */
export function chatPane(client, conversations) {
  const { store } = client;
  const tabs = h("div", { class: "partners", role: "group", "aria-label": "Gespräche" });
  const lines = scroller("chat", "Chat");
  const audience = h("p", { class: "audience", id: "audience" });
  const input = h("input", {
    id: "say",
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": "Nachricht",
    "aria-describedby": "audience",
  });
  const form = h(
    "form",
    { class: "say", onsubmit: submitted(send) },
    audience,
    h("div", { class: "inline" }, input, h("button", { class: "primary" }, "Senden")),
  );
  /** @type {string | null} */
  let partner = null;
  /** @type {Conversation | undefined} */
  let drawn;
  let isShown = false;

  const current = () => (partner ? conversations.with(partner) : conversations.ofRoom);

  /** @param {string} name */
  function isKnown(name) {
    const talkers = conversations.open.flatMap(({ lines }) => lines.map(({ talker }) => talker));
    const around = [
      ...(store.people?.people ?? []),
      ...(store.state?.players ?? []),
      ...(store.friends ?? []),
    ];
    const names = [...talkers, ...(store.people?.here ?? []), ...around.map((each) => each.name)];
    return names.some((known) => isSameName(known, name));
  }

  async function send() {
    const [text, conversation] = [input.value.trim(), current()];
    const [, reported, reason] = REPORT.exec(text) ?? [];
    const [, addressee] = CONFIDENTIAL.exec(text) ?? [];
    if (!text) return;
    if (addressee && isKnown(addressee)) {
      const doubt = `Das sieht aus wie ein Kommando. Hier im Chat gilt: ${audience.textContent}`;
      if (!(await confirmed("Trotzdem senden", doubt)) || conversation !== current()) return;
    }
    input.value = conversation.draft = "";
    if (reported && isKnown(reported)) return openReport(client, reported, reason);
    const line = conversation.partner
      ? `teile ${conversation.partner} mit ${text}`
      : `sage ${text}`;
    if (await attempt(client.send(line))) return;
    // What did not get through is given back, so that it need not be typed again.
    conversation.draft ||= text;
    if (conversation === current()) input.value ||= text;
  }

  /** @param {Conversation} conversation */
  function listeners({ partner }) {
    if (partner) return ["Nur ", person(partner), " liest mit."];
    const where = store.room?.game ? `in „${store.room.name}“` : "in der Halle";
    const others = store.people?.here.filter((name) => name !== client.name) ?? [];
    const count = (store.people?.present ?? 1) - 1;
    if (count > MOST_NAMED) return `An alle ${where}: ${counted(count, "Person", "Personen")}.`;
    return others.length
      ? [`An alle ${where}: `, people(others), "."]
      : `An alle ${where}; gerade bist du allein.`;
  }

  /** @param {Conversation} conversation */
  function tab(conversation) {
    const { partner, unread } = conversation;
    const badge = unread > 0 && [" ", h("span", { class: "badge" }, `${unread}`)];
    const control = button([partner ?? store.room?.name, badge], () => choose(partner));
    control.ariaPressed = `${conversation === current()}`;
    return control;
  }

  /** @param {Said} said */
  function bubble({ channel, talker, text, sent }) {
    const own = talker === client.name;
    const who = channel === "announce" ? "Durchsage" : own ? "Du" : person(talker);
    const time = h("time", {}, timeOfDay(sent, client.now()));
    return h(
      "div",
      { class: own ? "said own" : "said" },
      h("small", {}, who, channel === "shout" && " an alle Räume", " ", time),
      h("p", {}, channel === "emote" ? h("em", {}, `${talker} ${text}`) : text),
    );
  }

  function draw() {
    const conversation = current();
    if (conversation !== drawn) {
      // A half-written line stays with those for whom it was begun.
      input.value = conversation.draft;
      drawn = conversation;
      lines.scrollToEnd();
    }
    if (isShown && conversation.unread) {
      conversation.unread = 0;
      return conversations.changed();
    }
    const heeded = conversation.lines.filter(({ talker }) => !store.ignores(talker));
    tabs.hidden = conversations.open.length < 2;
    fill(tabs, conversations.open.map(tab));
    fill(audience, listeners(conversation));
    if (!isShown) return;
    lines.change(() =>
      fill(
        lines.element,
        heeded.map(bubble),
        !heeded.length && note("Hier ist noch nichts gesagt worden."),
      ),
    );
  }

  /** @param {string | null} name */
  function choose(name) {
    partner = name;
    draw();
  }

  input.addEventListener("input", () => (current().draft = input.value));
  conversations.onChange(draw);
  store.watch(
    ({ room, people, settings }) => [room, people?.here, people?.present, settings?.ignored],
    () => store.room && conversations.changed(),
  );
  return {
    element: h("div", { class: "pane" }, tabs, lines.element, form),
    input,
    choose,
    /** @param {boolean} shown */
    setShown(shown) {
      isShown = shown;
      if (store.room) draw();
      lines.scrollToEnd();
    },
  };
}
