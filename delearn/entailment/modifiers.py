"""What dropping some words does to the meaning of the phrase that they stood in."""

from delearn.entailment import wordnet
from delearn.entailment.logical_form import MODALS, PLACES, TIMES, UNREAL
from delearn.entailment.parsing import VERBS, Sentence, Word
from delearn.entailment.verdict import Relation

# A fake gun is not a gun, though it is a fake (Kamp and Partee 1995).
PRIVATIVE = {"counterfeit", "fake", "imitation", "model", "replica", "toy"}
NOT_RESTRICTIVE = PRIVATIVE | {
    *("according", "alleged", "allegedly", "almost", "anti", "apparent", "apparently", "artificial"),
    *("deputy", "ex", "false", "fictional", "fictitious", "former", "formerly", "if", "imaginary"),
    *("likely", "maybe", "mock", "nearly", "non", "perhaps", "possible", "possibly", "potential"),
    *("potentially", "presumably", "probably", "pseudo", "purported", "reportedly", "supposed"),
    *("respectively", "supposedly", "suspected", "unless", "vice", "whether"),
}
MEASURES = (
    "indefinite quantity",
    "definite quantity",
    "container",
    "kind",
    "piece",
    "collection",
    "animal group",
)
LONGEST_HEDGE = 3
LONGEST_PLAIN_CONJUNCT = 7


def removal(words: Sentence, sentence: Sentence) -> Relation | None:
    """Dropping a modifier or a conjunct generalises, and dropping a disjunct specialises.

    None means that the rest would not keep its structure.
    """
    outermost = [word for word in words if word.head not in words or word.head is word]
    if any(word.norm in NOT_RESTRICTIVE for top in outermost for word in (top, *top.dependents("mark"))):
        return "unknown"
    if len(words) <= LONGEST_HEDGE and any(alters_the_claim(word, words) for word in words):
        return "different"
    if is_redundant(words, sentence):
        return "equivalent"
    edges = (words[0].norm, words[-1].norm)
    # The parser is poor at coordination, so a short conjunct is taken at face value.
    is_conjunct = ("and" in edges or "or" in edges) and len(words) <= LONGEST_PLAIN_CONJUNCT
    if not is_conjunct and not all(is_detachable(word, words, sentence) for word in words):
        return None
    if "or" in edges:
        return "more specific"
    return "more general" if is_conjunct or keeps_its_kind(words, sentence) else "unknown"


def is_redundant(dropped: Sentence, sentence: Sentence) -> bool:
    """The Atlantic Ocean is the Atlantic, and bone marrow is marrow."""
    word = dropped[0]
    for kept in (word.head, *word.children):
        if len(dropped) == 1 and abs(kept.index - word.index) == 1 and kept.pos in ("NOUN", "PROPN"):
            first, last = sentence[min(kept.index, word.index) :][:2]
            if set(wordnet.senses(f"{first.norm} {last.lemma}", "n")) & set(
                wordnet.senses(kept.lemma, "n", 1)
            ):
                return True
    return False


def alters_the_claim(word: Word, dropped: Sentence) -> bool:
    """ "May win" and "wants to win" are not "wins", and "three million" is not "three"."""
    kept = {child.dep for child in word.children if child not in dropped}
    if word.pos == "NUM":
        return "compound" in kept or (
            word.dep == "compound" and word.head.pos == "NUM" and word.head not in dropped
        )
    return (word.norm in MODALS and word.tag == "MD" and word.head not in dropped) or (
        word.lemma in UNREAL and "xcomp" in kept
    )


def is_detachable(word: Word, dropped: Sentence, sentence: Sentence) -> bool:
    if word.head not in dropped:
        alters_number = word.head.pos == "NUM" and word.dep in (
            "compound",
            "quantmod",
            "advmod",
            "amod",
            "nmod",
        )
        if alters_number and word.norm not in ("at", "least", "more", "than", "over"):
            return False
        if word.dep in ("aux", "auxpass", "prt") or (
            word.entity == "ORDINAL" and is_before_superlative(word, sentence)
        ):
            return False
    orphans = [child for child in word.children if child not in dropped and child.dep not in ("punct", "det")]
    roles = {orphan.dep for orphan in orphans}
    if "conj" in roles and "cc" not in roles:
        return True  # the next conjunct takes its place
    if any(orphan.pos in VERBS and orphan.dep in ("acl", "ccomp", "pcomp", "xcomp") for orphan in orphans):
        return False
    if word.pos in VERBS and word.dep not in ("amod", "compound"):
        # The parser often makes a participle the head of the noun that it modifies.
        return not orphans or (
            word.tag in ("VBG", "VBN") and len(dropped) <= 2 and not {"nsubj", "dobj"} <= roles
        )
    if "pobj" in roles:  # "a glass of milk" is milk, but "the father of Tom" is not Tom
        return word.norm == "of" and is_measure(word.head)
    return not (dropped[0].tag == "POS" and word is dropped[0])


def is_before_superlative(word: Word, sentence: Sentence) -> bool:
    return any(other.tag in ("JJS", "RBS") for other in sentence[word.index + 1 :][:2])


def is_measure(noun: Word) -> bool:
    kinds = tuple(sense for name in MEASURES for sense in wordnet.senses(name, "n", 2))
    return noun.pos not in ("NOUN", "PROPN") or wordnet.is_kind_of(wordnet.senses(noun.lemma, "n", 3), kinds)


def keeps_its_kind(dropped: Sentence, sentence: Sentence) -> bool:
    """A hot dog is not a dog, and nor is dog food; but tuna fish is tuna, and Monday evening is on Monday."""
    first, last = dropped[0], dropped[-1]
    if last.head.index == last.index + 1 and last.head.pos in ("NOUN", "PROPN"):
        compound = wordnet.senses(f"{last.norm} {last.head.lemma}", "n")
        if compound and is_unlike(compound, last.head):
            return False
    for kept in first.dependents("compound"):
        if kept not in dropped and kept.norm not in PRIVATIVE and kept.entity not in (*PLACES, *TIMES):
            return wordnet.is_kind_of(wordnet.senses(kept.lemma, "n", 3), wordnet.senses(first.lemma, "n"))
    return True


def is_unlike(compound: tuple[wordnet.Synset, ...], head: Word) -> bool:
    """Whether WordNet files a compound far from its head word, and defines it without that word."""
    own, heads = wordnet.ancestors(compound), wordnet.senses(head.lemma, "n", 4)
    if head.pos == "PROPN":
        return not own.keys() & heads and not wordnet.ancestors(compound, wordnet.PART_OF).keys() & heads
    return not own.keys() & heads and not any(head.lemma in sense.gloss for sense in own if own[sense] <= 1)
