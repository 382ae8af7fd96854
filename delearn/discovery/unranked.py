"""Why a word or phrase is not in a ranking."""

from collections.abc import Sequence

from delearn.corpus import Index, terms
from delearn.discovery.method import Method
from delearn.discovery.methods import METHODS
from delearn.discovery.settings import Settings
from delearn.discovery.tally import Tally
from delearn.operators.dictionary_forms import as_written
from delearn.operators.families import family_keys


def why_unranked(index: Index, settings: Settings, term: str, clues: Sequence[str] = ()) -> str:
    """A sentence that gives the first reason, for the ranking that `clues` gave (by default, the seeds)."""
    settings = settings.resolve(index)
    term, clues = terms.spelled(index, term), clues or settings.seeds
    if not len(terms.occurrences(index, term)):
        if len(terms.occurrences(index, written := as_written(index, term))):
            return f"“{term}” never occurs in that form. Look up “{written}”."
        return f"“{term}” never occurs in the corpus."
    return f"“{term}” {_reason(METHODS[settings.method](index, settings), term, clues)}."


def _reason(method: Method, term: str, clues: Sequence[str]) -> str:
    settings = method.settings
    if term in clues:
        return f"is a {'seed' if term in settings.seeds else 'learned pseudo-NPI'}, and so no candidate"
    if term in (settings.known or ()):
        return "is a known operator, whose sentences are set aside"
    if not term[0].isalpha():
        return "does not start with a letter"
    if not (forms := method.entry(term)):
        if len(method.index.numbers(term)) > 1:
            return "is not counted as a phrase: its words are counted one by one"
        return "occurs only inside phrases, and is counted with them"
    if clue := next((clue for clue in clues if clue in forms), None):
        return f"is a form of the clue “{clue}”, and so no candidate"
    if _is_settled(method, term):
        return "is of a family that this run was told to leave out"  # which words, and why, may be private
    if forms[0] != term:
        return f"is counted under “{forms[0]}”"
    return method.passes_over(forms, clues) or _lack_of_evidence(method, forms, clues)


def _is_settled(method: Method, term: str) -> bool:
    profile = method.index.profile
    keys = family_keys(term, profile)
    return any(keys & family_keys(word, profile) for word in dict(method.settings.judged))


def _lack_of_evidence(method: Method, forms: Sequence[str], clues: Sequence[str]) -> str:
    settings, tally = method.settings, Tally(method, forms, clues)
    frequency, contexts = tally.frequency, tally.contexts
    if frequency < (settings.min_frequency or 0):
        return f"has a frequency of {frequency:,}, under the threshold of {settings.min_frequency:,}"
    if not len(tally.usable):
        return "occurs only in sentences that are set aside: questions, and those with a known operator"
    if not contexts:
        return f"has a frequency of {frequency:,}, but never stands near a clue in a usable sentence"
    found = f"is in {contexts:,} of the clues' contexts"
    if contexts < (settings.min_contexts or 0):
        return f"{found}, under the threshold of {settings.min_contexts:,}"
    if any(candidate.word == forms[0] for candidate in method.rank(clues)[: settings.top]):
        return "is in the ranking that these settings give now, before any framing"
    return f"{found}, but scored below the last kept rank, {settings.top:,}"
