"""Monotonicity proofs: each edit must generalise in an upward place and specialise in a downward one."""

from dataclasses import dataclass

from delearn.entailment.edits import Edit, find_edits
from delearn.entailment.logical_form import is_content
from delearn.entailment.parsing import Sentence, indices, spell
from delearn.entailment.polarity import combined, governing
from delearn.entailment.verdict import Operator, Step

ALLOWED = {("more general", "up"), ("more specific", "down")}
MOST_EDITS_IN_A_REFUTATION = 2


@dataclass(frozen=True)
class Proof:
    holds: bool
    steps: tuple[Step, ...]


def prove(text: Sentence, hypothesis: Sentence, operators: tuple[Operator, ...]) -> Proof | None:
    """A proof or a refutation, if the edits explain the whole difference between the sentences."""
    edits = list(find_edits(text, hypothesis))
    steps = []
    for edit in edits:
        if (step := judge(edit, text, hypothesis, operators)) is None:
            return None
        steps.append(step)
    if all(step.allowed for step in steps):
        return Proof(True, tuple(steps))
    changes = [edit for edit in edits if edit.relation != "equivalent"]
    # Words that only moved, or a long list of changes, may well be a paraphrase.
    dropped = {word.lemma for edit in changes for word in edit.before if is_content(word)}
    added = {word.lemma for edit in changes for word in edit.after if is_content(word)}
    if len(changes) > MOST_EDITS_IN_A_REFUTATION or dropped & added:
        return None
    if any(step.relation == "unknown" and step.polarity != "neither" for step in steps):
        return None
    return Proof(False, tuple(steps))


def judge(edit: Edit, text: Sentence, hypothesis: Sentence, operators: tuple[Operator, ...]) -> Step | None:
    if edit.relation is None:
        return None
    places = {"text": indices(edit.before), "hypothesis": indices(edit.after)}
    touched = [operator for operator in operators if set(operator.tokens) & set(places[operator.sentence])]
    relation = edit.relation
    if any(
        reaches_out(operator, places[operator.sentence], text if operator.sentence == "text" else hypothesis)
        for operator in touched
    ):
        if not (edit.before and edit.after):
            relation = "different"
    side = "text" if edit.before else "hypothesis"
    around = [operator for operator in operators if operator.sentence == side and operator not in touched]
    above = governing(around, places[side][0])
    polarity = combined(above)
    return Step(
        edit="substitute" if edit.before and edit.after else "delete" if edit.before else "insert",
        before=span(edit.before, text),
        after=span(edit.after, hypothesis),
        text=places["text"],
        hypothesis=places["hypothesis"],
        relation=relation,
        polarity=polarity,
        operators=above,
        allowed=relation == "equivalent" or (relation, polarity) in ALLOWED,
    )


def reaches_out(operator: Operator, edited: tuple[int, ...], sentence: Sentence) -> bool:
    return any(index not in edited and is_content(sentence[index]) for index in operator.scope)


def span(words: Sentence, sentence: Sentence) -> str:
    return spell(sentence[words[0].index : words[-1].index + 1]) if words else ""
