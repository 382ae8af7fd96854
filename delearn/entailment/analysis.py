"""Everything that the systems know about a pair, and the verdicts that they draw from it."""

from collections.abc import Sequence
from functools import cached_property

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
from delearn.entailment.verdict import Decider, Operator, Token, Verdict

# Whether the text entails the hypothesis, the confidence, the part that decided, and why in a sentence.
Decision = tuple[bool, float, Decider, str]

# About the share of proofs and refutations that are right on the development pairs.
PROOF_CONFIDENCE = 0.95


class Analysis:
    def __init__(self, text: Sentence, hypothesis: Sentence, lexicon: Lexicon) -> None:
        self.text, self.hypothesis = text, hypothesis
        self.alignment = Alignment(LogicalForm(text), LogicalForm(hypothesis))
        self.mismatches = find_mismatches(self.alignment)
        self.text_operators = find_operators(text, "text", lexicon)
        self.hypothesis_operators = find_operators(hypothesis, "hypothesis", lexicon)
        self.operators = (*self.text_operators, *self.hypothesis_operators)

    @cached_property
    def proof(self) -> Proof | None:
        return prove(self.text, self.hypothesis, self.operators)

    def verdict(self, system: str, decision: Decision) -> Verdict:
        entails, confidence, decided_by, summary = decision
        return Verdict(
            entails=entails,
            confidence=round(confidence, 4),
            system=system,
            decided_by=decided_by,
            summary=summary,
            text=tokens(self.text, self.text_operators),
            hypothesis=tokens(self.hypothesis, self.hypothesis_operators),
            links=tuple(self.alignment.links),
            alignment_score=round(self.alignment.score, 4),
            mismatches=self.mismatches,
            operators=self.operators,
            steps=self.proof.steps if decided_by in ("proof", "refutation") and self.proof else (),
        )


def tokens(sentence: Sentence, operators: list[Operator]) -> tuple[Token, ...]:
    return tuple(Token(word.text, combined(governing(operators, word.index))) for word in sentence)


def analyse(pairs: Sequence[Pair], lexicon: Lexicon) -> list[Analysis]:
    parsed = parse(sentence for pair in pairs for sentence in (pair.text, pair.hypothesis))
    return [
        Analysis(text, hypothesis, lexicon)
        for text, hypothesis in zip(parsed[::2], parsed[1::2], strict=True)
    ]


def judge_batch(pairs: Sequence[Pair], system: str, lexicon: Lexicon) -> list[Verdict]:
    analyses = dict(zip(pairs, analyse(pairs, lexicon), strict=True))
    decisions = {}
    if system in ("monotone", "hybrid"):
        for pair, found in analyses.items():
            # A model knows relations between words that WordNet lacks; MENT knows none.
            if found.proof and not (found.proof.is_tentative and system == "hybrid"):
                decisions[pair] = by_proof(found.proof)
    left = [pair for pair in analyses if pair not in decisions]
    if system == "hybrid":
        decisions.update(zip(left, by_model(left), strict=True))
    else:
        decide = by_hard_checks if system == "ment-hard" else by_maxent
        decisions.update((pair, decide(analyses[pair])) for pair in left)
    return [analyses[pair].verdict(system, decisions[pair]) for pair in pairs]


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


def by_model(pairs: list[Pair]) -> list[Decision]:
    if not pairs:
        return []
    chances = load_model(model_name()).probabilities([(pair.text, pair.hypothesis) for pair in pairs])
    return [
        by_chance(chance, "model", f"No proof covers the pair, so {model_name()} decided.")
        for chance in chances
    ]


def by_chance(chance: float, decider: Decider, summary: str) -> Decision:
    return chance > 0.5, max(chance, 1 - chance), decider, summary


def fired(analysis: Analysis) -> str:
    names = dict.fromkeys(mismatch.check for mismatch in analysis.mismatches)
    return f"these checks fired: {', '.join(names)}" if names else "no check fired"
