"""Ways of saying one thing, brought to one order of words so that the edits between sentences are few."""

from delearn.entailment import wordnet
from delearn.entailment.logical_form import prepositional_objects
from delearn.entailment.parsing import Sentence, Word


def plain_order(sentence: Sentence) -> list[Word]:
    """ "The use of opium has been banned by law" becomes "law banned the opium use"."""
    words = list(sentence)
    for word in sentence:
        if word.dependents("agent") and word.dependents("nsubjpass"):
            words = in_active_voice(words, word)
        elif is_action(word):
            words = as_compound(words, word)
    return [word for word in words if not is_aspect(word)]


def is_aspect(word: Word) -> bool:
    """An auxiliary of voice or aspect. The one in "is to ban" or "has to go" says more."""
    return (
        word.dep == "aux"
        and word.lemma in ("be", "have", "do")
        and word.head.dep != "xcomp"
        and not any(other.tag == "TO" for other in word.head.children)
    )


def in_active_voice(words: list[Word], verb: Word) -> list[Word]:
    [by, *_], [subject, *_] = verb.dependents("agent"), verb.dependents("nsubjpass")
    agent, patient = (phrase(top, words) for top in (by, subject))
    if not patient:
        return words
    active = []
    for word in words:
        if word is patient[0]:
            active += [other for other in agent if other is not by]
        elif word is verb:
            active += [verb, *patient]
        elif word not in (*agent, *patient, *verb.dependents("auxpass")):
            active.append(word)
    return active


def is_action(noun: Word) -> bool:
    """The use of opium is opium use, but a glass of wine is not a wine glass."""
    if noun.pos != "NOUN" or not prepositional_objects(noun, "of"):
        return False
    return wordnet.is_kind_of(wordnet.senses(noun.lemma, "n", 1), wordnet.senses("human action", "n"))


def as_compound(words: list[Word], noun: Word) -> list[Word]:
    [thing, *_] = prepositional_objects(noun, "of")
    if thing.pos != "NOUN" or any(child.dep not in ("amod", "compound") for child in thing.children):
        return words
    moved = phrase(thing, words)
    rest = [word for word in words if word not in (*moved, thing.head)]
    return [*rest[: rest.index(noun)], *moved, *rest[rest.index(noun) :]]


def phrase(top: Word, words: list[Word]) -> list[Word]:
    inside = set(top.subtree())
    return [word for word in words if word in inside]
