// Adds and removes the aspects of a new lexicon without a trip to the server.

import { addEmptyRow, keepInAddress } from "./forms.js";

const aspects = document.getElementById("aspects");
const addButton = document.getElementById("add-aspect");
const form = addButton.form;

function renumber() {
  [...aspects.children].forEach((aspect, index) => {
    aspect.querySelector("legend").textContent = `Aspect ${index + 1}`;
  });
  addButton.disabled = aspects.children.length >= Number(aspects.dataset.most);
  keepInAddress("aspects", aspects.children.length);
  form.dispatchEvent(new Event("input", { bubbles: true })); // which saves the draft
}

form.addEventListener("click", (event) => {
  const aspect = event.target.closest(".aspect");
  const removes = aspect && event.target.name === "refresh";
  if (event.target !== addButton && !removes) return;
  event.preventDefault();
  if (event.detail > 1) return; // the second click of a double click
  if (removes) {
    aspect.remove();
    addButton.focus();
  } else {
    addEmptyRow(aspects);
  }
  renumber();
});

form.addEventListener("change", (event) => {
  if (["way", "model"].includes(event.target.name)) {
    keepInAddress(event.target.name, event.target.value);
  }
});
