// The review queue: one word at a time, by keyboard. A key acts at once on the word that is shown.

import { pause, showProblem } from "./forms.js";
import { Outbox } from "./review-outbox.js";

const WORDS_AHEAD = 40; // more are fetched long before the fastest reviewer gets there
const NEARBY_BEFORE = 6;
const NEARBY_COUNT = 12;
const RETRY_MILLISECONDS = 2000;

const queue = document.getElementById("queue");
const cardList = document.getElementById("cards");
const saving = document.getElementById("saving");

const words = []; // each has its `card`, and its `choice`: null, or what was decided
const undoable = []; // for each decision, its word and the choice before
let position = 0; // past the last word, a message is shown in the place of a card
let nextPage = queue.dataset.nextPage;
let isFetching = false;

const outbox = new Outbox(
  queue.dataset.address,
  { token: queue.dataset.token, after_review: queue.dataset.lastReview },
  { saved: noteSaved, refused: noteRefusal, changed: drawProgress },
);

// What the keys and the buttons do

const ACTIONS = {
  accept: () => decide("accept"),
  reject: () => decide("reject"),
  set: () => words[position]?.card.querySelector("[name=value]").focus(),
  skip,
  undo,
  previous: () => show(Math.max(position - 1, 0)),
  next: () => show(Math.min(position + 1, words.length)),
};
const KEYS = {
  a: "accept",
  r: "reject",
  s: "set",
  k: "skip",
  u: "undo",
  arrowleft: "previous",
  arrowright: "next",
};

function decide(decision) {
  const word = words[position];
  if (!word) return;
  const fields = word.card.querySelector("form").elements;
  undoable.push({ word, choice: word.choice });
  choose(word, { decision, value: fields.value.value, reason: fields.reason.value });
  showNextUndecided();
}

function skip() {
  if (!words[position]) return;
  words[position].isSkipped = true;
  showNextUndecided();
}

function undo() {
  const last = undoable.pop();
  if (!last) return;
  choose(last.word, last.choice);
  show(words.indexOf(last.word));
}

function choose(word, choice) {
  word.choice = choice;
  word.card.querySelector(".decided").textContent = choice ? outcome(word) : "";
  outbox.put(word, {
    term: word.card.dataset.term,
    dimension: word.card.dataset.dimension,
    ...(choice ?? { decision: "undo", value: "", reason: "" }),
    author: document.getElementById("reviewer").value,
  });
}

function showNextUndecided() {
  const next = words.findIndex((word, index) => index > position && !word.choice);
  show(next < 0 ? words.length : next);
}

// What is shown

function show(index) {
  if (words[position]) words[position].card.hidden = true;
  position = index;
  const ending = document.getElementById(nextPage ? "fetching" : "finished");
  for (const id of ["fetching", "finished"]) document.getElementById(id).hidden = true;
  const shown = words[position]?.card ?? ending;
  shown.hidden = false;
  shown.focus({ preventScroll: true });
  drawProgress();
  fetchAhead();
}

function outcome(word) {
  const { choice } = word;
  if (!choice) return word.isSkipped ? "Skipped" : "";
  if (choice.decision !== "set") return choice.decision === "accept" ? "Accepted" : "Rejected";
  return `Set to ${signed(Number(choice.value))}`;
}

/** Spell a score as the server does: with its sign, unless it is shown as zero. */
function signed(score) {
  const digits = Math.abs(score).toFixed(2);
  if (Number(digits) === 0) return digits;
  return (score < 0 ? "−" : "+") + digits;
}

function drawProgress() {
  const decided = words.filter((word) => word.choice).length;
  const state = outbox.size ? "saving…" : "all saved";
  saving.className = outbox.obstacle ? "problem" : "";
  saving.textContent = outbox.obstacle
    ? `${outbox.size} not saved yet. ${outbox.obstacle} Keep this page open: it keeps trying.`
    : `${decided} decided, ${state}`;
  queue.querySelector("[data-action=undo]").disabled = !undoable.length;
  drawNearbyWords();
}

function drawNearbyWords() {
  const list = document.getElementById("nearby-words");
  const start = Math.max(position - NEARBY_BEFORE, 0);
  const items = words.slice(start, start + NEARBY_COUNT).map((word) => {
    const name = document.createElement("span");
    name.textContent = word.card.dataset.term;
    const state = document.createElement("small");
    state.textContent = outcome(word);
    const item = document.createElement("li");
    item.append(name, state);
    if (word === words[position]) item.setAttribute("aria-current", "true");
    return item;
  });
  list.replaceChildren(...items);
}

function noteSaved({ version, notes }) {
  const shownVersion = document.querySelector("#lexicon-bar .quiet");
  shownVersion.textContent = `version ${version}`;
  document.getElementById("notes").textContent = notes.join("\n");
}

function noteRefusal(word, problem) {
  word.choice = null;
  word.card.querySelector(".decided").textContent = "";
  showProblem(`Your decision on “${word.card.dataset.term}” was not saved. ${problem}`);
}

// Fetching words

function addWords(cards) {
  for (const card of cards) {
    card.hidden = true;
    if ("reviewed" in card.dataset) {
      card.remove();
    } else {
      cardList.append(card);
      words.push({ card, choice: null, isSkipped: false });
    }
  }
}

async function fetchAhead() {
  if (isFetching || !nextPage || words.length - position > WORDS_AHEAD) return;
  isFetching = true;
  try {
    const response = await fetch(nextPage, { headers: { Accept: "text/html" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok) throw new Error(response.statusText);
    nextPage = page.getElementById("queue")?.dataset.nextPage;
    const known = new Set(words.map((word) => word.card.dataset.term));
    const cards = [...page.querySelectorAll(".review-card")];
    const wasWaiting = position === words.length;
    // After the lexicon is grown again, the order is another, and a word could come twice.
    addWords(cards.filter((card) => !known.has(card.dataset.term)));
    if (wasWaiting) show(position);
  } catch {
    await pause(RETRY_MILLISECONDS);
  }
  isFetching = false;
  drawNearbyWords();
  fetchAhead();
}

// Events

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") show(position);
    return;
  }
  const action = KEYS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not decide on words that nobody has seen.
  if (!event.repeat || event.key.startsWith("Arrow")) ACTIONS[action]();
});

queue.addEventListener("click", (event) => {
  ACTIONS[event.target.closest("[data-action]")?.dataset.action]?.();
});

queue.addEventListener("submit", (event) => {
  event.preventDefault();
  if (words[position]?.card.contains(event.target)) decide(event.submitter.value);
});

// The next page is to show the last decisions, so a link waits for them.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (!link || !isPlainClick || !outbox.size || outbox.obstacle) return;
  event.preventDefault();
  await outbox.saved();
  location.assign(link.href);
});

window.addEventListener("beforeunload", (event) => {
  if (outbox.size && outbox.obstacle) event.preventDefault();
});
window.addEventListener("pagehide", () => outbox.sendOnLeaving());

for (const part of queue.querySelectorAll("[data-needs-script]")) part.hidden = false;
queue.classList.add("one-at-a-time");
addWords([...cardList.children]);
show(0);
