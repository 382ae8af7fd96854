// Labels wait here, and in localStorage, until the server has acknowledged them.

const RETRY_MS = 2000;
const TIMEOUT_MS = 15000;
const status = document.getElementById("saving");
const prefix = `delearn:${status.dataset.owner}:unsent:`;
const unsent = new Map();
const refused = new Map();
let isSending = false;
let trouble = "";
let retry;

// What the labelling screen plugs in.
export const hooks = { held: () => Number.MAX_SAFE_INTEGER, onSaved() {}, onLabel() {} };

export const waiting = () => [...unsent.values()].sort((a, b) => a.made_at - b.made_at);

// Storage may be full or switched off; the page then still works for as long as it stays open.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function add(judgment) {
  unsent.set(judgment.key, judgment);
  // A key for each label, so that two tabs never overwrite each other's.
  withStorage((storage) => storage.setItem(prefix + judgment.key, JSON.stringify(judgment)));
  flush();
}

function showStatus() {
  const sendable = unsent.size - refused.size;
  status.textContent = unsent.size ? `${status.dataset.unsent} ${unsent.size}` : status.dataset.saved;
  status.className = `badge ${unsent.size ? (trouble || refused.size ? "warning" : "") : "good"}`;
  const problem = document.getElementById("saving-problem");
  problem.textContent = sendable ? trouble : ([...refused.values()][0] ?? "");
  problem.hidden = !problem.textContent;
  for (const button of document.querySelectorAll("[data-needs-saved]")) button.disabled = sendable > 0;
}

async function send(judgment) {
  const response = await fetch(status.dataset.url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/\bcsrftoken=([^;]+)/)?.[1] },
    body: JSON.stringify({ ...judgment, after: hooks.held() }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status === 400 || response.status === 404) {
    refused.set(judgment.key, (await response.json()).detail ?? status.dataset.refused);
    return "";
  }
  if (response.status === 401 || response.status === 403) return status.dataset.signedOut;
  // A captive portal answers 200 too, so only our own answer counts.
  const answer = await response.json();
  if (answer.saved !== true) return status.dataset.offline;
  unsent.delete(judgment.key);
  withStorage((storage) => storage.removeItem(prefix + judgment.key));
  hooks.onSaved(answer.next);
  return "";
}

async function flush() {
  showStatus();
  if (isSending) return;
  isSending = true;
  clearTimeout(retry);
  let judgment;
  while ((judgment = waiting().find((each) => !refused.has(each.key)))) {
    trouble = await send(judgment).catch(() => status.dataset.offline);
    showStatus();
    if (trouble) {
      retry = setTimeout(flush, RETRY_MS);
      break;
    }
  }
  isSending = false;
}

function adopt(key, text) {
  if (!key?.startsWith(prefix)) return;
  if (!text) return void unsent.delete(key.slice(prefix.length));
  const judgment = JSON.parse(text);
  unsent.set(judgment.key, judgment);
  hooks.onLabel(judgment);
}

withStorage((storage) => Object.entries(storage).forEach(([key, text]) => adopt(key, text)));
addEventListener("storage", (event) => {
  adopt(event.key, event.newValue);
  showStatus();
  // The tab that made the label sends it; this one steps in only if that one is gone.
  clearTimeout(retry);
  retry = setTimeout(flush, RETRY_MS);
});
addEventListener("online", flush);
addEventListener("DOMContentLoaded", flush);
