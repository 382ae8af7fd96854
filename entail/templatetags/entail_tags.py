from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from delearn.evaluation.exhibit import Exhibit
from delearn.tables import Cell, format_cell
from entail.models import Entry, Pair

register = template.Library()


@register.filter
def with_commands(message: str) -> SafeString:
    """A message in which `commands` are set as code."""
    parts = [*str(message).split("`"), ""]
    marked = (
        (prose, format_html_join("", "<code>{}</code>", [[code]] if code else []))
        for prose, code in zip(parts[::2], parts[1::2], strict=False)
    )
    return format_html_join("", "{}{}", marked)


@register.filter
def percent(share: float) -> str:
    return f"{share:z.1%}"


@register.simple_tag
def explanation_url(pair: Pair, entry: Entry) -> str:
    asked = {"text": pair.text, "hypothesis": pair.hypothesis}
    return reverse("entail", query=asked | {"system": entry.system, "lexicon": entry.lexicon})


@register.inclusion_tag("entail/table.html")
def table(evaluation_id: int, tables: dict[str, Exhibit], name: str) -> dict[str, object]:
    exhibit = tables[name]
    kinds = ["" if isinstance(cell, str) else "number" for cell in exhibit.rows[0]]
    return {
        "evaluation_id": evaluation_id,
        "name": name,
        "exhibit": exhibit,
        "head": zip(exhibit.columns, kinds, strict=True),
        "rows": [zip(map(shown, exhibit.columns, row), kinds, strict=True) for row in exhibit.rows],
    }


def shown(column: str, cell: Cell) -> str:
    if not isinstance(cell, float):
        return format_cell(cell)
    if column == "p":
        return "< 0.001" if cell < 0.001 else format_cell(cell)
    return percent(cell)
