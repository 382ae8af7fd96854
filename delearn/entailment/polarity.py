"""Polarity marking (van Benthem 1986): the operators of a sentence, and the direction of each word."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from delearn.entailment import scope
from delearn.entailment.lexicon import Lexicon
from delearn.entailment.logical_form import is_superlative
from delearn.entailment.parsing import SUBJECTS, Sentence, Word, indices, norm_at, spell
from delearn.entailment.verdict import Operator, Polarity

NEGATIVE_ADVERBS = {"not", "never", "nor", "nowhere"}
NEGATIVE_QUANTIFIERS = {"no", "none", "nobody", "nothing", "noone", "neither", "few"}
UNIVERSALS = {"every", "each", "all", "everyone", "everybody", "everything", "everywhere"}
FREE_CHOICE = {"any", "anyone", "anybody", "anything"}
SUBORDINATORS = {"if", "whenever", "wherever", "whoever", "whatever", "whichever", "without"}
UPPER_BOUNDS = {("at", "most"), ("less", "than"), ("fewer", "than")}
EXACT = {"exactly", "precisely", "only", "just"}
# A lexicon learned from a corpus holds many of these, and must not count them a second time.
GRAMMAR = NEGATIVE_ADVERBS | NEGATIVE_QUANTIFIERS | UNIVERSALS | FREE_CHOICE | SUBORDINATORS
GRAMMAR |= {"only", "too", "most", "both", "unless", "when", "before", "than", "less", "fewer", "ever"}

# An operator's words, its effect and its scope.
Effect = tuple[list[Word], Polarity, list[Word]]


def find_operators(
    sentence: Sentence, side: Literal["text", "hypothesis"], lexicon: Lexicon
) -> list[Operator]:
    operators: list[Operator] = []
    for word in sentence:
        if any(word.index in operator.tokens for operator in operators):
            continue
        for words, effect, reach in grammatical_effects(word, sentence):
            reach = [other for other in reach if other not in words]
            operators.append(
                Operator(spell(words).lower(), None, effect, side, indices(words), indices(reach))
            )
        if (match := lexicon.match(sentence, word)) and not is_grammar(match[1]):
            entry, words = match
            reach = scope.complements(words, sentence)
            operators.append(Operator(entry, lexicon.name, "down", side, indices(words), indices(reach)))
    operators = [widened(operator, operators) for operator in operators if operator.scope]
    return operators + list(free_choices(sentence, side, operators))


def widened(operator: Operator, operators: list[Operator]) -> Operator:
    """An operator governs what those under it govern: in "smoking is not banned", "not" reaches "smoking"."""
    under = [other for other in operators if other.lexicon and other.tokens[0] in operator.scope]
    reach = set(operator.scope).union(*(other.scope for other in under))
    return replace(operator, scope=tuple(sorted(reach - set(operator.tokens))))


def is_grammar(words: list[Word]) -> bool:
    return any(word.norm in GRAMMAR for word in words)


def grammatical_effects(word: Word, sentence: Sentence) -> Iterator[Effect]:
    before, after = norm_at(sentence, word.index - 1), norm_at(sentence, word.index + 1)
    if "-" in (before, after) and not (word.space_after and sentence[word.index - 1].space_after):
        return  # part of a compound: "no-fly", "all-star"
    if word.norm in NEGATIVE_ADVERBS or (word.norm, after) == ("no", "longer"):
        if is_negation(word, sentence):
            yield [word], "down", scope.negated(word, sentence)
    elif (word.norm, after) in UPPER_BOUNDS:
        yield list(sentence[word.index :][:2]), "down", scope.quantified(sentence[word.index + 1], sentence)
    elif word.norm in NEGATIVE_QUANTIFIERS:
        if after != "," and not (word.norm == "few" and is_determined(word, sentence)):
            yield [word], "down", scope.quantified(word, sentence)
    elif word.norm in UNIVERSALS:
        if before != "at" and after != "other" and (word.index == 0 or word.dep not in ("advmod", "appos")):
            # "Almost all" leaves room for exceptions, and a subset may hold nothing else.
            yield (
                [word],
                "neither" if before in ("almost", "nearly") else "down",
                scope.restrictor(word, sentence),
            )
    elif word.norm in SUBORDINATORS or is_general_condition(word):
        yield [word], "down", scope.subordinate(word, sentence)
    elif word.norm in EXACT and after and sentence[word.index + 1].pos == "NUM":
        yield [word], "neither", scope.quantified(sentence[word.index + 1], sentence)
    elif word.norm == "only" and scope.noun_of(word).dep in SUBJECTS:
        focus = scope.restrictor(word, sentence)
        yield [word], "neither", focus
        if word.dep != "amod":  # downward given its presupposition (von Fintel 1999)
            yield [word], "down", [other for other in scope.quantified(word, sentence) if other not in focus]
    elif word.norm == "too" and word.head.index == word.index + 1:
        rest = scope.rest_of(scope.clause_of(word), word.head, sentence)
        infinitive = next((other.index for other in rest if other.norm == "to"), len(sentence))
        yield [word], "down", [other for other in rest if other.index > infinitive]
    elif is_proportional(word, before) or is_ranking(word):
        yield [word], "neither", scope.restrictor(word, sentence)


def is_negation(word: Word, sentence: Sentence) -> bool:
    if word.norm == "nor":  # after "neither" or "not" it only continues their scope
        return word.index == 0 or bool(
            word.head.dependents("conj") and scope.stands_apart(word.head.dependents("conj")[0])
        )
    return norm_at(sentence, word.index + 1) != "only"


def is_determined(few: Word, sentence: Sentence) -> bool:
    """ "A few" and "the last few" count upwards."""
    return any(word.index < few.index for word in few.head.dependents("det", "poss")) or norm_at(
        sentence, few.index - 1
    ) in ("a", "the")


def is_general_condition(word: Word) -> bool:
    """ "When" in the present tense means "whenever"; in the past it names one occasion."""
    verbs = [word.head, *word.head.dependents("aux", "auxpass")]
    return (
        word.norm == "when" and word.head.dep == "advcl" and any(verb.tag in ("VBZ", "VBP") for verb in verbs)
    )


def is_proportional(word: Word, before: str) -> bool:
    if word.norm in ("half", "majority", "percent", "%"):
        return any(child.norm == "of" for child in word.children)
    return word.norm in ("most", "both") and word.dep not in ("advmod", "preconj", "appos") and before != "at"


def is_ranking(word: Word) -> bool:
    """The largest media company need not be the largest company. So too with the first and the second."""
    return word.dep == "amod" and (is_superlative(word) or word.norm in ("first", "second", "third"))


def free_choices(
    sentence: Sentence, side: Literal["text", "hypothesis"], operators: list[Operator]
) -> Iterator[Operator]:
    """With no operator over it, "any" in a subject or under a modal means "every"."""
    for word in sentence:
        if word.norm in FREE_CHOICE and not any(word.index in operator.scope for operator in operators):
            is_subject = scope.noun_of(word).dep in SUBJECTS
            if is_subject or any(aux.tag == "MD" for aux in scope.clause_of(word).dependents("aux")):
                yield Operator(
                    word.norm, None, "down", side, (word.index,), indices(scope.restrictor(word, sentence))
                )


def is_negative(operator: Operator) -> bool:
    """Whether the operator reverses what its clause asserts, and does not merely restrict it."""
    return operator.effect == "down" and operator.word not in UNIVERSALS | FREE_CHOICE | {
        "only",
        "too",
        "when",
    }


def governing(operators: Iterable[Operator], index: int) -> tuple[Operator, ...]:
    return tuple(operator for operator in operators if index in operator.scope)


def combined(operators: Iterable[Operator]) -> Polarity:
    """Two downward operators cancel, and a non-monotone one blocks all."""
    effects = [operator.effect for operator in operators]
    if "neither" in effects:
        return "neither"
    return "down" if effects.count("down") % 2 else "up"
