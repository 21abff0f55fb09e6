// The search of a published site. word_index.py writes the files that it reads.
// It is no module and fetches nothing, since a page that was opened from disk can do neither.

(() => {
  "use strict";

  const SHOWN_AT_ONCE = 10;
  const MOST_ADDED_AT_ONCE = 50;
  const LONGEST_ENDING = 4; // "delays" and "happier" are found by leaving some letters off
  const SHORTEST_STEM = 3;

  const form = document.querySelector("form.word-search");
  const field = form.querySelector("input");
  const status = form.querySelector("[role=status]");
  const list = form.querySelector("ul");
  const moreButton = form.querySelector("button");
  const loaded = new Map();
  let latest = null;
  let mostShown = SHOWN_AT_ONCE;

  /** Leave out case and accents, as `search_key` in word_index.py does. */
  function keyOf(text) {
    const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    return plain.replaceAll("\u03c2", "\u03c3").replaceAll("\u2019", "'");
  }

  /** Each file of the index is a script that hands its content to its own element. */
  function load(name) {
    if (!loaded.has(name)) {
      const script = document.createElement("script");
      loaded.set(name, new Promise((resolve, reject) => {
        script.addEventListener("load", () => resolve(script.content));
        script.addEventListener("error", () => {
          loaded.delete(name);
          reject(new Error(`${script.src} is missing`));
        });
      }));
      script.src = `${form.dataset.index}${name}.js`;
      document.head.append(script);
    }
    return loaded.get(name);
  }

  /** Find the words of which one word starts with a key, and stop soon after there are enough. */
  async function startingWith(start, enough) {
    const firstKeys = await load("index");
    const found = new Map();
    let number = Math.max(firstKeys.findLastIndex((first) => first < start), 0);
    for (; number < firstKeys.length && found.size < enough; number++) {
      if (firstKeys[number] > start && !firstKeys[number].startsWith(start)) break;
      for (const [key, term, path, values] of await load(number)) {
        if (key.startsWith(start)) found.set(term, { term, path, values });
      }
    }
    return [...found.values()];
  }

  /** Give the words that fit, the typed one first, and the start by which they were found. */
  async function search(typed) {
    const key = keyOf(typed);
    const shortest = Math.min(Math.max(key.length - LONGEST_ENDING, SHORTEST_STEM), key.length);
    for (let length = key.length; length >= shortest && length > 0; length--) {
      const start = key.slice(0, length);
      const words = await startingWith(start, mostShown + 1);
      const rank = ({ term }) => (term === typed.toLowerCase() ? 0 : keyOf(term) === start ? 1 : 2);
      words.sort((one, other) => rank(one) - rank(other));
      if (words.length) return { words, start, isExact: start === key };
    }
    return { words: [] };
  }

  function element(name, className, ...children) {
    const made = document.createElement(name);
    made.className = className;
    made.append(...children);
    return made;
  }

  function itemOf({ term, path, values }) {
    const link = element("a", "", term);
    link.href = `${form.dataset.root}${path}/index.html`;
    const printed = values.map(([text, colour]) => element("span", colour, text));
    return element("li", "", link, element("span", "values", ...printed));
  }

  function statusOf(typed, { words, start, isExact }) {
    if (!typed) return "";
    if (!words.length) return `No word starts with “${typed}”.`;
    if (!isExact) return `No word starts with “${typed}”. These start with “${start}”.`;
    if (words.length > mostShown) return `The first ${mostShown} words.`;
    return words.length === 1 ? "1 word." : `${words.length} words.`;
  }

  function update() {
    const typed = field.value.trim().replace(/\s+/g, " ");
    const mine = search(typed).then((result) => {
      if (latest === mine) { // or else more has been typed meanwhile
        list.replaceChildren(...result.words.slice(0, mostShown).map(itemOf));
        status.textContent = statusOf(typed, result);
        moreButton.hidden = result.words.length <= mostShown;
      }
    }, () => {
      status.textContent = "The search could not be loaded. Try again, or use the list of words.";
    });
    latest = mine;
    return mine;
  }

  field.addEventListener("input", () => {
    mostShown = SHOWN_AT_ONCE;
    update();
  });

  moreButton.addEventListener("click", async () => {
    const firstNew = mostShown;
    mostShown += MOST_ADDED_AT_ONCE;
    await update();
    list.querySelectorAll("a")[firstNew]?.focus();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await update();
    list.querySelector("a")?.click();
  });

  if (field.value) update(); // the browser kept it, or it was typed while this was loading
})();
