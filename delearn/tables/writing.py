"""Tables as CSV, LaTeX, Markdown and terminal text, in which users' text stays text."""

import csv
import io
import math
import re
import textwrap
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
        '"': r"\texttt{\symbol{34}}",
        "`": r"\textasciigrave{}",
        "\N{ZERO WIDTH SPACE}": r"\hspace{0pt}",
        # At the start of a row, these would be read as options of the line break before them.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
)
# The article class's text on A4, at 10 to 12 points: its width in a table's ems, and its height in a table's
# lines, less the heading and rules.
PAGE_WIDTH, PAGE_LINES = 38.5, 42
CAPTION_SCALE = 1.5
COLUMN_GAP = 0.5
HEADING_CHARACTERS = 6
LONG_WORD = re.compile(r"\S{16}(?=\S{4})")
LETTER_WIDTHS = [(" .,:;'()ijlft-", 0.4), ("0123456789acegorsz–", 0.51), ("bdhknpquvxy", 0.56)]
CONTINUED = r"\addtocounter{table}{-1}\caption[]{Continued.}"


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
    breakable = LONG_WORD.sub("\\g<0>\N{ZERO WIDTH SPACE}", format_cell(cell))
    return re.sub("-(?=-)", "-{}", breakable.translate(LATEX_ESCAPES))


def latex_table(header: Sequence[str], rows: Sequence[Sequence[Cell]], caption: str) -> str:
    """A floating table that fits A4, in parts if it is long. The document needs only booktabs.

    Columns of text that would make it too wide become lines across it: those before the first number head
    the rows that share them, and the others follow their row.
    """
    numeric = numeric_columns(header, rows)
    spread = _too_wide(header, rows, numeric)
    first_number = [*numeric, True].index(True)

    def across(row: Sequence[Cell], columns: Iterable[int]) -> list[str]:
        return [f"{header[at]}: {row[at]}" for at in columns if at in spread and row[at]]

    def in_grid(cells: Iterable[str]) -> str:
        return " & ".join("" if at in spread else cell for at, cell in enumerate(cells)) + r" \\"

    parts: list[list[str]] = [[]]
    room = PAGE_LINES - CAPTION_SCALE * _lines(caption)
    group: list[str] = []
    for row in rows:
        above, below = across(row, range(first_number)), across(row, range(first_number, len(header)))
        if room < 1 + sum(map(_lines, above + below)):
            parts.append([])
            room, group = PAGE_LINES - CAPTION_SCALE, []
        if above == group:
            above = []
        else:
            group = above
        parts[-1] += [*map(_full_line, above), in_grid(map(latex_text, row)), *map(_full_line, below)]
        room -= 1 + sum(map(_lines, above + below))
    alignment = "".join("r" if is_number else "l" for is_number in numeric)
    head = in_grid(map(_stacked, header, alignment))
    captions = [rf"\caption{{{latex_text(caption)}}}", *[CONTINUED] * (len(parts) - 1)]
    # LaTeX holds back only a few dozen floats, so each part is put out before the next.
    return "\\clearpage\n".join(
        _float(alignment, head, body, written) for body, written in zip(parts, captions, strict=True)
    )


def _float(alignment: str, head: str, body: list[str], caption: str) -> str:
    lines = [
        r"\begin{table}",
        rf"{{\footnotesize\setlength{{\tabcolsep}}{{{COLUMN_GAP / 2}em}}",
        rf"\begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{alignment}@{{}}}}",
        *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular*}\par}",
        r"\setlength{\emergencystretch}{\linewidth}",
        caption,
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _full_line(text: str) -> str:
    """A row that takes no room from any column."""
    paragraph = rf"\parbox[t]{{\linewidth}}{{\raggedright\itshape {latex_text(text)}\strut}}"
    return rf"\multicolumn{{1}}{{@{{}}l}}{{\makebox[0pt][l]{{{paragraph}}}}} \\"


def _stacked(heading: str, side: str) -> str:
    lines = r"\\".join(map(latex_text, _heading_lines(heading)))
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{lines}\end{{tabular}}" if r"\\" in lines else lines


def _heading_lines(heading: str) -> list[str]:
    return textwrap.wrap(format_cell(heading), HEADING_CHARACTERS, break_long_words=False)


def _too_wide(header: Sequence[str], rows: Sequence[Sequence[Cell]], numeric: list[bool]) -> set[int]:
    """The fewest columns of text that have to leave the grid."""
    widths = {
        at: max(map(_width, {*_heading_lines(heading), *(format_cell(row[at]) for row in rows)}), default=0)
        for at, heading in enumerate(header)
    }
    excess = sum(widths.values()) + COLUMN_GAP * len(header) - PAGE_WIDTH
    spread = set()
    for at in sorted(widths, key=widths.__getitem__, reverse=True):
        if excess > 0 and not numeric[at]:
            spread.add(at)
            excess -= widths[at]
    return spread


def _width(text: str) -> float:
    """In ems, erring on the wide side."""
    return sum(next((ems for letters, ems in LETTER_WIDTHS if letter in letters), 1.1) for letter in text)


def _lines(text: str) -> int:
    """How many lines a paragraph takes, allowing for their ragged ends."""
    return math.ceil(_width(format_cell(text)) / (0.8 * PAGE_WIDTH))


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
