"""The edits that turn the text into the hypothesis, each with what it does to the meaning of its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from delearn.entailment.parsing import SUBJECTS, VERBS, Sentence, Word, norm_at
from delearn.entailment.relations import converse, phrase_relation
from delearn.entailment.verdict import Relation

ARTICLES = {"a", "an", "the"}
INDEFINITES = {"some", "any"}
# Modifiers that do not pick out a part of what they modify: a fake gun is not a gun.
NOT_RESTRICTIVE = {
    *("alleged", "allegedly", "almost", "apparent", "apparently", "artificial", "counterfeit", "ex", "fake"),
    *("false", "fictional", "fictitious", "former", "formerly", "imaginary", "likely", "maybe", "mock"),
    *("nearly", "non", "perhaps", "possible", "possibly", "potential", "potentially", "presumably"),
    *("probably", "pseudo", "purported", "reportedly", "so-called", "supposed", "supposedly", "suspected"),
    *("anti", "vice", "deputy", "if", "unless", "whether", "according"),
}


@dataclass(frozen=True)
class Edit:
    before: Sentence
    after: Sentence
    relation: Relation | None  # None when the edit changes the structure, which this logic cannot follow


def is_idle(word: Word, sentence: Sentence) -> bool:
    """Whether the word can come and go without changing what is claimed."""
    if word.norm in INDEFINITES:
        return word.dep == "det" and word.head.dep not in SUBJECTS
    if word.norm in ARTICLES:
        return norm_at(sentence, word.index + 1) not in ("few", "little")
    at_all = ("at", "all") in [
        (norm_at(sentence, word.index + at), norm_at(sentence, word.index + at + 1)) for at in (-1, 0)
    ]
    emphatic = word.norm == "ever" or (at_all and word.head.pos != "NOUN")
    return word.is_punctuation or emphatic or (word.norm == "that" and word.dep == "mark")


def find_edits(text: Sentence, hypothesis: Sentence) -> Iterator[Edit]:
    old, new = ([word for word in words if not is_idle(word, words)] for words in (text, hypothesis))
    matcher = SequenceMatcher(None, [word.norm for word in old], [word.norm for word in new], autojunk=False)
    for operation, start, end, new_start, new_end in matcher.get_opcodes():
        if operation != "equal":
            yield from explain(old[start:end], new[new_start:new_end], text, hypothesis)


def explain(before: Sentence, after: Sentence, text: Sentence, hypothesis: Sentence) -> Iterator[Edit]:
    if not after:
        yield Edit(before, after, removal(before, text))
    elif not before:
        relation = removal(after, hypothesis)
        yield Edit(before, after, relation and converse(relation))
    elif shared := next(
        (
            (i, j)
            for i, old in enumerate(before)
            for j, new in enumerate(after)
            if old.lemma == new.lemma and len(before) + len(after) > 2
        ),
        None,
    ):
        i, j = shared
        for old, new in (
            (before[:i], after[:j]),
            (before[i : i + 1], after[j : j + 1]),
            (before[i + 1 :], after[j + 1 :]),
        ):
            if old or new:
                yield from explain(old, new, text, hypothesis)
    else:
        yield Edit(before, after, phrase_relation(before, after, norm_at(text, before[0].index - 1)))


def removal(words: Sentence, sentence: Sentence) -> Relation | None:
    """What dropping the words does. Dropping a modifier or a conjunct generalises; a disjunct, the opposite."""
    outermost = [word for word in words if word.head not in words or word.head is word]
    if any(word.norm in NOT_RESTRICTIVE for top in outermost for word in (top, *top.dependents("mark"))):
        return None
    if "or" in (words[0].norm, words[-1].norm):
        return "more specific"
    if "and" in (words[0].norm, words[-1].norm):
        return "more general"
    if not all(is_detachable(word, words, sentence) for word in words):
        return None
    return "more general"


def is_detachable(word: Word, dropped: Sentence, sentence: Sentence) -> bool:
    """Whether the rest of the sentence keeps its structure without the word."""
    orphans = [child for child in word.children if child not in dropped and not is_idle(child, sentence)]
    if word.pos in VERBS and word.dep not in ("amod", "compound"):
        return not orphans and not (word.dep in ("aux", "auxpass") and word.head not in dropped)
    return not any(orphan.pos in VERBS and orphan.dep in ("acl", "ccomp", "pcomp") for orphan in orphans)
