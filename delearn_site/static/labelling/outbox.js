// Labels wait here, and in the device's storage, until the server has acknowledged them.

import * as deck from "./deck.js";
import * as store from "./store.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 15000;
const NEWS_MS = 10 * 60 * 1000;
const status = document.getElementById("saving");
const says = status.dataset;
const refused = new Map();
let isSending = false;
let isKept = true;
let trouble = "";
let retry;

const unsent = () => store.all("unsent").sort((a, b) => a.made_at - b.made_at);
export const waiting = () => unsent().filter((judgment) => !refused.has(judgment.key));

export function add(judgment) {
  for (const { key, card } of unsent()) if (card === judgment.card && refused.delete(key)) store.remove(`unsent:${key}`);
  isKept = store.set(`unsent:${judgment.key}`, judgment) && isKept;
  flush();
}

// The status, and the body if it is ours: a captive portal answers 200 too. Null if nothing answers.
export async function request(address, options = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  const response = await fetch(address, { ...options, signal: patience.signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  clearTimeout(timer);
  return response && { status: response.status, body: body ?? {} };
}

function problem() {
  if (waiting().length && trouble) return `${trouble} ${isKept ? says.kept : says.notKept}`;
  if (refused.size) return [...refused.values()][0];
  if (!navigator.onLine) return `${says.offline} ${isKept ? says.kept : says.notKept}`;
  const isLate = store.all("sent").some((each) => !each.counts && each.savedAt > Date.now() + store.get("clock") - NEWS_MS);
  return isLate ? says.late : "";
}

function showStatus() {
  const count = unsent().length;
  const notice = document.getElementById("saving-problem");
  notice.textContent = problem();
  notice.hidden = !notice.textContent;
  status.textContent = count ? `${says.unsent} ${count}` : says.saved;
  status.className = `badge ${count ? (notice.hidden ? "" : "warning") : "good"}`;
  for (const button of document.querySelectorAll("[data-needs-saved]")) {
    button.disabled = waiting().length > 0 || !navigator.onLine;
  }
}

// Says what stands in the way of sending, if anything.
async function send(judgment) {
  const answer = await request(says.url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/\bcsrftoken=([^;]+)/)?.[1] },
    body: JSON.stringify({ ...judgment, after: deck.lastPosition() }),
  });
  if (answer?.body.saved === true) {
    const { example, ...brief } = judgment;
    deck.acknowledge(judgment, answer.body);
    store.set(`sent:${judgment.card}`, { ...brief, counts: answer.body.counts, savedAt: answer.body.now });
    store.remove(`unsent:${judgment.key}`);
    return "";
  }
  if ([400, 404].includes(answer?.status)) {
    refused.set(judgment.key, `${judgment.citation || judgment.word || ""}: ${says.refused} ${answer.body.detail ?? ""}`);
    store.set(`draft:${judgment.card}`, judgment.example);
    return "";
  }
  if ([401, 403].includes(answer?.status)) return says.signedOut;
  if (answer?.status === 507) return says.diskFull;
  return answer?.status >= 500 ? says.serverFault : says.offline;
}

async function flush() {
  showStatus();
  if (isSending) return;
  isSending = true;
  while (waiting().length) {
    trouble = await send(waiting()[0]);
    store.announce();
    if (trouble) break;
  }
  isSending = false;
}

store.onChange(() => {
  showStatus();
  // The tab that made a label sends it. This one steps in if that fails, or is gone.
  clearTimeout(retry);
  if (waiting().length) retry = setTimeout(flush, RETRY_MS);
});
addEventListener("online", flush);
addEventListener("offline", showStatus);
addEventListener("DOMContentLoaded", flush);
addEventListener("beforeunload", (event) => !isKept && waiting().length && event.preventDefault());
