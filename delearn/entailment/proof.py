"""Monotonicity proofs: each edit must generalise in an upward place and specialise in a downward one."""

from dataclasses import dataclass

from delearn.entailment.edits import Edit, find_edits
from delearn.entailment.logical_form import CONTENT, is_content
from delearn.entailment.parsing import VERBS, Sentence, indices, spell
from delearn.entailment.polarity import combined, governing, is_negative
from delearn.entailment.verdict import Operator, Relation, Step

ALLOWED = {("more general", "up"), ("more specific", "down")}


@dataclass(frozen=True)
class Proof:
    holds: bool
    steps: tuple[Step, ...]

    @property
    def is_tentative(self) -> bool:
        """Whether it is a refutation that rests only on WordNet knowing no relation between two words."""
        failures = [step for step in self.steps if not step.allowed]
        return not self.holds and all(
            step.relation == "unknown" and step.polarity != "neither" for step in failures
        )


def prove(text: Sentence, hypothesis: Sentence, operators: tuple[Operator, ...]) -> Proof | None:
    """A proof or a refutation, if the edits explain the whole difference between the sentences."""
    sentences = {"text": text, "hypothesis": hypothesis}
    edits = list(find_edits(text, hypothesis))
    changes = [edit for edit in edits if edit.relation != "equivalent"]
    steps = []
    for edit in edits:
        edited = {"text": indices(edit.before), "hypothesis": indices(edit.after)}
        touched = [
            operator for operator in operators if set(operator.tokens) & set(edited[operator.sentence])
        ]
        reaching = [
            operator
            for operator in touched
            if any(
                is_content(sentences[operator.sentence][index])
                for index in {*operator.scope} - {*edited[operator.sentence]}
            )
        ]
        relation = operator_relation(edit, reaching, alone=len(changes) <= 1) if reaching else edit.relation
        if relation is None:
            return None
        # Deletions and substitutions come first, in the text; insertions come last, in the hypothesis.
        side = "text" if edit.before else "hypothesis"
        above = governing(
            (other for other in operators if other.sentence == side and other not in touched), edited[side][0]
        )
        steps.append(
            Step(
                edit="substitute" if edit.before and edit.after else "delete" if edit.before else "insert",
                before=span(edit.before, text),
                after=span(edit.after, hypothesis),
                text=edited["text"],
                hypothesis=edited["hypothesis"],
                relation=relation,
                polarity=combined(above),
                operators=above,
                allowed=relation == "equivalent" or (relation, combined(above)) in ALLOWED,
            )
        )
    proof = Proof(all(step.allowed for step in steps), tuple(steps))
    return proof if proof.holds or is_convincing(proof, edits) else None


def operator_relation(edit: Edit, reaching: list[Operator], *, alone: bool) -> Relation | None:
    """The effect of an edit to operators that govern words outside it."""
    one_for_one = len(edit.before) == len(edit.after) == 1
    if edit.before and edit.after and not one_for_one:
        return None
    if sum(map(is_negative, reaching)) % 2:
        return "different" if alone else None
    return edit.relation if one_for_one and edit.relation != "unknown" else None


def is_convincing(refutation: Proof, edits: list[Edit]) -> bool:
    """Whether failed edits show that the text does not entail, and not just that it was paraphrased."""
    dropped = {word.lemma for edit in edits if edit.relation != "equivalent" for word in edit.before}
    failed = [(edit, step) for edit, step in zip(edits, refutation.steps, strict=True) if not step.allowed]
    if any(word.lemma in dropped and word.pos in CONTENT for edit, _ in failed for word in edit.after):
        return False  # the word has only moved
    if any(step.allowed and step.relation != "equivalent" for step in refutation.steps):
        return False  # what was dropped in one place may be what was added in another
    # WordNet's silence says little of verbs, and on the development pairs little in a downward place.
    return not refutation.is_tentative or not any(
        step.polarity == "down" or any(word.pos in VERBS for word in (*edit.before, *edit.after))
        for edit, step in failed
    )


def span(words: Sentence, sentence: Sentence) -> str:
    return spell(sentence[words[0].index : words[-1].index + 1]) if words else ""
