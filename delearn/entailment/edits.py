"""The edits that turn the text into the hypothesis, each with what it does to the meaning of its place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from delearn.entailment.modifiers import removal
from delearn.entailment.parsing import SUBJECTS, Sentence, Word, indices, norm_at
from delearn.entailment.relations import converse, phrase_relation
from delearn.entailment.verdict import Relation

LONGEST_SUBSTITUTE = 3

Order = Callable[[Sentence], list[Word]]


@dataclass(frozen=True)
class Edit:
    before: Sentence
    after: Sentence
    relation: Relation | None  # None when the edit changes the structure, which this logic cannot follow

    @property
    def places(self) -> dict[str, tuple[int, ...]]:
        return {"text": indices(self.before), "hypothesis": indices(self.after)}


def find_edits(text: Sentence, hypothesis: Sentence, order: Order) -> Iterator[Edit]:
    old, new = ([word for word in order(words) if not is_idle(word, words)] for words in (text, hypothesis))
    matcher = SequenceMatcher(None, [word.norm for word in old], [word.norm for word in new], autojunk=False)
    for operation, start, end, new_start, new_end in matcher.get_opcodes():
        if operation != "equal":
            yield from explain(old[start:end], new[new_start:new_end], text, hypothesis)


def is_idle(word: Word, sentence: Sentence) -> bool:
    """Whether the word can come and go without changing what is claimed."""
    before, after = norm_at(sentence, word.index - 1), norm_at(sentence, word.index + 1)
    if word.norm in ("some", "any"):
        return word.index > 0 and word.dep == "det" and word.head.dep not in SUBJECTS
    if word.norm == "own":
        return word.pos == "ADJ"
    if word.norm in ("a", "an", "the"):
        return word.pos not in ("NOUN", "PROPN") and after not in ("few", "little")
    if ("at", "all") in ((before, word.norm), (word.norm, after)):
        return word.head.pos != "NOUN"
    return (
        word.is_punctuation
        or word.norm in ("ever", "actually", "indeed")
        or (word.norm, word.dep) == ("that", "mark")
    )


def explain(before: Sentence, after: Sentence, text: Sentence, hypothesis: Sentence) -> Iterator[Edit]:
    places = {word.lemma: position for position, word in enumerate(after)}
    shared = next(((at, places[word.lemma]) for at, word in enumerate(before) if word.lemma in places), None)
    if shared and len(before) + len(after) > 2:  # a word in two inflections, with other edits around it
        old, new = shared
        yield from explain(before[:old], after[:new], text, hypothesis)
        yield from explain([before[old]], [after[new]], text, hypothesis)
        yield from explain(before[old + 1 :], after[new + 1 :], text, hypothesis)
    elif len(before) == len(after) > 1 and (singles := word_by_word(before, after, text)):
        yield from singles
    elif before and after:
        is_short = max(len(before), len(after)) <= LONGEST_SUBSTITUTE
        yield Edit(
            before,
            after,
            phrase_relation(before, after, norm_at(text, before[0].index - 1)) if is_short else None,
        )
    elif before:
        yield Edit(before, after, removal(before, text))
    elif after:
        relation = removal(after, hypothesis)
        yield Edit(before, after, relation and converse(relation))


def word_by_word(before: Sentence, after: Sentence, text: Sentence) -> list[Edit]:
    """Neighbouring substitutions, as in "bans drugs" and "prohibits opium", if each has a known direction."""
    if len(before) > LONGEST_SUBSTITUTE:
        return []
    edits = [
        Edit([old], [new], phrase_relation([old], [new], norm_at(text, old.index - 1)))
        for old, new in zip(before, after, strict=True)
    ]
    return [] if any(edit.relation in ("unknown", "different") for edit in edits) else edits
