"""A verdict, arranged and worded for a reader who is no logician."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from delearn.entailment import CHECK_NAMES, Mismatch, Operator, Step, Verdict

DECIDERS = {
    "proof": "a proof",
    "refutation": "a refutation",
    "checks": "the checks",
    "threshold": "the alignment score",
    "maxent": "weighing the evidence",
    "model": "a pretrained model",
}
CERTAINTY = {0.9: "Very sure", 0.75: "Fairly sure", 0.6: "Not very sure", 0.0: "Little more than a guess"}
CHECKS = {
    "unaligned entity": "The hypothesis has a name, date or number that the text lacks.",
    "negation": "One sentence denies what the other affirms.",
    "modal": "The text says only that it may or should be so.",
    "antonym": "The two verbs are opposites.",
    "prepositional antonym": "The two prepositions are opposites.",
    "verb-subject": "The same thing is done, but by someone else.",
    "verb-object": "The same thing is done, but to something else.",
    "verb-location": "The same thing is done, but in another place.",
    "superlative": "The hypothesis claims a “most” or “first” that the text does not.",
    "counter-factual": "The text mentions the event without saying that it happened.",
    "conditional": "The text says so only under a condition.",
    "is-a": "The hypothesis says that one thing is another, and the text does not.",
}
HEURISTICS = {
    "exact": "same word",
    "number": "same number",
    "demonym": "country and its people",
    "derivation": "same root",
    "similarity": "related",
}
# Nearly any two words are a little similar. Such matches are listed, but their lines would only be a tangle.
FAINT = 0.6
CLOSING_MARKS = {*".,;:!?)]%"}


@dataclass
class Word:
    """A token on the page. Its `key`, such as "t3" or "h0", lets lines and reasons point at it."""

    key: str
    text: str
    polarity: str
    roles: list[str]
    punctuation: str = ""


@dataclass(frozen=True)
class Line:
    """A line to draw from a word of the text to one of the hypothesis."""

    start: str
    end: str
    kind: str


def keys(sentence: str, indices: Iterable[int]) -> list[str]:
    return [f"{sentence[0]}{index}" for index in indices]


def keys_in(reason: Mismatch | Step) -> list[str]:
    return keys("text", reason.text) + keys("hypothesis", reason.hypothesis)


def rests_on(step: Step, operator: Operator) -> bool:
    """Whether the operator set the direction that the step had to take, or was itself what changed."""
    is_changed = not set(keys_in(step)).isdisjoint(keys(operator.sentence, operator.tokens))
    governs = operator in step.operators and step.relation in ("more general", "more specific")
    return governs or (is_changed and step.relation != "equivalent")


class Explanation:
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.decider = DECIDERS[verdict.decided_by]
        self.certainty = next(words for least, words in CERTAINTY.items() if verdict.confidence >= least)
        self.percent = min(round(100 * verdict.confidence), 99)  # rounding must not claim certainty
        self.lines = self.find_lines()
        roles = {
            "linked": {key for line in self.lines for key in (line.start, line.end)},
            "operator": {key for each in verdict.operators for key in keys(each.sentence, each.tokens)},
            "flagged": {key for mismatch in verdict.mismatches for key in keys_in(mismatch)},
            "safe": {key for step in verdict.steps if step.allowed for key in keys_in(step)},
            "unsafe": {key for step in verdict.steps if not step.allowed for key in keys_in(step)},
        }
        # Set side by side, the text's rows end at a linked word and the hypothesis's start at one,
        # so that no line has to cross a word, however long the sentences are.
        self.text = rows(self.words("text", roles))
        self.hypothesis = [row[::-1] for row in rows(self.words("hypothesis", roles)[::-1])][::-1]

    def find_lines(self) -> list[Line]:
        kinds = {
            (link.text, link.hypothesis): "loose" if link.heuristic == "similarity" else "firm"
            for link in self.verdict.links
            if link.score >= FAINT
        }
        for step in self.verdict.steps:
            if step.text and step.hypothesis:
                kinds[step.text[-1], step.hypothesis[-1]] = "safe" if step.allowed else "unsafe"
        return [Line(f"t{text}", f"h{hypothesis}", kind) for (text, hypothesis), kind in kinds.items()]

    def words(self, sentence: str, roles: dict[str, set[str]]) -> list[Word]:
        tokens = getattr(self.verdict, sentence)
        words: list[Word] = []
        for key, token in zip(keys(sentence, range(len(tokens))), tokens, strict=True):
            played = [role for role, players in roles.items() if key in players]
            if words and token.text in CLOSING_MARKS and "linked" not in played:
                words[-1].punctuation += token.text
            else:
                polarity = token.polarity if any(map(str.isalnum, token.text)) else ""
                words.append(Word(key, token.text, polarity, played))
        return words

    def spell(self, sentence: str, indices: Sequence[int]) -> str:
        tokens = getattr(self.verdict, sentence)
        return " ".join(
            ("" if index == indices[0] or index - 1 in indices else "… ") + tokens[index].text
            for index in indices
        )

    def matches(self) -> list[dict[str, Any]]:
        return [
            {
                "keys": [f"t{link.text}", f"h{link.hypothesis}"],
                "text": self.spell("text", [link.text]),
                "hypothesis": self.spell("hypothesis", [link.hypothesis]),
                "how": "faintly related"
                if link.score < FAINT
                else HEURISTICS.get(link.heuristic, link.heuristic),
                "score": link.score,
            }
            for link in self.verdict.links
        ]

    def fired(self) -> list[dict[str, Any]]:
        return [
            {
                "keys": keys_in(mismatch),
                "name": mismatch.check,
                "meaning": CHECKS[mismatch.check],
                "text": self.spell("text", mismatch.text),
                "hypothesis": self.spell("hypothesis", mismatch.hypothesis),
            }
            for mismatch in self.verdict.mismatches
        ]

    def silent(self) -> dict[str, str]:
        fired = {mismatch.check for mismatch in self.verdict.mismatches}
        return {name: CHECKS[name] for name in CHECK_NAMES if name not in fired}

    def steps(self) -> list[dict[str, Any]]:
        return [
            {"keys": keys_in(step), "step": step, "operators": list(map(self.described, step.operators))}
            for step in self.verdict.steps
        ]

    def operators(self) -> list[dict[str, Any]]:
        """Those that mattered come first. One that stands in both sentences is listed once."""
        listed: dict[tuple[str, str], dict[str, Any]] = {}
        for operator in self.verdict.operators:
            row = listed.setdefault((operator.word, operator.effect), self.described(operator))
            row["keys"] += keys(operator.sentence, (*operator.tokens, *operator.scope))
            row["mattered"] |= any(rests_on(step, operator) for step in self.verdict.steps)
        return sorted(listed.values(), key=lambda row: not row["mattered"])

    def described(self, operator: Operator) -> dict[str, Any]:
        word = self.spell(operator.sentence, operator.tokens)
        return {
            "keys": [],
            "word": word,
            "lexicon": operator.lexicon,
            "effect": operator.effect,
            "mattered": False,
        }


def rows(words: list[Word]) -> list[list[Word]]:
    """The words, broken after each linked one."""
    broken: list[list[Word]] = [[]]
    for word in words:
        broken[-1].append(word)
        if "linked" in word.roles:
            broken.append([])
    return [row for row in broken if row]
