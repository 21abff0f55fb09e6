// Decisions are signed with the name that the Reviewer field shows when they are sent.

document.addEventListener("formdata", (event) => {
  const field = document.getElementById("reviewer");
  if (field && event.target.matches("[data-signed]")) {
    event.formData.set("author", field.value);
  }
}, { capture: true });

function remember(form) {
  const body = new URLSearchParams(new FormData(form));
  // If this fails, the next decision brings the name along.
  fetch(form.action, { method: "POST", body, redirect: "manual", keepalive: true })
    .catch(() => {});
}

document.addEventListener("change", (event) => {
  if (event.target.id === "reviewer") remember(event.target.form);
});

document.addEventListener("submit", (event) => {
  if (event.target.matches("form.reviewer")) {
    event.preventDefault();
    document.getElementById("reviewer").blur();
  }
}, { capture: true });
