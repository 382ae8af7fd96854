"""Tables as CSV, LaTeX, Markdown and terminal text, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | int | float | None

# Leading apostrophes count, so that text which already looks escaped survives the round trip too.
FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")
NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        # At the start of a row, these would be read as options of the line break before them.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
)


def escape_formula(cell: Cell) -> Cell:
    """Put an apostrophe before text that a spreadsheet would run."""
    if isinstance(cell, str) and FORMULA.match(cell) and not NEGATIVE_NUMBER.fullmatch(cell):
        return "'" + cell
    return cell


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """CSV that is safe to open in a spreadsheet. Numbers keep all their digits, and None is an empty cell."""
    output = io.StringIO()
    csv.writer(output).writerows(map(escape_formula, row) for row in (header, *rows))
    return output.getvalue()


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """`csv_text` as a download: without the byte-order mark, Excel garbles accents."""
    return csv_text(header, rows).encode("utf-8-sig")


def format_cell(cell: Cell) -> str:
    """A cell for people to read, on one line."""
    if isinstance(cell, float):
        return f"{cell:z.3f}"
    return "–" if cell is None else " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(cell)).split())


def latex_text(cell: Cell) -> str:
    if isinstance(cell, int | float):
        return format_cell(cell).replace("-", "$-$")
    return re.sub("-(?=-)", "-{}", format_cell(cell).translate(LATEX_ESCAPES))


def latex_table(header: Sequence[str], rows: Sequence[Sequence[Cell]], caption: str) -> str:
    """A floating table. The document needs booktabs, and T1 or Unicode fonts."""
    alignment = "".join("r" if numeric else "l" for numeric in numeric_columns(header, rows))
    head, *body = (" & ".join(map(latex_text, row)) + r" \\" for row in (header, *rows))
    lines = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", head]
    lines += [r"\midrule", *body, r"\bottomrule", r"\end{tabular}", rf"\caption{{{latex_text(caption)}}}"]
    return "\n".join([*lines, r"\end{table}", ""])


def markdown_text(cell: Cell) -> str:
    return re.sub(r"[\\`*_\[\]<>|&#~$]", r"\\\g<0>", format_cell(cell))


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    head, *body = (map(markdown_text, row) for row in (header, *rows))
    rule = ("--:" if numeric else "---" for numeric in numeric_columns(header, rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *body))


def plain_table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    """Aligned columns for a terminal."""
    lines = [[format_cell(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    aligners = [str.rjust if numeric else str.ljust for numeric in numeric_columns(header, rows)]
    return "\n".join(
        "  ".join(
            align(cell, width) for cell, width, align in zip(line, widths, aligners, strict=True)
        ).rstrip()
        for line in lines
    )


def numeric_columns(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[bool]:
    return [not any(isinstance(row[at], str) for row in rows) for at in range(len(header))]
