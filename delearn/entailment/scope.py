"""How far an operator reaches. The parse bounds the clause, and word order, which is surer, does the rest."""

from itertools import takewhile

from delearn.entailment import wordnet
from delearn.entailment.logical_form import prepositional_objects
from delearn.entailment.parsing import NOUNS, SUBJECTS, VERBS, Sentence, Word

SUBORDINATORS = {"because", "although", "though", "while", "whereas", "so", "if", "unless", "since"}
NOUN_MODIFIERS = ("det", "predet", "amod", "compound", "nummod", "nmod", "poss", "quantmod", "advmod", "neg")
HEADLESS = ("acomp", "attr", "oprd", "compound", "nmod", "amod", "aux", "advmod", "npadvmod")
COUNTING = ("many", "most", "several", "few", "much", "certain", "various", "numerous", "other")
FINITE = ("VBD", "VBZ", "VBP", "MD")


def is_clause(word: Word) -> bool:
    if word.head is word or (word.dependents(*SUBJECTS) and word.dep != "compound"):
        return True
    return word.pos in VERBS and word.dep not in ("aux", "auxpass", "amod", "compound", "prep")


def is_finite(verb: Word) -> bool:
    return any(word.tag in FINITE for word in (verb, *verb.dependents("aux", "auxpass")))


def clause_of(word: Word) -> Word:
    """The head of the smallest clause that holds the word."""
    return next(filter(is_clause, word.head.lineage()))


def stands_apart(word: Word) -> bool:
    """Whether the word heads a clause that is asserted on its own, beside the one that it hangs on."""
    if word.dep == "advcl":
        return any(mark.norm in SUBORDINATORS for mark in word.dependents("mark", "advmod"))
    return word.dep == "parataxis" or (word.dep == "conj" and bool(word.dependents(*SUBJECTS)))


def rest_of(top: Word, start: Word, sentence: Sentence) -> list[Word]:
    """The words after `start` in the phrase or clause headed by `top`."""
    above = set(start.lineage())
    inside = set(top.subtree())
    for word in top.subtree()[1:]:
        if word.head.pos in VERBS and word not in above and stands_apart(word):
            inside -= set(word.subtree())
    words = [word for word in sentence[start.index + 1 :] if word in inside]
    # What follows is excepted or contrasted: "nothing but water", "not a Dane but a Swede".
    return list(takewhile(lambda word: word.norm not in ("but", "except", ";"), words))


def negated(word: Word, sentence: Sentence) -> list[Word]:
    """The scope of "not" and of adverbs like it: the rest of the clause."""
    clause = clause_of(word)
    words = rest_of(clause, word, sentence)
    if any(aux.index < word.index for aux in clause.dependents("aux", "auxpass")):
        # In "did not come and left early" the second verb has a tense of its own, so it escapes.
        escaped = {w for verb in clause.dependents("conj") if is_finite(verb) for w in verb.subtree()}
        words = [word for word in words if word not in escaped]
    # "Drug use was not observed" denies any use, as "did not observe drug use" does.
    return words + [w for noun in clause.dependents("nsubjpass") if is_generic(noun) for w in noun.subtree()]


def is_generic(noun: Word) -> bool:
    """A bare noun, or one such as "the use of opium" that a bare noun completes."""
    if noun.pos not in ("NOUN", "VERB") or noun.dependents("poss", "nummod", "predet"):
        return False
    articles = [word.norm for word in noun.dependents("det")]
    if articles == ["the"]:
        return noun.tag == "NN" and any(map(is_generic, prepositional_objects(noun, "of")))
    return not articles and not any(word.norm in COUNTING for word in noun.dependents("amod"))


def noun_of(determiner: Word) -> Word:
    """The head of the noun phrase that the word opens."""
    return next(
        word for word in determiner.lineage() if word.dep not in NOUN_MODIFIERS or word.head.pos in VERBS
    )


def restrictor(determiner: Word, sentence: Sentence) -> list[Word]:
    """A determiner's first argument: the rest of its noun phrase."""
    noun = noun_of(determiner)
    beside = {
        word
        for other in noun.dependents("conj", "appos")
        if other.dependents("det")
        for word in other.subtree()
    }
    words = [word for word in rest_of(noun, determiner, sentence) if word not in beside]
    if determiner.tag in ("DT", "PDT") and not any(word.pos in NOUNS for word in words):
        words += up_to_noun(determiner, sentence)
    return with_adjacent_phrases(words, sentence) if noun.dep in (*SUBJECTS, "npadvmod") else words


def up_to_noun(start: Word, sentence: Sentence) -> list[Word]:
    words = []
    for word in takewhile(
        lambda word: word.tag not in ("VBZ", "VBP", "MD") and word.pos != "AUX", sentence[start.index + 1 :]
    ):
        words.append(word)
        if word.pos in NOUNS:
            return words
    return []


def with_adjacent_phrases(words: list[Word], sentence: Sentence) -> list[Word]:
    """Add the prepositional phrases that come next, which the parser tends to hang on the verb."""
    for word in sentence:
        if words and word.dep == "prep" and word.index == words[-1].index + 1:
            words = words + sorted(word.subtree(), key=lambda word: word.index)
    return words


def quantified(determiner: Word, sentence: Sentence) -> list[Word]:
    """Both of a determiner's arguments: its noun phrase, and what the clause says of it."""
    noun, clause = noun_of(determiner), clause_of(determiner)
    preposition = noun.head if noun.dep == "pobj" else None
    if preposition and (preposition.norm == "with" or preposition.head.dep in SUBJECTS):
        return restrictor(determiner, sentence)
    verb = [clause] if clause.index < determiner.index else []
    return verb + rest_of(clause, determiner, sentence)


def subordinate(mark: Word, sentence: Sentence) -> list[Word]:
    """The clause or phrase that a conjunction or preposition opens."""
    if mark.dependents("pobj", "pcomp"):
        return with_adjacent_phrases(rest_of(mark, mark, sentence), sentence)
    clause = clause_of(mark)
    words = rest_of(clause, mark, sentence)
    to_comma = list(takewhile(lambda word: word.text != ",", sentence[mark.index + 1 :]))
    if mark.index == 0 and len(to_comma) < len(sentence) - 1:  # an opening clause runs at least to its comma
        return to_comma if clause.head is clause else [*to_comma, *words]
    return words


def complements(phrase: list[Word], sentence: Sentence) -> list[Word]:
    """The scope of an open-class operator, by its part of speech."""
    first = phrase[0]
    head = next((word for word in phrase if word.pos in ("VERB", "ADJ", "NOUN")), first)
    if head.pos == "ADV":
        return negated(head, sentence)
    if head.pos in ("ADP", "SCONJ"):
        return subordinate(phrase[-1], sentence)
    if head.dep == "amod" and head.tag not in ("VBZ", "NNS"):  # "a banned drug" is a drug
        return []
    # The parser hangs an adjective's clause on the copula, and mistakes a verb such as "bans" for a modifier.
    top = head.head if head.dep in HEADLESS else head
    if head.dep in SUBJECTS and (head.tag in FINITE or not any(word.pos in VERBS for word in sentence)):
        top = head.head
    words = rest_of(top, head, sentence)
    if head.pos in VERBS:
        words = [word for word in words if not any(word in verb.subtree() for verb in coordinated(head))]
        words += [word for subject in head.dependents("nsubjpass", "csubjpass") for word in subject.subtree()]
        words = [
            word for word in words if not any(word in agent.subtree() for agent in head.dependents("agent"))
        ]
    elif head.pos in NOUNS and not words:
        words += head.dependents("compound")
    elif head.pos == "ADJ" and not any(word.pos in VERBS for word in words):
        # "Smoking is illegal" is about the smoking, but "investors are reluctant" is not about investors.
        subjects = [noun for noun in top.dependents("nsubj", "csubj") if not is_agent(noun)]
        words += [word for subject in subjects for word in subject.subtree()]
    return [word for word in words if word not in phrase]


def is_agent(noun: Word) -> bool:
    agents = (*wordnet.senses("organism", "n", 1), *wordnet.senses("group", "n", 1))
    return noun.pos in ("PRON", "PROPN") or wordnet.is_kind_of(wordnet.senses(noun.lemma, "n", 1), agents)


def coordinated(verb: Word) -> list[Word]:
    return [other for other in verb.dependents("conj") if other.tag == verb.tag]
