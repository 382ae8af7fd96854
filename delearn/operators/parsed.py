"""Reading a word's use from a parse."""

from collections.abc import Iterator, Sequence

from delearn.corpus import Index
from delearn.operators.sampling import Occurrence
from delearn.operators.uses import Part, Use
from delearn.syntax import Relation, Sentence, Word, grammar_of

PARTS_OF_SPEECH = {
    "VERB": "verb",
    "AUX": "verb",
    "NOUN": "noun",
    "PROPN": "noun",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PART": "adverb",
    "ADP": "adposition",
    "SCONJ": "conjunction",
    "CCONJ": "conjunction",
    "DET": "determiner",
    "PRON": "pronoun",
}
MARKING = ("ADP", "SCONJ", "PART")
CLAUSES = (Relation.CLAUSE, Relation.ADVERBIAL, Relation.RELATIVE)
MARKED = (Relation.OBLIQUE, Relation.OBJECT, Relation.INDIRECT, Relation.SUBJECT, *CLAUSES)


class ParsedOccurrence:
    def __init__(self, index: Index, occurrence: Occurrence, sentence: Sentence) -> None:
        self.index = index
        self.grammar = grammar_of(index.profile.code)
        self.occurrence = occurrence
        self.sentence = sentence

    def use(self, place: int) -> Use:
        word = self.sentence.word_at(*self.occurrence.spans[place])
        form = self.index.word(int(self.index.tokens[place]))
        part_of_speech = _part_of_speech(word)
        is_verb = part_of_speech == "verb"
        return Use(
            self.occurrence,
            place,
            form,
            self._lemma(word, form),
            part_of_speech,
            is_passive=is_verb and self._is_passive(word),
            is_attributive=word.relation == Relation.MODIFIER and _precedes_noun(word),
            particle=self._part(word.dependents(Relation.PARTICLE)[:1] if is_verb else []),
            reflexive=self._part(_reflexives(word)[:1] if is_verb else [], *self.grammar.reflexives[:1]),
            markers=dict(self._markers(word)),
            has=frozenset(self._arguments(word)),
        )

    def _spelled(self, word: Word) -> str:
        return self.index.profile.normalise(word.text)

    def _lemma(self, word: Word, form: str) -> str:
        """The parser's, unless it cut the word elsewhere, gave morphemes, or left an inflection as it was."""
        lemma, features = self.index.profile.normalise(word.lemma), word.features
        is_inflected = features.get("Number") == "Plur" or features.get("Gender") == "Fem"
        is_untouched = word.pos == "ADJ" and is_inflected and lemma == form
        is_usable = self._spelled(word) == form and lemma.isalpha() and not is_untouched
        return lemma if is_usable else self.index.profile.lemma(form)

    def _plain(self, word: Word) -> str:
        return self.grammar.contractions.get(self._spelled(word), self._spelled(word))

    def _part(self, words: Sequence[Word], cited: str = "") -> Part:
        places = [place for word in words if (place := self.occurrence.place_at(word.start)) is not None]
        return Part(cited or " ".join(map(self._plain, words)), tuple(places)) if places else Part()

    def _is_passive(self, verb: Word) -> bool:
        auxiliaries = [
            word.lemma.lower() in self.grammar.perfects for word in verb.dependents(Relation.AUXILIARY)
        ]
        return (
            verb.features.get("VerbForm") == "Part"
            and verb.features.get("Tense") != "Pres"
            and not (auxiliaries and all(auxiliaries))
            and not verb.dependents(Relation.OBJECT, Relation.REFLEXIVE)
        )

    def _markers(self, word: Word) -> Iterator[tuple[Part, str]]:
        """The markers of its dependents, and the one that follows it, since parsers often misattach that."""
        runs = [run for child in word.dependents(*MARKED) for run in _marker_runs(child)]
        runs += [
            [child]
            for child in word.dependents(Relation.OBLIQUE, Relation.MODIFIER)
            if self._spelled(child) in self.grammar.contractions
        ]
        for following in self.sentence.words[word.index + 1 : word.index + 2]:
            if following.pos in MARKING and following.relation != Relation.PARTICLE:
                marked = _marked_by(following)
                run = next((run for run in _marker_runs(marked) if following in run), [following])
                runs.append(run[run.index(following) :])
        for run in runs:
            if len(run) > 1 and self._plain(run[-1]) in self.grammar.infinitives:
                run.pop()  # "de la a comenta" has the marker of "de la vot"
            part = self._part(run)
            allowed = not self.grammar.markers or set(part.text.split()) <= set(self.grammar.markers)
            if part.text and allowed and not self._is_accusative(_marked_by(run[0])):
                is_clause = run[-1].pos != "ADP" and run[-1].relation == Relation.MARKER
                yield part, "clause" if is_clause and _is_clause(_marked_by(run[-1])) else "complement"

    def _is_accusative(self, word: Word) -> bool:
        markers = [self._plain(marker) for marker in word.dependents(Relation.MARKER)]
        return word.relation == Relation.OBJECT and markers == [self.grammar.accusative]

    def _arguments(self, word: Word) -> Iterator[str]:
        if word.relation == Relation.MARKER and word.head:
            yield "clause" if _is_clause(word.head) else "object"
        if word.relation == Relation.AUXILIARY:
            yield "clause"
        for child in word.children:
            is_bare = not child.dependents(Relation.MARKER) or self._is_accusative(child)
            follows = child.index > word.index
            if child.relation in (Relation.CLAUSE, Relation.OBJECT, Relation.SUBJECT) and _is_clause(child):
                # A clause that comes first with no marker is a quotation: "It is late, he said".
                if follows or not is_bare:
                    yield "clause"
            elif child.relation == Relation.INDIRECT and child.pos == "PRON":
                continue  # mostly whom it happens to: "uns fehlt Geld"
            elif is_bare and child.relation in (Relation.OBJECT, Relation.INDIRECT, Relation.SUBJECT):
                yield child.relation.value
            elif is_bare and follows and child.relation == Relation.OBLIQUE and word.pos == "NOUN":
                yield "object"  # a genitive


def _reflexives(verb: Word) -> list[Word]:
    """Its own, or one that has climbed to the verb before it: "mă pot abține"."""
    found = verb.dependents(Relation.REFLEXIVE)
    if verb.head and verb.relation == Relation.CLAUSE and verb.head.index == verb.index - 1:
        found += verb.head.dependents(Relation.REFLEXIVE)
    return found


def _precedes_noun(word: Word) -> bool:
    return word.head is not None and word.head.pos in ("NOUN", "PROPN") and word.index < word.head.index


def _is_clause(word: Word) -> bool:
    return word.pos == "VERB" or bool(word.dependents(Relation.AUXILIARY))


def _marked_by(marker: Word) -> Word:
    while marker.head and marker.relation in (Relation.MARKER, Relation.FIXED):
        marker = marker.head
    return marker


def _marker_runs(word: Word) -> list[list[Word]]:
    """A word's markers, with those that stand side by side together: "de la"."""
    runs: list[list[Word]] = []
    for marker in word.dependents(Relation.MARKER):
        for part in (marker, *marker.dependents(Relation.FIXED)):
            if runs and runs[-1][-1].index == part.index - 1:
                runs[-1].append(part)
            else:
                runs.append([part])
    return runs


def _part_of_speech(word: Word) -> str:
    if word.relation == Relation.PARTICLE:
        return ""  # it is a piece of another word
    if word.head and word.relation == Relation.MARKER:
        return "conjunction" if _is_clause(word.head) and word.pos != "ADP" else "adposition"
    if word.head and word.relation == Relation.MODIFIER and word.pos == "ADJ" and word.head.pos != "NOUN":
        return "adjective" if word.head.pos == "PROPN" else "adverb"
    return PARTS_OF_SPEECH.get(word.pos, "")
