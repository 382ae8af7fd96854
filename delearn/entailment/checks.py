"""The twelve checks for false entailment (Vanderwende, Menezes and Snow 2006, section 4 and Table 2)."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product

from delearn.entailment import logical_form as lf
from delearn.entailment import wordnet
from delearn.entailment.alignment import Alignment
from delearn.entailment.parsing import NOUNS, Word, indices
from delearn.entailment.verdict import CheckName, Mismatch

# The part of the check that fired, the text's words and the hypothesis's.
Findings = Iterator[tuple[str, Iterable[Word], Iterable[Word]]]

OPPOSITE_PREPOSITIONS = [{"before", "after"}, {"to", "from"}, {"over", "under"}]
# A name this similar to one in the text, as Germany is to Berlin, is not missing from it.
ACCOUNTED_FOR = 0.6
CONDITIONS = ("if", "unless", "whether")
CLAUSES = ("xcomp", "ccomp", "acl", "pcomp")


def unaligned_entity(alignment: Alignment) -> Findings:
    for entity in alignment.hypothesis.entities:
        words = [word for word in entity.words if word in alignment.scores and is_name_or_number(word)]
        missing = [word for word in words if alignment.scores[word] < ACCOUNTED_FOR]
        if missing and (missing == words or any(word.pos == "NUM" for word in missing)):
            kind = entity.head.entity
            yield (
                "quantity" if kind in lf.QUANTITIES else "time" if kind in lf.TIMES else "name",
                [],
                entity.words,
            )


def is_name_or_number(word: Word) -> bool:
    return word.norm != "one" and (word.pos in ("NUM", "PROPN") or word.text[0].isupper())


def negation(alignment: Alignment) -> Findings:
    for h, t in alignment.hard.items():
        if all(lf.is_negated(h) != lf.is_negated(other) for other in alignment.candidates[h]):
            yield "text" if lf.is_negated(t) else "hypothesis", [t], [h]


def modal(alignment: Alignment) -> Findings:
    for h, t in alignment.hard.items():
        if all(map(lf.modals, alignment.candidates[h])) and not lf.modals(h):
            yield "modal", [*lf.modals(t), t], [h]


def antonym(alignment: Alignment) -> Findings:
    verbs = [
        [word for word in form.content if word.pos == "VERB"]
        for form in (alignment.hypothesis, alignment.text)
    ]
    for h, t in product(*verbs):
        if h not in alignment.hard and are_antonyms(h.lemma, t.lemma):
            for role in ("subject", "object"):
                if any(is_among(alignment, noun, lf.arguments(t, role)) for noun in lf.arguments(h, role)):
                    yield role, [t], [h]


def are_antonyms(one: str, other: str) -> bool:
    return one in wordnet.antonyms(other, "v") or other in wordnet.antonyms(one, "v")


def partners(alignment: Alignment, noun: Word) -> set[Word]:
    """The words of the text that the hypothesis's noun, or the rest of its name, may be aligned to."""
    name = [noun, *(word for word in noun.dependents("compound") if noun.pos == "PROPN")]
    return {other for word in name for other in alignment.candidates.get(word, [])}


def is_among(alignment: Alignment, noun: Word, phrases: list[Word]) -> bool:
    """Whether the hypothesis's noun, under any of its names, is aligned into one of the text's phrases."""
    found = {other for name in lf.same_referent(noun) for other in partners(alignment, name)}
    return any(found & {*without_agents(phrase), *lf.same_referent(phrase)} for phrase in phrases)


def without_agents(phrase: Word) -> set[Word]:
    """To kill "a conference called by Malval" is not to kill Malval."""
    words = phrase.subtree()
    return set(words).difference(*(word.subtree() for word in words if word.dep == "agent"))


def prepositional_antonym(alignment: Alignment) -> Findings:
    for h, t in alignment.hard.items():
        sought, given = preposition(h), [preposition(other) for other in alignment.candidates[h]]
        if sought and all(other and {sought.norm, other.norm} in OPPOSITE_PREPOSITIONS for other in given):
            governing = preposition(t)
            if governing and alignment.hard.get(sought.head) is governing.head:
                yield "preposition", [governing, t], [sought, h]


def preposition(noun: Word) -> Word | None:
    return noun.head if noun.dep == "pobj" else None


def argument(roles: tuple[str, ...], alignment: Alignment) -> Findings:
    for (h, t), role in product(alignment.hard.items(), roles):
        if h.pos == t.pos == "VERB":
            given = [noun for verb in alignment.candidates[h] for noun in lf.arguments(verb, role)]
            # A pronoun may stand for anything, and an argument left unsaid may be said elsewhere.
            if given and not any(noun.pos == "PRON" for noun in given):
                given += [alias for noun in given for alias in alignment.text.aliases(noun)]
                for noun in lf.arguments(h, role):
                    if noun in alignment.hard and not is_among(alignment, noun, given):
                        yield role, [t, alignment.hard[noun]], [h, noun]


def superlative(alignment: Alignment) -> Findings:
    for h in filter(lf.is_superlative, alignment.hypothesis.content):
        t = alignment.hard.get(h)
        if t is None or not lf.is_superlative(t):
            yield "unaligned", [], [h]
        elif h.dep == t.dep == "amod":
            aligned = {other for word in h.head.subtree() for other in alignment.candidates.get(word, [])}
            narrowing = [word for word in t.head.subtree() if t.index < word.index <= t.head.index]
            narrowing += t.head.dependents("conj")
            if not is_among(alignment, h.head, [t.head]):
                yield "noun", [t, t.head], [h, h.head]
            elif extra := [word for word in narrowing if lf.is_content(word) and word not in aligned]:
                yield "modifier", [t, *extra], [h]


def conditions(word: Word) -> list[Word]:
    return [mark for mark in word.dependents("mark") if mark.norm in CONDITIONS]


def unreal_markers(word: Word) -> list[Word]:
    """The words that keep the clause headed by this word from being asserted."""
    governor = word.head.head if word.dep == "pcomp" else word.head
    return conditions(word) + ([governor] if word.dep in CLAUSES and governor.lemma in lf.UNREAL else [])


def counterfactual(alignment: Alignment) -> Findings:
    if not any(map(unreal_markers, alignment.hypothesis.words)):
        for h, t in alignment.hard.items():
            if h.pos == "VERB" and all(map(unreal_markers, alignment.candidates[h])):
                yield "if" if conditions(t) else "verb", [*unreal_markers(t), t], [h]


def conditional(alignment: Alignment) -> Findings:
    """A path between two aligned words crosses from a condition to its consequence, in the text alone."""
    if not any(map(conditions, alignment.hypothesis.words)):
        for clause in filter(conditions, alignment.text.words):
            inside, around = set(clause.subtree()), set(clause.head.subtree())
            within = [h for h, others in alignment.candidates.items() if inside.issuperset(others)]
            beyond = [h for h, others in alignment.candidates.items() if (around - inside).issuperset(others)]
            if clause.dep == "advcl" and within and beyond:
                ends = [within[0], beyond[0]]
                yield "condition", [*conditions(clause), *(alignment.hard[h] for h in ends)], ends


def is_a(alignment: Alignment) -> Findings:
    for one, other, pattern in alignment.hypothesis.is_a_pairs:
        if pattern in ("be", "apposition") and one in alignment.hard and other in alignment.hard:
            first, second = (partners(alignment, noun) for noun in (one, other))
            names = {alias for word in first for alias in alignment.text.aliases(word)}
            kinds = {alias for word in second for alias in alignment.text.aliases(word)}
            ends = [alignment.hard[one], alignment.hard[other]]
            if (
                all(word.pos in NOUNS and word.entity not in lf.QUANTITIES for word in ends)
                and not names & second
                and not any(word.pos == "PRON" for word in kinds)
            ):
                yield pattern, ends, [one, other]


CHECKS: dict[CheckName, Callable[[Alignment], Findings]] = {
    "unaligned entity": unaligned_entity,
    "negation": negation,
    "modal": modal,
    "antonym": antonym,
    "prepositional antonym": prepositional_antonym,
    "verb-subject": partial(argument, ("subject",)),
    "verb-object": partial(argument, ("object", "indirect object")),
    "verb-location": partial(argument, ("location",)),
    "superlative": superlative,
    "counter-factual": counterfactual,
    "conditional": conditional,
    "is-a": is_a,
}


def find_mismatches(alignment: Alignment) -> tuple[Mismatch, ...]:
    return tuple(
        Mismatch(name, part, indices(text), indices(hypothesis))
        for name, check in CHECKS.items()
        for part, text, hypothesis in check(alignment)
    )
