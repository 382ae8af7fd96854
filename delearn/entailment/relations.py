"""How one phrase stands to another: the lexical relations of natural logic (MacCartney and Manning 2009)."""

import re
from collections.abc import Iterable

from delearn.entailment import wordnet
from delearn.entailment.logical_form import PLACES, is_content, joined
from delearn.entailment.parsing import Sentence, Word
from delearn.entailment.quantities import numeric_value
from delearn.entailment.similarity import is_respelt, similarity
from delearn.entailment.verdict import Relation

Senses = tuple[wordnet.Synset, ...]

CONVERSE: dict[Relation, Relation] = {"more general": "more specific", "more specific": "more general"}
# Each quantifier implies those after it on its scale, given that what it counts exists.
SCALES = [
    [{"all", "every", "each", "both"}, {"most"}, {"many"}, {"several"}, {"some", "a", "an"}],
    [{"everyone", "everybody"}, {"someone", "somebody"}],
    [{"everything"}, {"something"}],
    [{"no"}, {"few"}],
    [{"always"}, {"usually"}, {"often"}, {"sometimes"}],
    [{"never"}, {"rarely", "seldom"}],
    [{"and"}, {"or"}],
]
ANYTHING = {"something", "anything", "thing", "stuff"}
ANYONE = {"someone", "somebody", "anyone", "anybody", "person", "people"}
GENUS = re.compile(
    r"(?:\(.*?\) )?(?:[\w-]+ ){0,3}?(\w+)(?: (?:in|for|that|who|which|with|used|made|having)\b|;|$)"
)
BOUNDS = {"than", "least", "most", "over"}
NATURAL_KINDS = ("animal", "plant", "produce", "sport")
# How many senses of each word to try. Common ones come first, so that a rare one cannot turn a plain
# relation round, and verbs, whose rarer senses are linked to nearly anything, stop after the third round.
SENSE_LIMITS = [(1, 1), (2, 2), (3, 3), (None, 3), (3, None)]


def converse(relation: Relation) -> Relation:
    return CONVERSE.get(relation, relation)


def compose(relations: Iterable[Relation]) -> Relation:
    distinct = set(relations) - {"equivalent"}
    if not distinct:
        return "equivalent"
    if len(distinct) == 1:
        return distinct.pop()
    return "unknown" if "unknown" in distinct else "different"


def phrase_relation(before: Sentence, after: Sentence, preceding: str) -> Relation:
    """How `after` stands to `before`, where both fill one place after the word `preceding`."""
    old, new = numeric_value(joined(before)), numeric_value(joined(after))
    if old is not None and new is not None:
        if old != new and preceding in BOUNDS:
            return "more general" if new < old else "more specific"
        return "equivalent" if old == new else "different"
    if (letters := joined(before).replace(" ", "")).isalpha() and letters == joined(after).replace(" ", ""):
        return "equivalent"
    for old_term, old_rest in terms(before):
        for new_term, new_rest in terms(after):
            relation = word_relation(old_term, new_term)
            if relation != "unknown":
                modifiers: list[Relation] = []
                modifiers += ["more general"] * any(map(is_content, old_rest))
                modifiers += ["more specific"] * any(map(is_content, new_rest))
                return compose([relation, *modifiers]) if len(modifiers) < 2 else "unknown"
    return "unknown"


def terms(phrase: Sentence) -> list[tuple[tuple[str, Word], list[Word]]]:
    """Ways to read a phrase as a lemma with its head word, and the modifiers that are left over."""
    tops = [word for word in phrase if word.head not in phrase or word.head is word]
    head = next((word for word in reversed(tops) if is_content(word)), tops[-1])
    readings = [((head.lemma, head), [word for word in phrase if word is not head])]
    whole = " ".join(word.lemma if word is head else word.norm for word in phrase)
    if len(phrase) > 1 and wordnet.senses(whole):
        readings.insert(0, ((whole, head), []))
    return readings


def word_relation(before: tuple[str, Word], after: tuple[str, Word]) -> Relation:
    (old, old_word), (new, new_word) = before, after
    if {old_word.tag, new_word.tag} & {"VBD"} and {old_word.tag, new_word.tag} & {"VBZ", "VBP"}:
        return "unknown"
    if old == new:
        return "equivalent"
    if relation := scalar_relation(old_word.norm, new_word.norm):
        return relation
    if is_indefinite_of(new, old_word):
        return "more general"
    if is_indefinite_of(old, new_word):
        return "more specific"
    if not (is_content(old_word) and is_content(new_word)):
        return "unknown"
    parts = parts_of_speech(old_word, new_word)
    if parts == "v" and new in wordnet.antonyms(old, parts):  # to divorce "entails" to marry, for WordNet
        return "different"
    upward = wordnet.HYPERNYM + wordnet.ENTAILMENT + wordnet.PART_OF * (old_word.entity in PLACES)
    for old_limit, new_limit in SENSE_LIMITS[: 3 if "v" in parts else None]:
        olds, news = senses(old, old_word, parts, old_limit), senses(new, new_word, parts, new_limit)
        if is_narrower(olds, news, upward):
            return "more general"
        if is_narrower(news, olds, upward):
            return "more specific"
        if set(olds) & set(news):
            return "equivalent"
    if parts == "n" and (old in genus(new)) != (new in genus(old)):
        return "more general" if new in genus(old) else "more specific"
    return "different" if are_alternatives(before, after, parts) else "unknown"


def genus(noun: str) -> set[str]:
    """The words that the noun's definitions open with. Cash is "money in the form of bills or coins"."""
    return {match[1] for sense in wordnet.senses(noun, "n", 2) if (match := GENUS.match(sense.gloss))}


def scalar_relation(old: str, new: str) -> Relation | None:
    for scale in SCALES:
        ranks = {word: rank for rank, words in enumerate(scale) for word in words}
        if old in ranks and new in ranks:
            if ranks[old] == ranks[new]:
                return "equivalent"
            return "more general" if ranks[old] < ranks[new] else "more specific"
    return None


def is_indefinite_of(lemma: str, word: Word) -> bool:
    if word.pos not in ("NOUN", "PROPN"):
        return False
    person = wordnet.senses("person", "n", 1)[0]
    is_person = word.entity == "PERSON" or person in wordnet.ancestors(wordnet.senses(word.lemma, "n", 1))
    return lemma in (ANYONE if is_person else ANYTHING)


def parts_of_speech(old: Word, new: Word) -> str:
    """Where to look two words up. The tagger confuses nouns and adjectives before a noun."""
    parts = {old.wordnet_part, new.wordnet_part}
    return "".join(sorted(parts | ({"n"} if "a" in parts else set())))


def senses(lemma: str, word: Word, parts: str, limit: int | None) -> Senses:
    """The lemma's senses. The lemmatiser leaves a plural alone if the tagger has not seen it before."""
    spellings = (lemma,) if " " in lemma else (lemma, word.norm, lemma.removesuffix("s"))
    found = next(filter(None, (wordnet.senses(spelling, parts, limit) for spelling in spellings)), ())
    # A sense glossed as "clothing in general" stands for the class that it is filed under.
    classes = [
        sense.related(wordnet.HYPERNYM) for sense in found if sense.gloss.rstrip("; ").endswith(" in general")
    ]
    return (*found, *(sense for parents in classes for sense in parents))


def is_narrower(kinds: Senses, classes: Senses, upward: tuple[str, ...]) -> bool:
    """Adjectives have no hypernyms, but "huge" is a satellite of "large"."""
    above = [
        sense.related(("&",) if sense.is_satellite else upward) for sense in kinds if sense not in classes
    ]
    others = tuple(sense for sense in classes if sense not in kinds)
    return wordnet.is_kind_of(tuple(sense for parents in above for sense in parents), others, upward)


def are_alternatives(before: tuple[str, Word], after: tuple[str, Word], parts: str) -> bool:
    """Opposites, two names, or two kinds of one living thing, food or the like."""
    (old, old_word), (new, new_word) = before, after
    if new in wordnet.antonyms(old, parts):
        return True
    if old_word.pos == new_word.pos == "PROPN":
        return bool(old_word.entity) and old_word.entity == new_word.entity and not is_respelt(old, new)
    olds, news = (wordnet.ancestors(senses(*term, "n", 1)) for term in (before, after))
    natural = {sense for name in NATURAL_KINDS for sense in wordnet.senses(name, "n", 2)}
    if any(above.get(kind, 2) < 2 for above in (olds, news) for kind in natural):
        return False  # "pet" and "predator", filed just under "animal", cut across the species
    return parts == "n" and bool(natural & olds.keys() & news.keys()) and similarity(new_word, old_word) < 0.5
