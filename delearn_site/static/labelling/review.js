// My labels. The page may be older than some labels of this device, unsent or sent since, so they are added.

import * as outbox from "./outbox.js";
import * as store from "./store.js";

const list = document.getElementById("labels");
const rows = new Map([...list.rows].map((row) => [row.dataset.word, row]));

function addRow({ word, citation, card }) {
  const row = document.getElementById("new-row").content.firstElementChild.cloneNode(true);
  row.querySelector("bdi").textContent = citation || word;
  row.querySelector("a").search = `card=${card}`;
  Object.assign(row.dataset, { card, madeAt: 0 });
  list.prepend(row);
  rows.set(word, row);
  return row;
}

function catchUp() {
  const since = store.all("sent").filter((each) => each.counts && each.savedAt >= Number(list.dataset.now));
  for (const judgment of [...since, ...outbox.waiting()].sort((a, b) => a.made_at - b.made_at)) {
    if (!judgment.word) continue;
    const row = rows.get(judgment.word) ?? addRow(judgment);
    // When a word comes again, the answer to it changes nothing, and only a correction does.
    const isForThisRow = judgment.isCorrection || judgment.card === row.dataset.card;
    if (!isForThisRow || judgment.made_at < Number(row.dataset.madeAt)) continue;
    row.cells[1].replaceChildren(document.getElementById("badges").content.querySelector(`[data-of="${judgment.label}"]`).cloneNode(true));
  }
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = (part.dataset.when === "some") !== rows.size > 0;
}

store.onChange(catchUp);
catchUp();
