// A decision redraws a word's page in place. Whatever the reader had opened stays open.

let before = null;

/** Give each fold-out a name that outlasts a redrawing: its card, and its place in the card. */
function foldOuts() {
  const named = new Map();
  for (const card of document.querySelectorAll("#word-senses section[id]")) {
    card.querySelectorAll("details").forEach((details, place) => {
      named.set(`${card.id} ${place}`, details);
    });
  }
  return named;
}

document.addEventListener("submit", (event) => {
  const card = event.target.closest("section[id]");
  before = {
    states: [...foldOuts()].map(([name, details]) => [name, details.open]),
    cardId: card?.id,
    cardTop: card?.getBoundingClientRect().top,
  };
});

document.addEventListener("page-updated", () => {
  if (!before) return;
  const redrawn = foldOuts();
  for (const [name, isOpen] of before.states) {
    if (redrawn.has(name)) redrawn.get(name).open = isOpen;
  }
  // A decision may change the order of the senses, so the window follows the card.
  const card = before.cardId && document.getElementById(before.cardId);
  if (card) {
    window.scrollBy(0, card.getBoundingClientRect().top - before.cardTop);
    if (!card.contains(document.activeElement)) {
      card.querySelector("button")?.focus({ preventScroll: true });
    }
  }
  before = null;
});
