"""Everything that the systems know about a pair, and the verdicts that they draw from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from delearn.entailment import ment
from delearn.entailment.alignment import Alignment
from delearn.entailment.checks import find_mismatches
from delearn.entailment.lexicon import Lexicon
from delearn.entailment.logical_form import LogicalForm
from delearn.entailment.neural import load_model, model_name
from delearn.entailment.pairs import Pair
from delearn.entailment.parsing import Sentence, parse
from delearn.entailment.polarity import combined, find_operators, governing
from delearn.entailment.proof import Proof, prove
from delearn.entailment.verdict import Decider, Link, Mismatch, Operator, Token, Verdict, name_all

# Whether the text entails the hypothesis, the confidence, the part that decided, and why in a sentence.
Decision = tuple[bool, float, Decider, str]
Side = TypeVar("Side")
Finding = TypeVar("Finding", Link, Mismatch)

# About the share of proofs and refutations that are right on the development pairs.
PROOF_CONFIDENCE = 0.95
PROVERS = ("monotone", "hybrid")


class Analysis:
    def __init__(
        self, pair: Pair, text: Sentence, hypothesis: Sentence, system: str, lexicon: Lexicon
    ) -> None:
        self.pair, self.text, self.hypothesis, self.system = pair, text, hypothesis, system
        self.text_operators = find_operators(text, "text", lexicon)
        self.hypothesis_operators = find_operators(hypothesis, "hypothesis", lexicon)
        self.operators = (*self.text_operators, *self.hypothesis_operators)
        self.proof: Proof | None = None
        # MENT and the model read every place as upward, so a downward difference is shown to them reversed.
        self.reversed_by: tuple[Operator, ...] = ()
        if system in PROVERS:
            self.proof, reversing = prove(text, hypothesis, self.operators)
            if self.proof and self.proof.is_tentative and system == "hybrid":
                self.proof = None  # a model knows relations between words that WordNet lacks
            if not self.proof:
                self.reversed_by = reversing
        self.alignment = Alignment(*map(LogicalForm, self.as_read(text, hypothesis)))
        self.mismatches = find_mismatches(self.alignment)

    def as_read(self, text: Side, hypothesis: Side) -> tuple[Side, Side]:
        return (hypothesis, text) if self.reversed_by else (text, hypothesis)

    def verdict(self, decision: Decision) -> Verdict:
        entails, confidence, decided_by, summary = decision
        links, mismatches = tuple(self.alignment.links), self.mismatches
        if self.reversed_by:
            under = name_all(self.reversed_by)
            summary = f"The sentences differ only under {under}, so they were read in reverse. {summary}"
            links, mismatches = tuple(map(turned, links)), tuple(map(turned, mismatches))
        return Verdict(
            entails=entails,
            confidence=round(confidence, 4),
            system=self.system,
            decided_by=decided_by,
            summary=summary,
            text=tokens(self.text, self.text_operators),
            hypothesis=tokens(self.hypothesis, self.hypothesis_operators),
            links=links,
            alignment_score=round(self.alignment.score, 4),
            mismatches=mismatches,
            operators=self.operators,
            steps=self.proof.steps if self.proof else (),
        )


def turned(finding: Finding) -> Finding:
    return replace(finding, text=finding.hypothesis, hypothesis=finding.text)


def tokens(sentence: Sentence, operators: list[Operator]) -> tuple[Token, ...]:
    return tuple(Token(word.text, combined(governing(operators, word.index))) for word in sentence)


def analyse(pairs: Sequence[Pair], system: str, lexicon: Lexicon) -> list[Analysis]:
    parsed = parse(sentence for pair in pairs for sentence in (pair.text, pair.hypothesis))
    return [Analysis(*parts, system, lexicon) for parts in zip(pairs, parsed[::2], parsed[1::2], strict=True)]


def judge_batch(pairs: Sequence[Pair], system: str, lexicon: Lexicon) -> list[Verdict]:
    analyses = analyse(pairs, system, lexicon)
    unproved = [analysis for analysis in analyses if not analysis.proof]
    if system == "hybrid":
        others = iter(by_model(unproved))
    else:
        others = map(by_hard_checks if system == "ment-hard" else by_maxent, unproved)
    return [one.verdict(by_proof(one.proof) if one.proof else next(others)) for one in analyses]


def by_proof(proof: Proof) -> Decision:
    telling = [step for step in proof.steps if step.allowed == proof.holds]
    reasons = "; ".join(map(str, telling)) or "the sentences say the same"
    if proof.holds:
        return True, PROOF_CONFIDENCE, "proof", f"Proved: {reasons}."
    return False, PROOF_CONFIDENCE, "refutation", f"Refuted: {reasons}."


def by_hard_checks(analysis: Analysis) -> Decision:
    threshold, precision = ment.learned()["threshold"], ment.learned()["precision"]
    if analysis.mismatches:
        return False, precision["checks"], "checks", f"{fired(analysis).capitalize()}."
    score = analysis.alignment.score
    side = "above" if score > threshold else "below"
    summary = (
        f"No check fired, and the alignment score of {score:.2f} is {side} the threshold of {threshold:.2f}."
    )
    return score > threshold, precision[side], "threshold", summary


def by_maxent(analysis: Analysis) -> Decision:
    chance = ment.probability(ment.features(analysis.alignment, analysis.mismatches))
    return by_chance(
        chance, "maxent", f"The alignment score is {analysis.alignment.score:.2f}, and {fired(analysis)}."
    )


def by_model(analyses: list[Analysis]) -> list[Decision]:
    if not analyses:
        return []
    pairs = [one.as_read(one.pair.text, one.pair.hypothesis) for one in analyses]
    chances = load_model(model_name()).probabilities(pairs)
    return [
        by_chance(chance, "model", f"No proof covers the pair, so {model_name()} decided.")
        for chance in chances
    ]


def by_chance(chance: float, decider: Decider, summary: str) -> Decision:
    return chance > 0.5, max(chance, 1 - chance), decider, summary


def fired(analysis: Analysis) -> str:
    names = dict.fromkeys(mismatch.check for mismatch in analysis.mismatches)
    return f"these checks fired: {', '.join(names)}" if names else "no check fired"
