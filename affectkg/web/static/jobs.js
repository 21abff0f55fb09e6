// Keeps a job's page, and the list of jobs, up to date without reloading them.

import { pause, showProblem, updatePage } from "./forms.js";

const PAUSE_MILLISECONDS = 1000;

/** Resolves to a status and a text, once the server answers. It may be restarting. */
async function ask(address) {
  for (;;) {
    try {
      const response = await fetch(address, { headers: { Accept: "text/html" } });
      return { status: response.status, text: await response.text() };
    } catch {
      showProblem("The server does not answer. This page will go on when it is started again.");
      await pause(PAUSE_MILLISECONDS);
    }
  }
}

/** The server holds each answer back for a moment, and answers at once when the job ends. */
async function followJob(part) {
  for (;;) {
    const { status, text } = await ask(part.dataset.address);
    if (status !== 200) break;
    part.innerHTML = text;
  }
  // Replacing, so that Back leads to the form and not to this page.
  location.replace(location.pathname);
}

async function followList() {
  while (document.querySelector("[data-has-active]")) {
    await pause(PAUSE_MILLISECONDS);
    const { status, text } = await ask(location.href);
    if (status === 200) updatePage(text);
  }
}

const progress = document.getElementById("job-progress");
if (progress) {
  followJob(progress);
} else {
  followList();
}
