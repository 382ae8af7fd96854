from django import template
from django.utils.safestring import SafeString

from delearn.corpus import Example
from delearn.lexicon.entries import votes_text
from delearn.operators import REACHES, Operator
from runs import marking

register = template.Library()
register.filter(votes_text)


@register.filter
def reach(operator: Operator) -> str:
    return " or ".join(REACHES[each] for each in operator.reaches)


@register.filter
def marked(example: Example) -> SafeString:
    return marking.marked(example["text"], example["spans"], [])
