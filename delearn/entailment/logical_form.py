"""Logical forms (Vanderwende, Menezes and Snow 2006, section 2), read off a dependency parse."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from delearn.entailment import wordnet
from delearn.entailment.parsing import NOUNS, VERBS, Sentence, Word
from delearn.entailment.quantities import numeric_value

CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
STOP_WORDS = {
    *("be", "have", "do", "also", "so", "very", "just", "there", "here", "then", "now", "as", "not"),
    *("such", "other", "how", "when", "where", "why", "mr", "mr.", "mrs.", "ms.", "dr.", "more", "most"),
}
QUANTITIES = ("CARDINAL", "ORDINAL", "MONEY", "PERCENT", "QUANTITY")
TIMES = ("DATE", "TIME")
PLACES = ("GPE", "LOC", "FAC")
NEGATIONS = ("not", "never", "no", "neither", "nobody", "nothing", "none")
MODALS = ("can", "could", "may", "might", "must", "should", "would", "ought")
# Verbs that do not assert their complement.
UNREAL = {
    *("assume", "attempt", "consider", "deny", "doubt", "expect", "fail", "fear", "hope", "imagine"),
    *("intend", "plan", "pretend", "prevent", "propose", "refuse", "seek", "suppose", "threaten", "try"),
    *("urge", "want", "wish"),
}
RELATIVE_PRONOUNS = ("who", "whom", "which", "that")
LONGEST_COLLOCATION = 4


@dataclass(frozen=True, eq=False)
class Unit:
    """One word, or several that mean one thing: a name, a number, a compound, a verb and its particle."""

    words: tuple[Word, ...]
    lemma: str
    value: float | None = None

    @property
    def head(self) -> Word:
        if len(self.words) == 1:
            return self.words[0]
        inside = set(self.words)
        return next(word for word in reversed(self.words) if word.head is word or word.head not in inside)


class LogicalForm:
    def __init__(self, words: Sentence) -> None:
        self.words = words
        self.content = [word for word in words if is_content(word)]
        self.vocabulary = {(word.norm, word.lemma, word.pos): word for word in self.content}.values()
        self.entities = entities(words)
        names = [entity for entity in self.entities if len(entity.words) > 1]
        self.units = [*names, *numbers(words), *collocations(words), *phrasal_verbs(words)]
        self.units += [Unit((word,), word.lemma) for word in self.content]

    @cached_property
    def is_a_pairs(self) -> list[tuple[Word, Word, str]]:
        return is_a_pairs(self.words)

    def aliases(self, noun: Word) -> set[Word]:
        """The words that name the noun or say what it is, directly or at one remove."""
        found = same_referent(noun)
        for _ in range(2):
            linked = [pair for *pair, _ in self.is_a_pairs if found.intersection(pair)]
            found = found.union(*(same_referent(word) for pair in linked for word in pair))
        return found


def is_content(word: Word) -> bool:
    return word.pos in CONTENT and word.lemma not in STOP_WORDS and not word.is_punctuation


def joined(words: Sentence) -> str:
    return " ".join(word.norm for word in words if not word.is_punctuation)


def entities(words: Sentence) -> list[Unit]:
    """Proper nouns, quantities and times."""
    spans: list[list[Word]] = []
    for word in words:
        if word.entity and not word.starts_entity:
            spans[-1].append(word)
        elif word.entity or word.pos in ("PROPN", "NUM"):
            spans.append([word])
    trimmed = [span[1:] if span[0].pos == "DET" else span for span in spans]
    return [Unit(tuple(span), joined(span)) for span in trimmed if any(map(is_content, span))]


def numbers(words: Sentence) -> list[Unit]:
    units: list[Unit] = []
    numerals = [word for word in words if numeric_value(word.norm) is not None]
    for word in numerals:
        if units and word.index - units[-1].words[-1].index == 1 + (words[word.index - 1].text == "-"):
            longer = (*units[-1].words, word)
            if (value := numeric_value(joined(longer))) is not None:
                units[-1] = Unit(longer, joined(longer), value)
                continue
        units.append(Unit((word,), word.norm, numeric_value(word.norm)))
    return units


def collocations(words: Sentence) -> list[Unit]:
    """Runs of words that WordNet lists as a noun, and runs of proper nouns."""
    units = []
    for last in words:
        if last.pos in ("NOUN", "PROPN"):
            for start in range(max(0, last.index - LONGEST_COLLOCATION + 1), last.index):
                lemma = f"{joined(words[start : last.index])} {last.lemma}"
                if is_content(words[start]) and wordnet.senses(lemma, "n"):
                    units.append(Unit(tuple(words[start : last.index + 1]), lemma))
    for is_proper, group in groupby(words, lambda word: word.pos == "PROPN"):
        if is_proper and len(run := tuple(group)) > 1:
            units.append(Unit(run, joined(run)))
    return units


def phrasal_verbs(words: Sentence) -> list[Unit]:
    return [Unit((word.head, word), f"{word.head.lemma} {word.norm}") for word in words if word.dep == "prt"]


def is_negated(word: Word) -> bool:
    """Negated itself, through its copula, or through a negative subject or object."""
    holders = [word, word.head] if word.dep in ("acomp", "attr") else [word]
    if word.pos in VERBS:
        holders += word.dependents("nsubj", "nsubjpass", "dobj")
    return any(
        child.norm in NEGATIONS and not is_not_only(child)
        for holder in holders
        for child in holder.dependents("neg", "det", "nsubj", "nsubjpass", "dobj")
    )


def is_not_only(word: Word) -> bool:
    return any(
        other.index == word.index + 1 and other.norm in ("only", "just") for other in word.head.subtree()
    )


def modals(word: Word) -> list[Word]:
    verb = word.head if word.dep in ("acomp", "attr") else word
    return [child for child in verb.dependents("aux") if child.norm in MODALS]


def is_superlative(word: Word) -> bool:
    if word.norm in ("most", "least"):
        return False
    degrees = [child.norm for child in word.dependents("advmod")]
    return word.tag == "JJS" or (word.pos == "ADJ" and ("most" in degrees or "least" in degrees))


def prepositional_objects(word: Word, *prepositions: str) -> list[Word]:
    return [
        noun
        for preposition in word.dependents("prep", "agent", "dative")
        if preposition.norm in prepositions
        for noun in preposition.dependents("pobj")
    ]


def arguments(verb: Word, role: str) -> list[Word]:
    """The verb's deep subjects, objects, indirect objects or locations, with passives undone."""
    if role == "location":
        return [
            noun for noun in prepositional_objects(verb, "in", "at", "on", "near") if noun.entity in PLACES
        ]
    if role == "indirect object":
        bare = [noun for noun in verb.dependents("dative") if noun.pos in NOUNS]
        return bare + prepositional_objects(verb, "to")
    passive = is_passive(verb)
    if role == "subject":
        found = prepositional_objects(verb, "by") if passive else surface_subjects(verb)
    else:
        found = verb.dependents("dobj") + (surface_subjects(verb) if passive else [])
    return [verb.head if verb.dep == "relcl" and noun.norm in RELATIVE_PRONOUNS else noun for noun in found]


def is_passive(verb: Word) -> bool:
    if verb.dependents("auxpass", "nsubjpass", "agent"):
        return True
    if verb.tag != "VBN" or verb.dependents("aux", "nsubj", "dobj"):
        return False
    return verb.dep != "conj" or is_passive(verb.head)


def surface_subjects(verb: Word) -> list[Word]:
    """The verb's own subject, or else the one that it shares or the noun that it modifies."""
    for clause in verb.lineage():
        if own := clause.dependents("nsubj", "nsubjpass"):
            relative = clause.dep == "relcl"
            return [clause.head if relative and noun.norm in RELATIVE_PRONOUNS else noun for noun in own]
        if clause.dep in ("acl", "relcl", "amod"):
            return [clause.head]
        if clause.dep not in ("conj", "xcomp", "advcl", "pcomp", "prep"):
            break
    return []


def same_referent(noun: Word) -> set[Word]:
    """The noun with the words that name the same thing or stand beside it in a list."""
    binding = ("appos", "conj", "compound", "nmod", "amod", "nummod")
    top = next(word for word in noun.lineage() if word.dep not in binding or word.head.pos not in NOUNS)
    words = [top]
    for word in words:
        words += word.dependents(*binding)
    return set(words)


def is_a_pairs(words: Sentence) -> list[tuple[Word, Word, str]]:
    """Pairs of nouns of which one is said to be the other, with the pattern that says so."""
    pairs = []
    for word in words:
        if word.dep == "appos":
            pairs.append((word.head, word, "apposition"))
        elif word.dep in ("attr", "oprd"):
            holders = arguments(word.head, "object" if word.dep == "oprd" else "subject")
            pairs += [(holder, word, "be") for holder in holders]
        elif word.dep == "pobj" and word.head.norm in ("as", "including", "like"):
            owner = word.head.head
            holders = (
                arguments(owner, "subject") + arguments(owner, "object") if owner.pos in VERBS else [owner]
            )
            pairs += [(holder, word, "as") for holder in holders]
        elif word.dep == "dobj" and word.head.lemma == "include":
            pairs += [(word, holder, "include") for holder in arguments(word.head, "subject")]
        elif (
            word.dep == "pobj"
            and word.head.norm == "of"
            and ((word.pos == "PROPN" and word.head.head.pos == "NOUN") or word.head.head.norm == "one")
        ):
            pairs.append((word, word.head.head, "of"))
        elif word.dep == "poss" and word.pos == "PROPN":
            pairs.append((word, word.head, "possessive"))
    return [(one, other, pattern) for one, other, pattern in pairs if one.pos in NOUNS and other.pos in NOUNS]
