"""From a term as a dictionary gives it, "se abține de la", to one that the corpus has, "abținut de la"."""

from delearn.corpus import Index
from delearn.corpus.terms import GAP, occurrences, spelled
from delearn.operators.families import family_keys
from delearn.syntax import grammar_of

ENDING = 3
"""How many of a word's last letters its other forms may change."""


def written_forms(index: Index, word: str) -> list[str]:
    """The corpus's words of this word's family that begin as it does. The word itself need not occur."""
    keys = family_keys(word, index.profile)
    alike = index.spell(index.starting_with(word[: max(len(word) - ENDING, ENDING)]))
    return [form for form in alike if keys & family_keys(form, index.profile)]


def as_written(index: Index, typed: str) -> str:
    """The term itself if it occurs, or else its commonest inflection. A sign of the infinitive is dropped."""
    grammar, term = grammar_of(index.profile.code), spelled(index, typed)
    words = term.split()
    core = [word for word in words if word not in (*grammar.reflexives, *grammar.markers, GAP)]
    if len(words) > 1 and words[0] in grammar.infinitives and len(set(core) - {words[0]}) == 1:
        words = words[1:]
    if not words or len(occurrences(index, term := " ".join(words))):
        return term
    head, *rest = [word for word in words if word not in (*grammar.reflexives, GAP)] or words
    for joint in (" ", f" {GAP} "):
        ways = (joint.join(filter(None, [form, " ".join(rest)])) for form in written_forms(index, head))
        counts = {way: len(occurrences(index, way)) for way in ways}
        if any(counts.values()):
            return max(counts, key=counts.__getitem__)
    return term
