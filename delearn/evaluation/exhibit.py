"""A result as a small table, from which its figure and all its downloads are made."""

import json
import textwrap
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Any

from delearn.errors import InputError
from delearn.evaluation.charts import Chart, ImageFormat
from delearn.tables import (
    Cell,
    csv_bytes,
    format_cell,
    latex_table,
    markdown_table,
    markdown_text,
    plain_table,
)


@dataclass(frozen=True)
class Exhibit:
    """`reading` is one plain sentence on how to read it. `chart` is None for a table with no figure."""

    title: str
    reading: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    chart: Chart | None = None

    def records(self) -> list[dict[str, Any]]:
        """The rows by column name, as JSON and `pandas.DataFrame` take them."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def csv(self) -> bytes:
        return csv_bytes(self.columns, self.rows)

    def latex(self) -> str:
        return latex_table(*self.filled_table(), f"{self.title}. {self.reading}")

    def markdown(self) -> str:
        caption = f"**{markdown_text(self.title)}.** {markdown_text(self.reading)}"
        return f"{caption}\n\n{markdown_table(*self.filled_table())}"

    def figure(self, image_format: ImageFormat = "svg", *, dark: bool = False) -> bytes:
        """The same table always gives the same bytes. Only this method loads matplotlib."""
        if self.chart is None:
            raise InputError(f"“{self.title}” is a table with no figure.")
        return _drawn(self.chart, json.dumps(self.records()), image_format, dark)

    def filled_table(self) -> tuple[Sequence[str], Sequence[Sequence[Cell]]]:
        """The columns and rows, less any column that is empty throughout."""
        kept = [
            at for at in range(len(self.columns)) if not self.rows or any(row[at] != "" for row in self.rows)
        ]
        return [self.columns[at] for at in kept], [[row[at] for at in kept] for row in self.rows]

    def __str__(self) -> str:
        table = plain_table(*self.filled_table())
        return "\n\n".join([format_cell(self.title), table, textwrap.fill(format_cell(self.reading), 100)])

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        image = ""
        if self.chart:
            image = f'<img alt="" src="data:image/svg+xml;base64,{b64encode(self.figure()).decode()}">'
        return f"{image}<pre>{escape(str(self))}</pre>"


@lru_cache(maxsize=128)
def _drawn(chart: Chart, records: str, image_format: ImageFormat, dark: bool) -> bytes:
    from delearn.evaluation.drawing import render

    return render(chart, json.loads(records), image_format, dark=dark)
