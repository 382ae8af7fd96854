"""Monotonicity proofs: each edit must generalise in an upward place and specialise in a downward one."""

from dataclasses import dataclass, replace

from delearn.entailment import wordnet
from delearn.entailment.edits import Edit, Order, find_edits
from delearn.entailment.logical_form import CONTENT, is_content
from delearn.entailment.paraphrase import plain_order
from delearn.entailment.parsing import VERBS, Sentence, Word, indices, spell
from delearn.entailment.polarity import combined, governing, is_negative
from delearn.entailment.similarity import UNRELATED, is_defined_by, similarity
from delearn.entailment.verdict import Operator, Relation, Step

ALLOWED = {("more general", "up"), ("more specific", "down")}
# Whatever the words are, adding them to an upward place claims more, as does taking them from a downward one.
CLAIMING_MORE = {("insert", "up"), ("delete", "down")}
# In tokens. Finding the edits takes cubic time at worst.
LONGEST_SENTENCE = 200
CONCRETE = ("instrumentality", "clothing", "animal", "plant life", "food", "drug")


@dataclass(frozen=True)
class Proof:
    holds: bool
    steps: tuple[Step, ...]

    @property
    def is_tentative(self) -> bool:
        """Whether it is a refutation that rests only on knowing no relation between two phrases."""
        failures = [step for step in self.steps if not step.allowed]
        return not self.holds and all(
            step.relation == "unknown" and step.polarity != "neither" for step in failures
        )


class Difference:
    """How the hypothesis differs from the text, and what follows from that."""

    def __init__(
        self, text: Sentence, hypothesis: Sentence, operators: tuple[Operator, ...], order: Order
    ) -> None:
        self.sentences = {"text": text, "hypothesis": hypothesis}
        self.operators = operators
        found = list(find_edits(text, hypothesis, order))
        self.is_single = sum(edit.relation != "equivalent" for edit in found) <= 1
        self.edits = [self.with_operators(edit) for edit in found]
        self.steps = tuple(map(self.step, self.edits))
        self.changes = [
            (edit, step)
            for edit, step in zip(self.edits, self.steps, strict=True)
            if step.relation != "equivalent"
        ]

    def proof(self) -> Proof | None:
        """A proof or a refutation, if the edits explain the whole difference."""
        loose = [(edit, step) for edit, step in self.changes if not edit.relation]
        # However a deletion is read, it cannot put right a substitution that goes the wrong way.
        is_beyond_repair = any(is_firm(step) and not step.allowed for step in self.steps)
        if not all(
            self.claims_more(edit, step) or (is_beyond_repair and not edit.after and not self.touched(edit))
            for edit, step in loose
        ):
            return None
        proof = Proof(all(step.allowed for step in self.steps), self.steps)
        return proof if proof.holds or self.is_convincing(proof) else None

    def reversing_operators(self) -> tuple[Operator, ...]:
        """The operators over the changes, if these all lie in downward places and alter no operator."""
        if any(step.polarity != "down" or self.reaching(edit) for edit, step in self.changes):
            return ()
        return self.changes[0][1].operators if self.changes else ()

    def touched(self, edit: Edit) -> list[Operator]:
        return [
            operator
            for operator in self.operators
            if not set(operator.tokens).isdisjoint(edit.places[operator.sentence])
        ]

    def reaching(self, edit: Edit) -> list[Operator]:
        """The operators in the edit that govern words outside it."""
        return [
            operator
            for operator in self.touched(edit)
            if any(
                is_content(self.sentences[operator.sentence][index])
                for index in {*operator.scope} - {*edit.places[operator.sentence]}
            )
        ]

    def with_operators(self, edit: Edit) -> Edit:
        reaching = self.reaching(edit)
        return (
            replace(edit, relation=operator_relation(edit, reaching, alone=self.is_single))
            if reaching
            else edit
        )

    def step(self, edit: Edit) -> Step:
        # Deletions and substitutions come first, in the text; insertions come last, in the hypothesis.
        side = "text" if edit.before else "hypothesis"
        touched = self.touched(edit)
        above = governing(
            (other for other in self.operators if other.sentence == side and other not in touched),
            edit.places[side][0],
        )
        return Step(
            edit="substitute" if edit.before and edit.after else "delete" if edit.before else "insert",
            before=span(edit.before, self.sentences["text"]),
            after=span(edit.after, self.sentences["hypothesis"]),
            text=edit.places["text"],
            hypothesis=edit.places["hypothesis"],
            relation=edit.relation or "unknown",
            polarity=combined(above),
            operators=above,
            allowed=edit.relation == "equivalent" or (edit.relation, combined(above)) in ALLOWED,
        )

    def claims_more(self, edit: Edit, step: Step) -> bool:
        has_content = any(map(is_content, (*edit.before, *edit.after)))
        return self.is_single and has_content and (step.edit, step.polarity) in CLAIMING_MORE

    def is_convincing(self, refutation: Proof) -> bool:
        """Whether failed edits show that the text does not entail, and not just that it was paraphrased."""
        dropped = {word.lemma for edit, _ in self.changes for word in edit.before}
        failed = [(edit, step) for edit, step in self.changes if not step.allowed]
        if any(word.lemma in dropped and word.pos in CONTENT for edit, _ in failed for word in edit.after):
            return False  # the word has only moved
        allowed = [step for _, step in self.changes if step.allowed]
        if any(may_make_up_for(step, other) for _, step in failed for other in allowed):
            return False
        return not refutation.is_tentative or not any(
            may_be_paraphrase(edit, step) for edit, step in failed if not self.claims_more(edit, step)
        )


def prove(
    text: Sentence, hypothesis: Sentence, operators: tuple[Operator, ...]
) -> tuple[Proof | None, tuple[Operator, ...]]:
    """A proof or refutation if there is one, and the operators that make the whole difference downward."""
    if max(len(text), len(hypothesis)) > LONGEST_SENTENCE:
        return None, ()
    difference = Difference(text, hypothesis, operators, list)
    proof = difference.proof()
    if (not proof or proof.is_tentative) and any(plain_order(words) != words for words in (text, hypothesis)):
        plain = Difference(text, hypothesis, operators, plain_order).proof()
        proof = plain if plain and not plain.is_tentative else proof
    return proof, difference.reversing_operators()


def operator_relation(edit: Edit, reaching: list[Operator], *, alone: bool) -> Relation | None:
    """The effect of an edit to operators that govern words outside it."""
    one_for_one = len(edit.before) == len(edit.after) == 1
    if edit.before and edit.after and not one_for_one:
        return None
    if sum(map(is_negative, reaching)) % 2:
        return "different" if alone else None
    return edit.relation if one_for_one and edit.relation != "unknown" else None


def is_firm(step: Step) -> bool:
    """A substitution that goes up or down WordNet's hierarchy."""
    return step.edit == "substitute" and step.relation in ("more general", "more specific")


def may_make_up_for(failed: Step, allowed: Step) -> bool:
    """What was dropped in one place may be what was added in another."""
    if is_firm(failed):
        return False
    return failed.relation == "unknown" or (
        allowed.edit == "insert" if failed.edit == "delete" else bool(allowed.before)
    )


def may_be_paraphrase(edit: Edit, step: Step) -> bool:
    """WordNet's silence says little of verbs and, on the development pairs, little in a downward place."""
    if step.polarity != "down" and not any(word.pos in VERBS for word in (*edit.before, *edit.after)):
        return False
    return not (len(edit.before) == len(edit.after) == 1 and are_distinct(edit.before[0], edit.after[0]))


def are_distinct(old: Word, new: Word) -> bool:
    """Two verbs that WordNet puts far apart, or two concrete things, about which it leaves out little."""
    meanings = [wordnet.senses(word.lemma, word.wordnet_part, 1) for word in (old, new)]
    if old.pos == new.pos == "VERB":
        return all(meanings) and similarity(new, old) == UNRELATED
    concrete = tuple(sense for name in CONCRETE for sense in wordnet.senses(name, "n", 3))
    return all(wordnet.is_kind_of(senses, concrete) for senses in meanings) and not (
        is_defined_by(old, new) or is_defined_by(new, old)
    )


def span(words: Sentence, sentence: Sentence) -> str:
    places = indices(words)
    return spell(sentence[places[0] : places[-1] + 1]) if places else ""
