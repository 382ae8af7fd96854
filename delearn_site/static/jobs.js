// A page follows its job until that ends, and the launch form's preview follows the form.

import { pause, refresh } from "./refresh.js";

const POLL_MS = 700;
const TYPING_MS = 300;

function previewSeeds() {
  const preview = document.getElementById("seed-preview");
  if (!preview) return;
  const form = preview.closest("form");
  const query = new URLSearchParams(["method", "seeds", "known"].map((name) => [name, form.elements[name].value]));
  refresh(preview, `${form.dataset.preview}?${query}`);
}

let typing;
document.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(previewSeeds, TYPING_MS);
});
addEventListener("pageshow", previewSeeds); // by now the browser has put back what was typed before Back

async function follow(block, url) {
  while ((await refresh(block, url)) && block.matches("[data-active]")) await pause(POLL_MS);
}

function showSuggestions() {
  const block = document.getElementById("seed-suggestions");
  if (block) follow(block, block.closest("form").dataset.suggestions);
}

async function askForSuggestions(form) {
  const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  await fetch(form.dataset.suggestions, { method: "POST", headers }).catch(() => {}); // the refresh says what failed
  showSuggestions();
}

// This runs before a word is added, so that a suggestion joins the method's own seeds and does not replace them.
function onClick({ target }) {
  if (target.id === "suggest-seeds") askForSuggestions(target.form);
  if (target.matches("#seed-suggestions [data-to=id_seeds]") && !target.form.elements.seeds.value.trim()) {
    document.getElementById("own-seeds")?.click();
  }
}

document.addEventListener("click", onClick, { capture: true });
showSuggestions();

document.querySelectorAll("#live[data-active]").forEach(async (block) => {
  await pause(POLL_MS);
  await follow(block, location.href);
  previewSeeds();
  showSuggestions();
});
