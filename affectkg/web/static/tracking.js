// The form follows the chosen lexicon, menus act at once, and a chart works by arrow keys.

import { addEmptyRow, keepInAddress, sendInPlace } from "./forms.js";

/** Make a plot one stop for Tab, and write out the figures of the bar that has the focus. */
function preparePlot(plot) {
  const points = [...plot.querySelectorAll("a.point")];
  const reading = document.createElement("p");
  reading.className = "reading";
  reading.setAttribute("aria-hidden", "true"); // a screen reader reads the link's own title
  plot.after(reading);

  const makeCurrent = (current) => {
    for (const point of points) point.setAttribute("tabindex", point === current ? "0" : "-1");
  };
  makeCurrent(points[0]);

  plot.addEventListener("keydown", (event) => {
    const position = points.indexOf(event.target);
    const last = points.length - 1;
    const steps = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: last };
    const next = points[steps[event.key]];
    if (!next || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    makeCurrent(next);
    next.focus();
  });
  // Listening for focus on a shape would make it a stop for Tab, so the plot's box listens.
  plot.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) {
      reading.textContent = target.querySelector("title")?.textContent ?? "";
    }
  });
  plot.addEventListener("focusout", () => reading.replaceChildren());
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "lexicon") {
    keepInAddress("lexicon", target.value);
    sendInPlace(target.form, target.form.querySelector("button[value=aspects]"));
  } else if (target.form?.hasAttribute("data-sends-on-change")) {
    sendInPlace(target.form);
  }
});

const addBrand = document.getElementById("add-brand");
if (addBrand) {
  addBrand.type = "button";
  addBrand.addEventListener("click", () => addEmptyRow(document.getElementById("brand-rows")));
}
for (const part of document.querySelectorAll("[data-without-script]")) part.hidden = true;
for (const part of document.querySelectorAll("[data-with-script]")) part.hidden = false;
document.querySelectorAll(".tracking-figure .plot").forEach(preparePlot);
