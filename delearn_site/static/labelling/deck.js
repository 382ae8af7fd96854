// The server's latest word on the annotator's cards. Whatever brings it, a page or an answer, the newest wins:
// a page that is reloaded offline is an old copy.

import * as store from "./store.js";

const HISTORY = 10;
const held = () => store.get("deck");

function answered(card, judgment) {
  if (card.key !== judgment.card || card.made_at > judgment.made_at) return card;
  return { ...card, label: judgment.label, example: judgment.example, made_at: judgment.made_at };
}

// Labels are timed by the server's clock, so that devices agree on which is newer.
export const setClock = (now) => store.set("clock", now - Date.now());
export const serverTime = () => Math.max(Date.now() + store.get("clock"), held().now);
export const lastPosition = () => Math.max(0, ...(held()?.cards ?? []).map((card) => card.position));

export function adopt(deck) {
  if (store.get("clock") === undefined) setClock(deck.now);
  if (!(held()?.now > deck.now)) store.set("deck", deck);
}

// The deck as it will be once these judgments have arrived.
export function withJudgments(judgments) {
  const deck = held();
  const cards = deck.cards.map((card) => judgments.reduce(answered, card));
  const fresh = cards.filter((card, place) => card.label && !deck.cards[place].label).length;
  return { ...deck, cards, labelled: Math.min(deck.labelled + fresh, deck.total) };
}

export function acknowledge(judgment, { now, labelled, total, expects_more, counts, next }) {
  setClock(now);
  if (!held()) return;
  const deck = withJudgments([judgment]);
  const old = new Set(deck.cards.filter((card) => card.label).slice(0, -HISTORY));
  const cards = [...deck.cards.filter((card) => !old.has(card)), ...next.filter((card) => card.position > lastPosition())];
  // Counts that differ from ours mean that another device, or a researcher, has changed something.
  const isBehind = deck.isBehind || !counts || labelled !== deck.labelled || total !== deck.total;
  store.set("deck", { ...deck, now, labelled, total, expects_more, cards, isBehind });
}
