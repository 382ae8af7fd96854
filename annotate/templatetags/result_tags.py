from collections.abc import Sequence
from html import escape
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify

from delearn.evaluation import Exhibit, Precision, summaries
from delearn.tables import Cell, format_cell, numeric_columns

LONG_CELL = 24

register = template.Library()
register.filter(summaries.percent)


@register.simple_tag
def table(exhibit: Exhibit) -> SafeString:
    """Written here, since a template takes far longer over a few thousand cells."""
    columns, rows = exhibit.filled_table()
    kinds = [
        "number" if numeric else "long" if any(len(str(row[at])) > LONG_CELL for row in rows) else "short"
        for at, numeric in enumerate(numeric_columns(columns, rows))
    ]

    def line(tag: str, cells: Sequence[Cell]) -> str:
        written = zip(kinds, map(escape, map(format_cell, cells)), strict=True)
        return "<tr>" + "".join(f'<{tag} class="{kind}">{text}</{tag}>' for kind, text in written) + "</tr>"

    return format_html(
        '<div class="scroll data" tabindex="0" role="region" aria-label="Table: {}">'
        "<table><thead>{}</thead><tbody>{}</tbody></table></div>",
        exhibit.title,
        mark_safe(line("th", columns)),
        mark_safe("".join(line("td", row) for row in rows)),
    )


@register.inclusion_tag("results/bar.html")
def bar(precision: Precision) -> dict[str, Any]:
    """A ranking's words, by label."""
    counts = {"DE": precision.de, "Hard": precision.hard, "open": precision.open, "not DE": precision.not_de}
    parts, start = [], 0
    for name, count in counts.items():
        if count:
            parts.append({"name": name, "kind": slugify(name), "start": start, "count": count})
        start += count
    return {"k": precision.of_listed.k, "parts": parts}
