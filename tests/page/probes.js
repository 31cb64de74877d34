// What the browser tests ask of a page. Each visitor's pages get it as `probes`.

const QUOTED_COMMAND = /(^|[\s(])'[a-z@<][^']*'|\b[Tt]ipp(e|st)\b/;

const isShown = (element) => element.getClientRects().length > 0;

function isWithin(inner, outer) {
  const [a, b] = [inner, outer].map((box) => box.getBoundingClientRect?.() ?? box);
  return (
    a.top > b.top - 1 && a.bottom < b.bottom + 1 && a.left > b.left - 1 && a.right < b.right + 1
  );
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Whole, within the window, and under nothing else. */
function isInView(element) {
  const window = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
  const top = document.elementFromPoint(...centreOf(element));
  return isShown(element) && isWithin(element, window) && element.contains(top);
}

/** What a player who is asked something would have to scroll for. */
function outOfView() {
  const [board, question, list, strip] = [
    ".drawn-board",
    ".drawn-prompt h3",
    ".drawn-answers",
    ".drawn-strip",
  ].map((part) => document.querySelector(part));
  if (!board) return [];
  const answers = [...document.querySelectorAll(".drawn-prompt [data-choice]")];
  // A list may scroll within itself, but it shows its first answer, or a button's height of it.
  const first = answers.find((answer) => list.contains(answer));
  const room = first && list.getBoundingClientRect().bottom - first.getBoundingClientRect().top;
  const needed = [board, question, ...answers.filter((answer) => !list.contains(answer))];
  if (first) needed.push(list);
  if (strip && isShown(strip)) needed.push(strip);
  const faults = needed
    .filter((part) => !isInView(part))
    .map((part) => part.getAttribute("class") ?? part.tagName);
  if (first && room < Math.min(44, first.offsetHeight) - 1) faults.push("the first answer");
  if (document.querySelector("main").scrollTop) faults.push("the page has scrolled");
  return faults.map((fault) => `${fault}, at "${question.textContent}"`);
}

const quotedCommands = () =>
  document.body.innerText.split("\n").filter((line) => QUOTED_COMMAND.test(line));

/**
 * Where to click next, or null once the game is over. It fails if a question is not in view.
 * The Platz of Merlins Erben is shunned, since entering it would cut the player's game short.
 */
async function aim(chance) {
  const began = performance.now();
  for (let waited = 0; waited < 15000; waited = performance.now() - began) {
    if (document.querySelector(".verdict")) return null;
    const choices = [...document.querySelectorAll(".drawing [data-choice]")].filter(isShown);
    // Until the last click is answered, its choices are still there.
    const same =
      choices.length === window.offered?.length &&
      choices.every((choice, at) => choice === window.offered[at]);
    if (choices.length && (!same || waited > 500)) {
      window.offered = choices;
      const faults = same ? [] : [...outOfView(), ...quotedCommands()];
      if (faults.length) throw new Error(faults.join("; "));
      const lasting = choices.filter(
        (choice) => !/Platz/.test(choice.ariaLabel + choice.textContent),
      );
      const pool = lasting.length ? lasting : choices;
      const choice = pool[Math.floor(chance * pool.length)];
      choice.scrollIntoView({ block: "nearest" });
      return centreOf(choice);
    }
    await new Promise((resume) => setTimeout(resume, 4));
  }
  throw new Error("the drawing offers nothing");
}

const scrollsSideways = () =>
  [
    ...document.querySelectorAll(
      "html, main, .lines, .dialog-body, .beam, .requests, .drawn-answers",
    ),
  ]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.tagName}.${box.className}`);

window.probes = { aim, outOfView, quotedCommands, scrollsSideways };
