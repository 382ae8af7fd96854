"""A result as a small table, from which its figure and all its downloads are made."""

import textwrap
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from delearn.tables import Cell, csv_bytes, format_cell, latex_table, plain_table

Chart = Literal["iterations", "stacked", "precision", "comparison", "coefficients"]
ImageFormat = Literal["svg", "pdf", "png"]


@dataclass(frozen=True)
class Exhibit:
    """`reading` is one plain sentence on how to read it. `chart` is None for a table with no figure."""

    title: str
    reading: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    chart: Chart | None = None

    @property
    def formatted_rows(self) -> list[list[str]]:
        return [[format_cell(cell) for cell in row] for row in self.rows]

    def records(self) -> list[dict[str, Any]]:
        """The rows by column name, as JSON and `pandas.DataFrame` take them."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def csv(self) -> bytes:
        return csv_bytes(self.columns, self.rows)

    def latex(self) -> str:
        return latex_table(*self._without_empty_columns(), f"{self.title}. {self.reading}")

    def figure(self, image_format: ImageFormat = "svg") -> bytes:
        """The same table always gives the same bytes. Only this method loads matplotlib."""
        from delearn.evaluation.drawing import render

        if self.chart is None:
            raise ValueError(f"“{self.title}” is a table with no figure.")
        return render(self.chart, self.records(), image_format)

    def _without_empty_columns(self) -> tuple[Sequence[str], Sequence[Sequence[Cell]]]:
        kept = [
            at for at in range(len(self.columns)) if not self.rows or any(row[at] != "" for row in self.rows)
        ]
        return [self.columns[at] for at in kept], [[row[at] for at in kept] for row in self.rows]

    def __str__(self) -> str:
        table = plain_table(*self._without_empty_columns())
        return "\n\n".join([format_cell(self.title), table, textwrap.fill(format_cell(self.reading), 100)])

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        image = ""
        if self.chart:
            image = f'<img alt="" src="data:image/svg+xml;base64,{b64encode(self.figure()).decode()}">'
        return f"{image}<pre>{escape(str(self))}</pre>"
