// The query editor: line numbers beside a plain text area, a mark on the line with a mistake, and
// Ctrl+Enter to run.

const form = document.getElementById("query-form");
const area = form.elements.query;
const lexicon = form.elements.lexicon;
const lineNumbers = form.querySelector(".line-numbers");
const wrongLine = form.querySelector(".wrong-line");

let markedLine = null;
let isPaging = false;

function lineHeight() {
  return parseFloat(getComputedStyle(area).lineHeight);
}

function numberLines() {
  const count = area.value.split("\n").length;
  lineNumbers.textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
  followScroll();
}

function followScroll() {
  lineNumbers.scrollTop = area.scrollTop;
  wrongLine.hidden = markedLine === null;
  if (markedLine !== null) {
    wrongLine.style.top = `${(markedLine - 1) * lineHeight() - area.scrollTop}px`;
  }
}

/** Select the mistake that the server found, and bring it into view. */
function pointAtMistake() {
  const mistake = document.getElementById("mistake");
  markedLine = mistake ? Number(mistake.dataset.line) : null;
  area.setAttribute("aria-invalid", Boolean(mistake));
  if (mistake) {
    const [start, end] = rangeOf(mistake.dataset);
    // Taking the focus scrolls to the selection, sideways too.
    area.blur();
    area.setSelectionRange(start, start);
    area.focus();
    area.setSelectionRange(start, end);
    area.scrollTop = markedLine * lineHeight() - area.clientHeight / 2;
  }
  followScroll();
}

/** The server counts characters, and a text area counts an emoji as two. */
function rangeOf({ line, column, length }) {
  const lines = area.value.split("\n");
  const characters = [...(lines[line - 1] ?? "")];
  const lineStart = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const place = (count) => lineStart + characters.slice(0, count).join("").length;
  return [place(column - 1), place(column - 1 + Number(length))];
}

function showsUnchangedExample() {
  return form.dataset.example && area.value === area.defaultValue;
}

area.addEventListener("scroll", followScroll);

area.addEventListener("input", () => {
  markedLine = null;
  numberLines();
});

area.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit();
  }
});

// An example is filled in anew, with the words of the other lexicon.
lexicon.addEventListener("change", () => {
  if (showsUnchangedExample()) {
    const fields = { lexicon: lexicon.value, example: form.dataset.example };
    location.assign(`/-/query?${new URLSearchParams(fields)}`);
  }
});

// A query that fits into the page's address is sent there, so that reloading keeps it.
form.addEventListener("submit", () => {
  const address = `/-/query?${new URLSearchParams(new FormData(form))}`;
  const fits = address.length <= Number(form.dataset.longestAddress);
  form.setAttribute("method", fits ? "get" : "post");
  if (!fits) history.replaceState(null, "", "/-/query");
});

document.addEventListener("submit", (event) => {
  isPaging = event.target.classList.contains("pager");
});

document.addEventListener("page-updated", () => {
  if (isPaging) {
    document.getElementById("results").scrollIntoView();
    return;
  }
  form.dataset.draft = `query${location.search}`;
  if (form.getAttribute("method") === "post") {
    area.dispatchEvent(new Event("input", { bubbles: true })); // which saves it as a draft
  }
  pointAtMistake();
  document.querySelector("#results > *")?.scrollIntoView({ block: "nearest" });
});

lineNumbers.hidden = false;
document.getElementById("run-hint").hidden = false;
numberLines();
if (area.value === area.defaultValue) pointAtMistake();
