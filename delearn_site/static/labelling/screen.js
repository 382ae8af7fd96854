// The labelling screen. It holds the next cards, so a key never waits for the network.

import * as deck from "./deck.js";
import * as example from "./example.js";
import * as outbox from "./outbox.js";
import * as store from "./store.js";

const SENTENCES_AT_A_TIME = 3;
// Nobody reads a word in less time, so a quicker answer is the second half of a double tap.
const READING_MS = 350;
const byId = (id) => document.getElementById(id);
const screen = byId("main");
const answers = screen.querySelectorAll("[data-label]");
const served = JSON.parse(byId("deck").textContent);
const state = () => deck.withJudgments(outbox.waiting());
let current, shownAt, sentencesShown, reading;
let isRefreshing = false;

function sentenceItem([before, word, after], place) {
  const item = document.createElement("li");
  const use = byId("use-sentence").content.firstElementChild.cloneNode(true);
  const letters = [...before, ...word, ...after];
  use.addEventListener("click", () => example.startFrom(letters.join("")));
  item.dir = screen.dataset.direction;
  let done = 0;
  for (const [start, end] of current.marks?.[place] ?? [[[...before].length, [...before, ...word].length]]) {
    const mark = Object.assign(document.createElement("mark"), { textContent: letters.slice(start, end).join("") });
    item.append(letters.slice(done, start).join(""), mark);
    done = end;
  }
  item.append(letters.slice(done).join(""), use);
  return item;
}

function showSentences(count) {
  sentencesShown = count;
  byId("sentences").replaceChildren(...current.sentences.slice(0, count).map(sentenceItem));
  byId("more").hidden = count >= current.sentences.length;
  byId("no-sentences").hidden = current.sentences.length > 0;
}

function previousCard() {
  return state().cards.filter((card) => card.label && !(card.position >= current?.position)).pop();
}

function showProgress() {
  const { labelled, total, expects_more: expectsMore } = state();
  const view = current ? "card" : labelled < total || expectsMore ? "waiting" : total ? "finished" : "idle";
  for (const part of screen.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== view;
  for (const back of screen.querySelectorAll("[data-back]")) back.disabled = !previousCard();
  byId("count").textContent = `${labelled} / ${total}`;
  Object.assign(byId("progress"), { max: total || 1, value: labelled });
}

function show(card) {
  current = card;
  showProgress();
  // A word that was opened again is still the one on show after a reload.
  history.replaceState(null, "", card?.label ? `?card=${card.key}` : location.pathname);
  byId("not-held").hidden = true;
  if (!card) return;
  byId("word").textContent = card.frame?.citation || card.word;
  showSentences(SENTENCES_AT_A_TIME);
  example.show(card);
  for (const button of answers) button.setAttribute("aria-pressed", button.dataset.label === card.label);
  shownAt = performance.now();
  scrollTo(0, 0);
}

function holdAnswers(milliseconds) {
  clearTimeout(reading);
  for (const button of answers) button.setAttribute("aria-disabled", milliseconds > 0);
  if (milliseconds) reading = setTimeout(holdAnswers, milliseconds, 0);
}

function showNext() {
  show(state().cards.find((card) => !card.label));
  holdAnswers(READING_MS);
}

function label(button) {
  const inference = button.getAttribute("aria-disabled") === "true" ? undefined : example.take();
  if (inference === undefined) return;
  outbox.add({
    key: [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join(""),
    card: current.key,
    word: current.word,
    citation: current.frame?.citation,
    isCorrection: Boolean(current.label),
    label: button.dataset.label,
    example: inference,
    seconds: Math.round(performance.now() - shownAt) / 1000,
    made_at: Math.max(deck.serverTime(), current.made_at + 1),
  });
  showNext();
}

// The word on show stays, unless it was awaiting a label and no longer does.
function follow() {
  const { cards, is_open: isOpen } = state();
  if (!isOpen && !outbox.waiting().length && navigator.onLine) return location.replace(location.pathname);
  if (current?.label || cards.some((card) => card.key === current?.key && !card.label)) showProgress();
  else showNext();
}

// Catch up with what another device, or a researcher, has changed.
async function refresh() {
  if (isRefreshing) return;
  isRefreshing = true;
  const answer = await outbox.request(screen.dataset.url);
  isRefreshing = false;
  if (!answer?.body.cards) return;
  deck.setClock(answer.body.now);
  deck.adopt(answer.body);
  follow();
}

function lacksNews() {
  const { isBehind, labelled, total, expects_more: expectsMore } = state();
  const isWaiting = !current && (labelled < total || expectsMore || !total);
  return !document.hidden && !outbox.waiting().length && (isBehind || isWaiting);
}

for (const button of answers) button.addEventListener("click", () => label(button));
for (const back of screen.querySelectorAll("[data-back]")) {
  back.addEventListener("click", () => {
    show(previousCard());
    holdAnswers(0);
  });
}
byId("more").addEventListener("click", () => showSentences(sentencesShown + SENTENCES_AT_A_TIME));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", refresh);
setInterval(() => lacksNews() && refresh(), 1000);
store.onChange(follow);

deck.adopt(served);
const wanted = new URLSearchParams(location.search).get("card");
const revisited = [...state().cards, ...served.cards].find((card) => card.key === wanted);
show(revisited ?? state().cards.find((card) => !card.label));
byId("not-held").hidden = !wanted || Boolean(revisited);

// The worker keeps copies of the annotator's pages and their files, so that they open offline.
navigator.serviceWorker?.register(screen.dataset.worker, { scope: "/" }).then(async () => {
  const addresses = (selector) => [...document.querySelectorAll(selector)].map((each) => each.src ?? each.href);
  (await navigator.serviceWorker.ready).active.postMessage({
    once: [location.origin + location.pathname, ...addresses("script[src], link[href]")],
    apology: screen.dataset.offline,
    afresh: addresses("nav a:not([aria-current])"),
  });
}, console.warn);
