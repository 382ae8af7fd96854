// The labelling screen. It holds the next cards, so a key never waits for the network.

import * as example from "./example.js";
import * as outbox from "./outbox.js";

const HISTORY = 10;
const SENTENCES_AT_A_TIME = 3;
const byId = (id) => document.getElementById(id);
const screen = byId("main");
const deckKey = `delearn:${byId("saving").dataset.owner}:deck`;
const served = JSON.parse(byId("deck").textContent);
const madeHere = new Map(outbox.waiting().map((judgment) => [judgment.card, judgment]));

// A page reloaded offline is an old copy, and the deck that was stored from it is further along.
const stored = JSON.parse(outbox.withStorage((storage) => storage.getItem(deckKey)));
let deck = stored?.page === served.now ? stored : withClock(served);
let current, shownAt, sentencesShown;

// Labels are timed by the server's clock, so that devices agree on which is newer.
function withClock(state) {
  return { ...state, page: served.now, clockOffset: state.now - Date.now() };
}

const nextCard = () => deck.cards.find((card) => !card.label);
const labelledCards = () => deck.cards.filter((card) => card.label);

function apply(judgment) {
  madeHere.set(judgment.card, judgment);
  const card = deck.cards.find((each) => each.key === judgment.card);
  if (!card || card.made_at > judgment.made_at) return;
  if (!card.label) deck.labelled += 1;
  Object.assign(card, { label: judgment.label, example: judgment.example, made_at: judgment.made_at });
}

function sentenceItem([before, word, after]) {
  const item = document.createElement("li");
  const use = byId("use-sentence").content.firstElementChild.cloneNode(true);
  use.addEventListener("click", () => example.startFrom(before + word + after));
  item.dir = screen.dataset.direction;
  item.append(before, Object.assign(document.createElement("mark"), { textContent: word }), after, use);
  return item;
}

function showSentences(count) {
  sentencesShown = count;
  byId("sentences").replaceChildren(...current.sentences.slice(0, count).map(sentenceItem));
  byId("more").hidden = count >= current.sentences.length;
  byId("no-sentences").hidden = current.sentences.length > 0;
}

function previousCard() {
  return labelledCards().findLast((card) => !current || card.position < current.position);
}

function show(card) {
  current = card;
  const view = card ? "card" : deck.labelled < deck.total ? "waiting" : "finished";
  for (const part of screen.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== view;
  for (const back of screen.querySelectorAll("[data-back]")) back.disabled = !previousCard();
  byId("count").textContent = `${deck.labelled} / ${deck.total}`;
  Object.assign(byId("progress"), { max: deck.total || 1, value: deck.labelled });
  if (!card) return;
  byId("word").textContent = card.word;
  showSentences(SENTENCES_AT_A_TIME);
  example.show(card.example);
  for (const button of screen.querySelectorAll("[data-label]")) {
    button.setAttribute("aria-pressed", button.dataset.label === card.label);
  }
  shownAt = performance.now();
  scrollTo(0, 0);
}

function label(value) {
  const inference = example.take();
  if (inference === undefined) return;
  const judgment = {
    key: [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join(""),
    card: current.key,
    label: value,
    example: inference,
    seconds: Math.round(performance.now() - shownAt) / 1000,
    made_at: Math.max(Date.now() + deck.clockOffset, current.made_at + 1),
  };
  apply(judgment);
  outbox.add(judgment);
  show(nextCard());
}

function storeDeck() {
  const old = new Set(labelledCards().slice(0, -HISTORY));
  deck.cards = deck.cards.filter((card) => card === current || !old.has(card));
  outbox.withStorage((storage) => storage.setItem(deckKey, JSON.stringify(deck)));
}

// Catch up with what another device, or a researcher, has changed.
async function refresh() {
  const response = await fetch(screen.dataset.url).catch(() => null);
  if (!response?.ok) return;
  deck = withClock(await response.json());
  madeHere.forEach(apply);
  const same = deck.cards.find((card) => card.key === current?.key && card.label === current.label);
  if (same) current = same;
  else show(nextCard());
}

outbox.hooks.held = () => Math.max(0, ...deck.cards.map((card) => card.position));
outbox.hooks.onSaved = (cards) => {
  deck.cards.push(...cards.filter((card) => card.position > outbox.hooks.held()));
  if (!current) show(nextCard());
  storeDeck();
};
outbox.hooks.onLabel = (judgment) => {
  apply(judgment);
  if (judgment.card === current?.key) show(nextCard());
};

for (const button of screen.querySelectorAll("[data-label]")) {
  button.addEventListener("click", () => label(button.dataset.label));
}
for (const back of screen.querySelectorAll("[data-back]")) back.addEventListener("click", () => show(previousCard()));
byId("more").addEventListener("click", () => showSentences(sentencesShown + SENTENCES_AT_A_TIME));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(() => !current && deck.labelled < deck.total && !outbox.waiting().length && refresh(), 1000);

madeHere.forEach(apply);
show(deck.cards.find((card) => card.key === new URLSearchParams(location.search).get("card")) ?? nextCard());
history.replaceState(null, "", location.pathname);
storeDeck();

// The worker keeps a copy of this page and its files, so that it can be reloaded offline.
navigator.serviceWorker?.register(screen.dataset.worker).then(async () => {
  const files = [...document.querySelectorAll("script[src], link[href]")].map((each) => each.src ?? each.href);
  (await navigator.serviceWorker.ready).active.postMessage([location.href, ...files]);
}, console.warn);
