from django import template

register = template.Library()


@register.filter
def score(value: float) -> str:
    """At least three significant digits, since a ranking's scores span many powers of ten."""
    return f"{value:#.3g}" if abs(value) < 1 else f"{value:.2f}"
