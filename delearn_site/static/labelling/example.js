// Building an example inference: take a sentence, click a phrase in it, type a narrower one.

import * as store from "./store.js";

const box = document.getElementById("example");
const [sentence, general, specific] = ["sentence", "general", "specific"].map((name) =>
  document.getElementById(`example-${name}`),
);
const chips = document.getElementById("example-words");
const preview = document.getElementById("example-preview");
const [incomplete, tooLong] = ["incomplete", "long"].map((name) => document.getElementById(`example-${name}`));
const segmenter = Intl.Segmenter && new Intl.Segmenter(undefined, { granularity: "word" });
const typed = () => ({ sentence: sentence.value, general: general.value, specific: specific.value });
let anchor = null;
let draftName;

// What is typed stays with its card until that is labelled, wherever the annotator goes meanwhile.
function keepDraft() {
  store.set(draftName, typed());
  showPreview();
}

function pick(segment) {
  const [first, last] = [anchor ?? segment, segment].sort((a, b) => a.index - b.index);
  general.value = sentence.value.slice(first.index, last.index + last.segment.length);
  for (const chip of chips.children) {
    chip.setAttribute("aria-pressed", first.index <= chip.dataset.at && chip.dataset.at <= last.index);
  }
  anchor = anchor ? null : segment;
  keepDraft();
}

function showChips() {
  anchor = null;
  const segments = [...(segmenter?.segment(sentence.value) ?? [])];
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
  incomplete.hidden = tooLong.hidden = true;
  preview.hidden = !(general.value && specific.value && sentence.value.includes(general.value));
  if (!preview.hidden) preview.lastElementChild.textContent = sentence.value.replace(general.value, () => specific.value);
}

function fill(example) {
  sentence.value = example?.sentence ?? "";
  general.value = example?.general ?? "";
  specific.value = example?.specific ?? "";
  box.open = Object.values(typed()).some(Boolean) || "required" in box.dataset;
  showChips();
}

export function show(card) {
  draftName = `draft:${card.key}`;
  fill(store.get(draftName) ?? card.example);
}

export function startFrom(text) {
  fill({ sentence: text });
  keepDraft();
  chips.querySelector("button")?.focus();
}

// The example, null if there is none, or undefined after asking for it to be mended.
export function take() {
  const fields = [sentence, general, specific];
  const missing = fields.filter((field) => !field.value.trim());
  const overlong = fields.filter((field) => field.value.length > field.maxLength);
  const isLeftOut = missing.length === fields.length && !("required" in box.dataset);
  const [faulty] = isLeftOut ? [] : [...missing, ...overlong];
  if (!faulty) {
    store.remove(draftName);
    return isLeftOut ? null : typed();
  }
  box.open = true;
  (missing.length ? incomplete : tooLong).hidden = false;
  faulty.focus();
}

sentence.addEventListener("input", showChips);
box.addEventListener("input", keepDraft);
document.getElementById("example-clear").addEventListener("click", () => {
  fill(null);
  keepDraft();
});
// Leaving the fields frees the digit keys for labelling.
box.addEventListener("keydown", (event) => {
  const isDone = event.key === "Escape" || (event.key === "Enter" && event.target === specific);
  if (isDone) document.getElementById("word").focus({ preventScroll: true });
});
