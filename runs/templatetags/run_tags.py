from typing import Any

from django import template

from delearn.operators import REACHES, Operator

register = template.Library()


@register.filter
def score(value: float) -> str:
    """At least three significant digits, since a ranking's scores span many powers of ten."""
    return f"{value:#.3g}" if abs(value) < 1 else f"{value:.2f}"


@register.filter
def other_forms(candidate: dict[str, Any]) -> list[str]:
    """Those that differ from its heading."""
    heading = str(Operator.from_dict(candidate.get("operator") or candidate)).lower()
    return [form for form in candidate["forms"] if form != heading]


@register.filter
def frame(operator: dict[str, Any] | None) -> str:
    """In brief, as in "verb + dass: object, clause"."""
    if not operator:
        return ""
    head = " + ".join(filter(None, [operator["part_of_speech"], operator["marker"]]))
    return ": ".join(filter(None, [head, ", ".join(operator["reaches"])]))


@register.filter
def reach(operator: dict[str, Any]) -> str:
    return ", or ".join(REACHES[name] for name in operator["reaches"])
