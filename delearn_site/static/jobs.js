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

async function follow(block) {
  do await pause(POLL_MS);
  while ((await refresh(block, location.href)) && block.matches("[data-active]"));
  previewSeeds();
}

document.querySelectorAll("#live[data-active]").forEach(follow);
