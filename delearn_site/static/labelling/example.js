// Building an example inference: take a sentence, click a phrase in it, type a narrower one.

const box = document.getElementById("example");
const [sentence, general, specific] = ["sentence", "general", "specific"].map((name) =>
  document.getElementById(`example-${name}`),
);
const chips = document.getElementById("example-words");
const preview = document.getElementById("example-preview");
const problem = document.getElementById("example-problem");
let anchor = null;

function pick(segment) {
  const [first, last] = [anchor ?? segment, segment].sort((a, b) => a.index - b.index);
  general.value = sentence.value.slice(first.index, last.index + last.segment.length);
  for (const chip of chips.children) {
    chip.setAttribute("aria-pressed", first.index <= chip.dataset.at && chip.dataset.at <= last.index);
  }
  anchor = anchor ? null : segment;
  showPreview();
}

function showChips() {
  anchor = null;
  const segments = sentence.value ? [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(sentence.value)] : [];
  chips.replaceChildren(
    ...segments.map((segment) => {
      if (!segment.isWordLike) return segment.segment;
      const chip = Object.assign(document.createElement("button"), { type: "button", textContent: segment.segment });
      chip.dataset.at = segment.index;
      chip.addEventListener("click", () => pick(segment));
      return chip;
    }),
  );
  showPreview();
}

function showPreview() {
  problem.hidden = true;
  preview.hidden = !(general.value && specific.value && sentence.value.includes(general.value));
  if (!preview.hidden) preview.lastElementChild.textContent = sentence.value.replace(general.value, () => specific.value);
}

export function show(example) {
  sentence.value = example?.sentence ?? "";
  general.value = example?.general ?? "";
  specific.value = example?.specific ?? "";
  box.open = Boolean(example) || "required" in box.dataset;
  showChips();
}

export function startFrom(text) {
  show({ sentence: text });
  chips.querySelector("button")?.focus();
}

// The example, null if there is none, or undefined after asking for what is missing.
export function take() {
  const fields = [sentence, general, specific];
  const missing = fields.filter((field) => !field.value.trim());
  if (missing.length === fields.length && !("required" in box.dataset)) return null;
  if (!missing.length) return { sentence: sentence.value, general: general.value, specific: specific.value };
  box.open = true;
  problem.hidden = false;
  missing[0].focus();
}

sentence.addEventListener("input", showChips);
general.addEventListener("input", showPreview);
specific.addEventListener("input", showPreview);
document.getElementById("example-clear").addEventListener("click", () => show(null));
// Leaving the fields frees the digit keys for labelling.
box.addEventListener("keydown", (event) => {
  const isDone = event.key === "Escape" || (event.key === "Enter" && event.target === specific);
  if (isDone) document.getElementById("word").focus({ preventScroll: true });
});
