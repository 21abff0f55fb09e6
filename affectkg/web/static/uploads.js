// Sends a file as soon as it is chosen, and redraws its field with the server's preview.
// Elements with an id and `data-follows-upload` are redrawn with it.

import { keepInAddress, NO_ANSWER, showProblem } from "./forms.js";

let lastRefresh = Promise.resolve();
let waiting = 0;
// Arrow keys tick each radio button that they pass, so such a choice waits for Space.
let isPassingBy = false;

/** With script, Preview is not needed, and Enter must not press Remove. */
function prepareButtons() {
  for (const button of document.querySelectorAll("[data-upload] button[name=refresh]")) {
    button.type = "button";
    button.hidden = button.value === "preview";
  }
}

function queueRefresh(field, purpose) {
  waiting += 1;
  field.querySelector("progress").hidden = false;
  lastRefresh = lastRefresh.then(async () => {
    try {
      await refresh(document.getElementById(field.id), purpose);
    } finally {
      waiting -= 1;
    }
  });
}

async function refresh(field, purpose) {
  const form = field.closest("form");
  const bar = field.querySelector("progress");
  const fields = new FormData(form);
  fields.set("refresh", purpose);
  for (const other of form.querySelectorAll("input[type=file]")) {
    if (!field.contains(other)) fields.delete(other.name);
  }
  const answer = await send(form.getAttribute("action") ?? location.pathname, fields, bar);
  bar.hidden = true;
  if (!answer) {
    showProblem(NO_ANSWER);
    return;
  }
  const problem = answer.querySelector("#messages .problem");
  document.getElementById("messages").replaceChildren();
  if (problem) showProblem(problem.textContent);
  redraw([field, ...form.querySelectorAll("[data-follows-upload][id]")], answer);
  rememberFile(form, field.dataset.upload);
}

/** Resolves to the answering page, or to null. Unlike `fetch`, this tells how much has gone. */
function send(address, fields, bar) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.setRequestHeader("Accept", "text/html");
    request.responseType = "document";
    request.upload.addEventListener("progress", (event) => {
      bar.value = event.loaded / event.total;
    });
    request.upload.addEventListener("load", () => bar.removeAttribute("value"));
    request.addEventListener("loadend", () => resolve(request.response));
    request.send(fields);
  });
}

function redraw(parts, answer) {
  const focused = document.activeElement;
  for (const part of parts) {
    const fresh = answer.getElementById(part.id);
    if (fresh) part.replaceWith(document.importNode(fresh, true));
  }
  prepareButtons();
  if (!focused.isConnected) {
    const firstControl = document.getElementById(parts[0].id).querySelector("select, [type=file]");
    (document.getElementById(focused.id) ?? firstControl).focus({ preventScroll: true });
  }
  document.dispatchEvent(new CustomEvent("page-updated"));
}

function rememberFile(form, name) {
  for (const setting of ["kept", "sheet", "encoding", "member"]) {
    keepInAddress(`${name}.${setting}`, form.elements[`${name}.${setting}`]?.value ?? "");
  }
}

function fileChosen(field, input) {
  const files = [...input.files];
  const limit = Number(field.dataset.maxBytes);
  if (files.reduce((size, file) => size + file.size, 0) > limit) {
    const names = files.map((file) => file.name).join(", ");
    showProblem(`${names} is larger than the limit of ${limit / 1e9} GB.`);
    input.value = "";
  } else if (files.length) {
    queueRefresh(field, "preview");
  }
}

document.addEventListener("change", (event) => {
  const control = event.target;
  const field = control.closest("[data-upload]");
  if (!field) return;
  if (control.type === "file") {
    fileChosen(field, control);
  } else if (control.name.startsWith(`${field.dataset.upload}.`)) {
    if (control.type !== "radio" || !isPassingBy) queueRefresh(field, "preview");
  } else {
    keepInAddress(control.name, control.value);
  }
});

document.addEventListener("click", (event) => {
  const field = event.target.closest("[data-upload]");
  if (field && event.target.name === "refresh") queueRefresh(field, event.target.value);
});

document.addEventListener("keydown", (event) => {
  isPassingBy = Boolean(event.key?.startsWith("Arrow"));
});

document.addEventListener("keyup", (event) => {
  const field = event.target.closest("[data-upload]");
  isPassingBy = false;
  if (field && event.target.checked && event.key === " ") queueRefresh(field, "preview");
});

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    const field = event.target.closest?.("[data-upload]");
    if (!field) return;
    event.preventDefault();
    field.classList.toggle("dragged-over", kind === "dragover");
    if (kind === "drop") {
      const input = field.querySelector("input[type=file]");
      input.files = event.dataTransfer.files;
      fileChosen(field, input);
    }
  });
}

// A form that is sent while its file is on the way waits for it, so as not to send it twice.
document.addEventListener(
  "submit",
  (event) => {
    if (!waiting) return;
    event.preventDefault();
    const { target: form, submitter: button } = event;
    lastRefresh.then(() => form.requestSubmit(button?.isConnected ? button : null));
  },
  { capture: true },
);

document.addEventListener("page-updated", prepareButtons);
prepareButtons();
