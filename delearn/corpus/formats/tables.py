"""CSV and TSV, and sentences that have a number before them, as Leipzig's do."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise, tee

from delearn.corpus.document import SAMPLE_LINES, Document, Question, Text
from delearn.corpus.formats.columns import TEXT_NAMES, choose_column, word_count
from delearn.corpus.formats.wrapping import read_passages
from delearn.corpus.limits import MAX_LINE_CHARACTERS
from delearn.corpus.marks import UNSPACED
from delearn.tables import Row, find_header, find_separator, spelling_key

SENTENCE_NUMBER = re.compile(r'^"?\d+"?(?:[\t;]|,(?!\d+[ .%]))', re.MULTILINE)
# An utterance's id, as in Kaldi's files, or a verse's number.
LINE_ID = re.compile(r'^(?=[^\s\d]*+\d)[^\s,;|"]++ +', re.MULTILINE)
SENTENCE_ID = re.compile(r"(sent|sentence|s)(id|no|num|number|index)|sent|sentence")
QUOTED_CELL = re.compile(r'"(?:(?<![^,;\t\n]")|(?<=[,;] "))(?:[^"]++|"")*+"(?![^,;\t\n])')
# In prose a space or a quote follows the first comma, but for one in a number, an entity or unspaced script.
TIGHT_SEPARATOR = re.compile(
    r"\s*+(?:[^,;\t|&]++|&(?:\w+;)*|(?<=\d),(?=\d+[ .%])"
    r"|(?<=[\u0e00-\uffef])[,;](?=[\u0e00-\uffef])|(?<= )(?:,,|\t))*+"
    r"""(?:[\t|]\s*\S|[,;][^\s"'”’»)])"""
)
NO_ROW = re.compile(r'```|"?sep=.\W*$|[-:| ]+$')
STOPS = (".", "!", "。")
TITLE_LINES = 10
SAMPLE_CHARACTERS = 200_000


def _unquoted(document: Document) -> list[str]:
    """The first rows, with each quoted cell, however many lines it has, as one letter."""
    closing = '"' * (len(document.head) > SAMPLE_CHARACTERS)  # the sample may end within a cell
    text = QUOTED_CELL.sub("q", document.head[:SAMPLE_CHARACTERS] + closing)
    return [line for line in text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip()]


def _names_text(line: str) -> bool:
    return len(line) < 1000 and any(
        cell.strip('" ').lower() in TEXT_NAMES for cell in re.split("[,;\t|]", line)
    )


def _mostly_tight(lines: list[str]) -> bool:
    return 2 * sum(bool(TIGHT_SEPARATOR.match(line)) for line in lines) > len(lines) > 1


def _is_even(lines: list[str], separators: str, share: float) -> bool:
    """Whether this share of the lines have equally many of one separator."""
    counts = Counter((separator, line.count(separator)) for separator in separators for line in lines)
    return any(count and times >= share * len(lines) for (_, count), times in counts.items())


def _is_short(cells: Iterable[str]) -> bool:
    return all(word_count(cell) <= 4 and not cell.rstrip().endswith(("?", *STOPS)) for cell in cells)


def _is_surely_table(document: Document) -> bool:
    sample = document.sample[:TITLE_LINES]
    is_headed = any(
        _names_text(line)
        and (TIGHT_SEPARATOR.match(line) or (re.search("[,;]", line) and SENTENCE_NUMBER.match(below)))
        for line, below in pairwise([*sample, ""])
    )
    is_one_column = "".join(sample[:1]).strip('" ').lower() in TEXT_NAMES[:2]
    lines = _unquoted(document)
    return is_headed or is_one_column or (_mostly_tight(lines) and _is_even(lines, ",;\t|", 0.75))


def _may_be_table(document: Document) -> bool:
    """Its commas are tight but uneven, or even but spaced as in prose."""
    lines = _unquoted(document)
    if _mostly_tight(lines):
        return True
    first = "".join(lines[:1])
    starts_as_one = (
        SENTENCE_NUMBER.match(first) or UNSPACED.search(first[:50]) or _is_short(re.split("[,;]", first))
    )
    return len(lines) > 4 and _is_even(lines, ",;\t" if starts_as_one else "\t", 1)


def _has_ids(document: Document) -> bool:
    ids = {found[0] for line in document.sample if (found := LINE_ID.match(line))}
    return len(ids) > max(0.9 * len(document.sample), 4)


def is_numbered(document: Document) -> bool:
    """Each line has a number or an id, and then one cell that is not quoted, whatever commas it holds."""
    lines, key = document.sample, LINE_ID if _has_ids(document) else SENTENCE_NUMBER
    if not lines or not key.match(lines[0]) or 2 * sum(map(bool, map(key.match, lines))) <= len(lines):
        return False
    rests = [key.sub("", line) for line in _unquoted(document)]
    has_more_cells = 2 * sum(bool(TIGHT_SEPARATOR.match(rest)) for rest in rests) > len(rests)
    has_spaced_cells = len(rests) > 4 and all(re.match(r" \S+[,;] ", rest) for rest in rests)
    return not has_more_cells and not has_spaced_cells and ("\t" in lines[0] or "q" not in rests)


def read_numbered(document: Document) -> Text:
    key = LINE_ID if _has_ids(document) else SENTENCE_NUMBER
    return Text(key.sub("", block) for block in document.blocks())


def is_table(document: Document) -> bool:
    return _is_surely_table(document) or _may_be_table(document)


def _rows(document: Document, separator: str) -> Iterator[Row]:
    """Many writers quote nothing, so a quotation mark that opens no proper cell is text."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    lines: Iterator[tuple[int, str]] = enumerate(document.each_line(), 1)
    while first := next(lines, None):
        number, line = first
        cells = line.split(separator)
        if '"' in line:
            lines, ahead = tee(lines)
            following = (f"{each}\n" for _, each in chain([first], ahead))
            reader = csv.reader(following, delimiter=separator, strict=True, skipinitialspace=True)
            try:
                quoted = next(reader)
            except csv.Error:
                quoted = []
            if quoted and not (separator == "\t" and any("\t" in cell and "\n" in cell for cell in quoted)):
                cells = quoted
                list(islice(lines, reader.line_num - 1))
            del ahead, following, reader  # or they would keep every later line in memory
        if "".join(cells).strip() and not NO_ROW.match(line):
            yield Row(number, tuple(cells))


def _is_heading(row: Row, below: list[Row]) -> bool:
    """It holds no sentence or number, where the rows below it do."""
    cells = [cell.strip() for cell in row.filled]
    has_numbers = any(cell.strip().isdigit() for each in below[:1] for cell in each.cells)
    is_data = any(cell.isdigit() or (cell.endswith(STOPS) and word_count(cell) > 2) for cell in cells)
    return bool(below) and not is_data and (has_numbers or _is_short(cells))


def _layout(document: Document, rows: list[Row]) -> tuple[list[str], int]:
    """The columns' names, or numbers if there is no header, and the line on which the data starts."""
    wanted = [document.column] if document.column and not document.column.isdigit() else TEXT_NAMES
    header = find_header(rows[:TITLE_LINES], {"text": wanted})
    line, cells = header.line, header.cells
    if not line:
        width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        # Titles come first, and a spreadsheet pads them with empty cells.
        at = next((at for at, row in enumerate(rows[:TITLE_LINES]) if _is_first(row, width)), 0)
        if not _is_heading(rows[at], rows[at + 1 :]):
            return [str(place + 1) for place in range(width)], rows[at].line
        line, cells = rows[at]
    names = [cell.strip() for cell in cells]
    return [
        name if name and names.count(name) == 1 else f"{at + 1} {name}".strip()
        for at, name in enumerate(names)
    ], line + 1


def _is_first(row: Row, width: int) -> bool:
    is_title = width > 1 and (row.is_comment or not "".join(row.cells[1:]).strip())
    return not is_title and len(row.cells) == width


def _whole_rows(document: Document, rows: Iterator[Row], names: list[str]) -> Iterator[tuple[str, ...]]:
    for row in rows:
        if len(row.cells) == len(names):
            yield row.cells
        elif not row.is_comment:
            raise Question(
                f"{document.name}, line {row.line}, does not have the table's {len(names)} columns. "
                "Put cells that hold a separator in quotes or, if it is plain text, say so (--read-as text)."
            )


def _tokens(
    document: Document, rows: Iterator[tuple[str, ...]], names: list[str], place: int
) -> Iterator[str]:
    """A token a row. A column that numbers the sentences ends them, or else their punctuation does."""
    ids = [at for at, name in enumerate(names) if SENTENCE_ID.fullmatch(spelling_key(name))]
    for _, sentence in groupby(rows, lambda cells: [cells[at] for at in ids]):
        for cells in sentence:
            is_end = not ids and _is_stop(document, cells[place])
            yield cells[place].strip() + ("\n" if is_end else " ")
        yield "\n"


def _is_stop(document: Document, cell: str) -> bool:
    return len(cell) == 1 and document.profile.ends_sentence(cell)


def _separator(document: Document) -> str:
    lines = _unquoted(document) or [""]
    separator = find_separator("\n".join(lines), {"text": TEXT_NAMES})
    has_bars = "|" in lines[0] and 2 * sum("|" in line for line in lines) > len(lines)
    return "|" if has_bars and separator != "\t" else separator


def read_table(document: Document) -> Text:
    if not (document.read_as or _is_surely_table(document)):
        raise Question(f"{document.name} may be a table (--read-as table) or plain text (--read-as text).")
    rows = _rows(document, _separator(document))
    if not (first := list(islice(rows, SAMPLE_LINES))):
        return Text(iter(()))
    names, start = _layout(document, first)
    first = [row for row in first if row.line >= start]
    whole = [row.cells for row in first if len(row.cells) == len(names)]
    column = choose_column(document, {name: [cells[at] for cells in whole] for at, name in enumerate(names)})
    place, body = names.index(column), _whole_rows(document, chain(first, rows), names)
    sample = [cells[place] for cells in whole]
    is_counted = any(SENTENCE_ID.fullmatch(spelling_key(name)) for name in names if name != column)
    is_single = all(word_count(cell) < 3 and " " not in cell.strip() for cell in sample)
    if is_single and (is_counted or any(_is_stop(document, cell) for cell in sample)):
        return Text(_tokens(document, body, names, place), column)
    # Files that were joined repeat their header.
    texts = (cells[place] for cells in body if spelling_key(cells[place][:100]) != spelling_key(column))
    return read_passages(document, texts, column)
