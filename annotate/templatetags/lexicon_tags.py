from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from delearn.corpus import Example
from delearn.lexicon.entries import votes_text
from delearn.operators import REACHES, Operator

register = template.Library()
register.filter(votes_text)


@register.filter
def reach(operator: Operator) -> str:
    return " or ".join(REACHES[each] for each in operator.reaches)


@register.filter
def marked(example: Example) -> SafeString:
    text, spans = example["text"], example["spans"]
    ends = [0, *(end for _, end in spans)]
    parts = ((text[done:start], text[start:end]) for done, (start, end) in zip(ends, spans, strict=False))
    return format_html("{}{}", format_html_join("", "{}<mark>{}</mark>", parts), text[ends[-1] :])
