// What every form of the workbench gains from script. Each one also works without it.
//
// - A form acts once, however often its button is clicked.
// - <form data-in-place> is sent in the background. Each element of this page that has an id and
//   `data-live` is then replaced by its twin in the answer, so scroll and focus stay where they are.
// - <form data-draft="KEY"> keeps what was typed, in this tab, until it is sent.

const FOCUSABLE = "a[href], button, input:not([type=hidden]), select, textarea, summary";
export const NO_ANSWER = "The server does not answer. Start it again, and then try once more.";
// Somebody who stops the browser's loading must be able to send the form again.
const BUSY_MILLISECONDS = 15_000;

let lastRequest = Promise.resolve();

/** Send a form in the background, after any before it. Resolves to whether it was accepted. */
export function sendInPlace(form, button = null) {
  const request = requestOf(form, button);
  form.setAttribute("aria-busy", "true");
  lastRequest = lastRequest
    .then(() => showAnswer(request))
    .finally(() => form.removeAttribute("aria-busy"));
  return lastRequest;
}

/** Replace the live parts of this page by those of another. */
export function updatePage(html) {
  const answer = new DOMParser().parseFromString(html, "text/html");
  const restoreFocus = rememberFocus();
  floatMessages(); // first, or a new message would push the page down
  for (const shown of document.querySelectorAll("[data-live][id]")) {
    const fresh = answer.getElementById(shown.id);
    if (fresh && shown.isConnected && !fresh.isEqualNode(shown)) {
      shown.replaceWith(document.importNode(fresh, true));
    }
  }
  restoreFocus();
  document.dispatchEvent(new CustomEvent("page-updated"));
}

/** Show a message of what went wrong. */
export function showProblem(text) {
  const problem = document.createElement("p");
  problem.className = "problem";
  problem.setAttribute("role", "alert");
  problem.textContent = text;
  document.getElementById("messages").replaceChildren(problem);
  floatMessages();
}

/** Put a field's value into the address, so that a reload of the page keeps it. */
export function keepInAddress(name, value) {
  const address = new URL(location.href);
  if (value || address.searchParams.has("job")) {
    address.searchParams.set(name, value);
  } else {
    address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

/** Add an empty copy of a list's last row of fields, and put the cursor there. */
export function addEmptyRow(list) {
  const row = list.lastElementChild.cloneNode(true);
  for (const field of row.querySelectorAll("input, textarea")) field.value = "";
  list.append(row);
  row.querySelector("input").focus();
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function requestOf(form, button) {
  // Attributes, since a field named "action" or "method" hides the form's own property.
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const address = new URL(action, location.href);
  const fields = new FormData(form, button);
  const headers = { Accept: "text/html" };
  if (isPosted(form)) {
    return new Request(address, { method: "POST", body: fields, headers });
  }
  address.search = new URLSearchParams(fields);
  return new Request(address, { headers });
}

function isPosted(form) {
  return form.getAttribute("method") === "post";
}

async function showAnswer(request) {
  let response, body;
  try {
    response = await fetch(request);
    body = await response.text();
  } catch {
    showProblem(NO_ANSWER);
    return false;
  }
  if (response.redirected && new URL(response.url).pathname !== location.pathname) {
    location.assign(response.url);
  } else if (response.headers.get("Content-Type")?.startsWith("text/html")) {
    if (request.method === "GET") history.replaceState(null, "", response.url);
    updatePage(body);
  } else {
    showProblem(body);
  }
  return response.ok;
}

/** Give a function that puts the focus back, or on what has taken the focused element's place. */
function rememberFocus() {
  const focused = document.activeElement;
  const part = focused.closest("[data-live][id]");
  if (!part) return () => {};
  const position = [...part.querySelectorAll(FOCUSABLE)].indexOf(focused);
  return () => {
    if (focused.isConnected) return;
    const controls = [...(document.getElementById(part.id)?.querySelectorAll(FOCUSABLE) ?? [])];
    const successor = document.getElementById(focused.id) ?? controls[position] ?? controls.at(-1);
    successor?.focus({ preventScroll: true });
  };
}

/** The top of the page may be out of sight, so messages move to the edge of the window. */
function floatMessages() {
  document.getElementById("message-area").classList.add("floating");
}

/** The form of a job comes filled in as it was sent, so it has a draft of its own. */
function draftKey(form) {
  const job = new URLSearchParams(location.search).get("job");
  return `draft:${form.dataset.draft}${job ? `:${job}` : ""}`;
}

function typedFields(form) {
  const typed = "textarea, input:not([type]), input[type=text], input[type=number], input[type=url]";
  return [...form.querySelectorAll(typed)];
}

function saveDraft(form) {
  const draft = typedFields(form).map((field) => [field.name, field.value]);
  sessionStorage.setItem(draftKey(form), JSON.stringify(draft));
}

function restoreDraft(form) {
  const fields = typedFields(form);
  for (const [name, value] of JSON.parse(sessionStorage.getItem(draftKey(form))) ?? []) {
    const position = fields.findIndex((field) => field.name === name);
    if (position >= 0) fields.splice(position, 1)[0].value = value;
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (form.hasAttribute("aria-busy")) {
    event.preventDefault();
    return;
  }
  if ("draft" in form.dataset) sessionStorage.removeItem(draftKey(form));
  if ("inPlace" in form.dataset) {
    event.preventDefault();
    sendInPlace(form, event.submitter);
  } else if (isPosted(form) && !event.submitter?.hasAttribute("data-download")) {
    form.setAttribute("aria-busy", "true");
    setTimeout(() => form.removeAttribute("aria-busy"), BUSY_MILLISECONDS);
  }
});

document.addEventListener("click", (event) => {
  // The second click of a double click may fall on a button that the first one brought there.
  if (event.detail > 1 && event.target.closest("form button")) event.preventDefault();
  if (event.target.id === "dismiss") document.getElementById("messages").replaceChildren();
});

document.addEventListener("input", (event) => {
  const form = event.target.closest("form[data-draft]");
  if (form) saveDraft(form);
});

// A browser in English drops the comma from a number, which would make 1 of "0,1".
document.addEventListener("beforeinput", (event) => {
  if (event.target.matches("[type=number][step=any]") && event.data?.includes(",")) {
    event.preventDefault();
    document.execCommand("insertText", false, event.data.replace(",", "."));
  }
});

// Going back shows the page as it was left.
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
});

document.querySelectorAll("form[data-draft]").forEach(restoreDraft);
