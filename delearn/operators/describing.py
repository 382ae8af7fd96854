"""From a pattern of uses to the record of an operator."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from delearn.corpus import Index
from delearn.corpus.lemmas import Lemmas
from delearn.operators.patterns import (
    ALWAYS,
    CONTENT,
    FREQUENT,
    MIN_USES,
    USUAL,
    Pattern,
    commonest,
    share,
)
from delearn.operators.reach import reaches
from delearn.operators.record import Operator
from delearn.operators.uses import Use
from delearn.syntax import grammar_of

COMMON = 100
"""With this many occurrences, a word would show its dictionary form too."""
COMMONER = 10
"""How many times as frequent as a word a grammar word beside it is."""


class Describer:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.profile = index.profile
        self.grammar = grammar_of(index.profile.code)

    @cached_property
    def _lemmas(self) -> Lemmas:
        return Lemmas(self.index)

    def family(self, word: str) -> list[str]:
        """The attested forms of a word, the most frequent first."""
        if not (number := self.index.number(word)) or not word[0].isalpha():
            return [word] if number else []
        return self.index.spell(self._lemmas.forms(self._lemmas.of[number]))

    def operator(self, pattern: Pattern, typed: str) -> Operator:
        part_of_speech, head, particle = pattern.part_of_speech, self.head(pattern), pattern.particle
        forms = list(dict(Counter(use.form for use in pattern.uses).most_common()))
        if part_of_speech in ("verb", ""):
            forms = self.family(forms[0])
            if self.grammar.joins_particles:
                particle, head = (particle, head) if particle else self._split(head, forms)
                forms += self._joined_and_parted(particle, head, forms) if particle else []
        is_cited = (
            pattern.brings_in != "clause"
            or part_of_speech not in CONTENT
            or pattern.marker not in self.grammar.uncited
        )
        head = self._with_fixed_neighbours(self.capitalised(head, pattern.uses), pattern)
        return Operator(
            word=typed if typed in forms else forms[0],
            citation=self.grammar.cite(head, particle, pattern.reflexive, pattern.marker * is_cited),
            forms=tuple(dict.fromkeys(forms)),
            part_of_speech=part_of_speech,
            particle=particle,
            reflexive=pattern.reflexive,
            marker=pattern.marker,
            reaches=reaches(pattern),
        )

    def head(self, pattern: Pattern) -> str:
        """The parser and the lemmatiser both err, so they vote; an attested form counts twice."""
        uses, part_of_speech = pattern.uses, pattern.part_of_speech
        if part_of_speech not in (*CONTENT, "determiner", ""):
            return commonest(use.form for use in uses)
        if part_of_speech == "adjective" and share(uses, lambda use: use.is_passive) >= FREQUENT:
            return commonest(self._participle(use.form) for use in uses)
        parsed = [use.lemma for use in uses]
        votes = [*parsed, *filter(self.index.number, parsed), *(self.profile.lemma(use.form) for use in uses)]
        lemma, form = commonest(votes), commonest(use.form for use in uses)
        # A common word whose lemma never occurs has none: "unwilling" is no form of "unwill".
        return lemma if self.index.number(lemma) or self.index.frequency(form) < COMMON else form

    def _participle(self, form: str) -> str:
        """The lemma of "lipsită" is the participle "lipsit", but that of "lipsit" is the verb."""
        lemma = self.profile.lemma(form)
        return form if self.profile.lemma(lemma) == lemma else lemma

    def capitalised(self, word: str, uses: Sequence[Use]) -> str:
        """With a capital, if it has one inside sentences, as German nouns do."""
        inside = [use for use in uses if use.place > min(use.occurrence.spans)]
        has_capital = share(inside, lambda use: use.occurrence.written(use.place).istitle()) > USUAL
        return word.capitalize() if has_capital else word

    def _split(self, verb: str, forms: Sequence[str]) -> tuple[str, str]:
        """The particle of "ablehnen" shows in "abzulehnen". No such form parts "übersteigen"."""
        for particle in sorted(self.grammar.particles, key=len, reverse=True):
            rest = verb.removeprefix(particle)
            parted = tuple(
                particle + infix for infix in self.grammar.particle_infixes if not rest.startswith(infix)
            )
            if rest != verb and self.index.number(rest) and any(form.startswith(parted) for form in forms):
                return particle, rest
        return "", verb

    def _joined_and_parted(self, particle: str, verb: str, forms: Sequence[str]) -> list[str]:
        """The forms of "ablehnen" are those of "lehnen" too, which the index counts as another word."""
        stems = [verb, *(form.removeprefix(particle) for form in forms)]
        beginnings = ["", particle, *(particle + infix for infix in self.grammar.particle_infixes)]
        guesses = (beginning + stem for beginning in beginnings for stem in stems)
        found = [guess for guess in guesses if self.profile.lemma(guess) in (verb, particle + verb)]
        return [form for guess in found for form in self.family(guess)]

    def _with_fixed_neighbours(self, head: str, pattern: Pattern) -> str:
        """A function word that hardly occurs without a neighbour is cited with it: "mai presus"."""
        if pattern.part_of_speech in (*CONTENT, "") or len(pattern.uses) < 2 * MIN_USES:
            return head
        before, after = (self._fixed_neighbour(pattern.uses, step) for step in (-1, 1))
        return f"{before} {head} {after * (not pattern.marker)}"

    def _fixed_neighbour(self, uses: Sequence[Use], step: int) -> str:
        [(number, count)] = Counter(int(self.index.tokens[use.place + step]) for use in uses).most_common(1)
        is_grammar_word = self.index.frequencies[number] >= COMMONER * self.index.frequency(uses[0].form)
        return self.index.word(number) if count >= ALWAYS * len(uses) and is_grammar_word else ""
