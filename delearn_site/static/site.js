// Small conveniences that markup asks for through data attributes.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  await navigator.clipboard.writeText(field.value);
  button.textContent = "Copied";
});

// Refuse an oversized upload before a byte of it is sent.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.maxBytes) return;
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const limit = Number(target.dataset.maxBytes);
  target.setCustomValidity(size > limit ? `An upload may hold at most ${limit / 2 ** 20} MB.` : "");
  target.reportValidity();
});

// A key presses the control that names it. Digits go by their place, for layouts that need Shift for them.
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) return;
  const key = event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.toLowerCase();
  const control = [...document.querySelectorAll("[data-keys]")].find(
    (each) => each.dataset.keys.split(" ").includes(key) && !each.closest("[hidden]"),
  );
  if (!control) return;
  event.preventDefault();
  control.click();
});

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.append) return;
  const field = document.getElementById(target.dataset.to);
  field.value = [field.value.trim(), target.dataset.append].filter(Boolean).join(", ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  const boxes = [...target.closest("fieldset").querySelectorAll("[type=checkbox]")];
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
});

// The answer to a form cannot be fetched again, so Back and Reload lead to the page that held the form.
if ("posted" in document.body.dataset && document.referrer.startsWith(location.origin)) {
  history.replaceState(null, "", document.referrer);
}

// A weighty button may stand where the last page's did, under the second half of a slow double click.
for (const button of document.querySelectorAll("[data-weighty] button")) {
  button.disabled = true;
  setTimeout(() => (button.disabled = false), 600);
}
