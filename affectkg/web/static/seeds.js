// Adding seeds in place. The typed words go only once the server has taken them.

import { sendInPlace } from "./forms.js";

const form = document.getElementById("add-seeds");

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const field = form.elements.words;
  const sent = field.value;
  if (await sendInPlace(form) && field.value.startsWith(sent)) {
    field.value = field.value.slice(sent.length);
    field.focus({ preventScroll: true });
  }
});
