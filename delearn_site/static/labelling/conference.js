// A half-written comment outlives the reload that any other button on the page causes.

for (const field of document.querySelectorAll("[data-draft]")) {
  const name = `delearn:comment:${field.dataset.draft}`;
  const posted = [...field.closest("section").querySelectorAll("[data-mine]")].map((each) => each.textContent);
  const draft = sessionStorage.getItem(name) ?? "";
  if (!posted.includes(draft.trim())) field.value = draft;
  field.addEventListener("input", () => sessionStorage.setItem(name, field.value));
}
