"""Sentences as HTML, with an operator and its clues marked."""

from django.utils.html import escape
from django.utils.safestring import SafeString

from delearn.corpus import Line
from delearn.corpus.concordance import Spans


def marked(text: str, operator: Spans, clue: Spans, part: slice = slice(None)) -> SafeString:
    """A sentence, or a part of it. Where spans overlap, the first is marked."""
    done, stop, _ = part.indices(len(text))
    roles = {"operator": operator, "clue": clue}
    spans = [(start, end, role) for role, found in roles.items() for start, end in found]
    html = []
    for start, end, role in sorted(spans, key=lambda span: span[0]):
        if done <= start and end <= stop:
            html += [escape(text[done:start]), f'<mark class="{role}">{escape(text[start:end])}</mark>']
            done = end
    return SafeString("".join(html) + escape(text[done:stop]))


def in_context(line: Line) -> tuple[SafeString, SafeString]:
    """What comes before the key word, and the rest."""
    start = line.term[0][0] if line.term else 0
    before, rest = (
        marked(line.text, line.term, line.clue, part) for part in (slice(start), slice(start, None))
    )
    return before, rest
