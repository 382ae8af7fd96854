"""Word lists: a word or phrase a line, or a table's column of words."""

import re
from collections.abc import Callable
from pathlib import Path

from delearn.errors import InputError
from delearn.tables.cells import NUMBER, brief, folded, tidy
from delearn.tables.headers import Row, spelling_key
from delearn.tables.layout import Choices, LayoutError, Read
from delearn.tables.reading import Table, read_table
from delearn.tables.verdicts import DE, label_meant, label_named

WORD, VERDICT = "word", "DE label"
WORD_HEADINGS = ("words", "operator", "operators", "candidate", "term", "phrase", "token", "seed", "lemma")
LIST_COLUMNS = {WORD: WORD_HEADINGS, VERDICT: ()}
# Words that may head a list, and may as well be on it.
LIKE_A_HEADING = {
    *(WORD, *WORD_HEADINGS, "candidates", "seeds", "distractor", "distractors", "npi", "npis", "ranking"),
    *("list", "terms", "verb", "verbs", "lemmas", "expression", "items", "cuvânt", "cuvant", "cuvinte"),
    *("wort", "wörter", "mot", "mots", "palabra", "palabras", "parola", "parole", "слово", "слова"),
    *("palavra", "palavras", "woord", "woorden", "słowo", "słowa", "kelime", "sözcük", "λέξη"),
    *("词", "词语", "单词", "词汇", "詞", "詞語", "單詞", "詞彙", "単語", "語", "단어"),
    *("كلمة", "الكلمة", "واژه", "מילה", "शब्द"),
}
EDIT = "Put one word on each line, or head the column of words “word”."
COMMENT = re.compile(r"\s#(?:\s|$)")
LIST_MARK = re.compile(
    r"^([(（]?\d+[.)）、．](\s+|(?=\D))|(\d+ ?[-–:]|\(?([a-z]|[ivx]+)[.)]|[-*+–—·])\s+|[•◦▪‣①-⑳]\s*)"
)
# A gloss, a score or a remark after the word.
ASIDE = re.compile(r"""(?<=\S)( [-–—=→] .+|(: |：).+| ?[(（\[][^()]*[)）\]]| ['‘"“„].+['’"”“])$""")
OTHER_COMMAS = re.compile("[，、،；؛]")
HEADS_VERDICTS = re.compile(r"(?i:label|verdict|judge?ment)|(?<![^\W_])DE(?![^\W_])")


def word_list(
    path: str | Path, *, data: bytes | None = None, choices: Choices | None = None, only_de: bool = True
) -> Read[list[str]]:
    """A word or phrase a line, with `#` comments, or a table's word column. In order, without repeats."""
    table = read_table(path, LIST_COLUMNS if only_de else {WORD: WORD_HEADINGS}, data=data, choices=choices)
    find_words(table, only_de=only_de)
    ask_about_heading(table)
    return Read(words_of(table), table.layout)


def read_words(path: str | Path, *, data: bytes | None = None) -> list[str]:
    """As `word_list`, where there are no choices to make: what is unclear must be put right in the file."""
    table = read_table(path, LIST_COLUMNS, data=data)
    try:
        find_words(table)
        return words_of(table)
    except LayoutError as error:
        raise InputError(f"{error.problem} {EDIT}" if error.answers else error.problem) from None


def find_words(
    table: Table, is_entry: Callable[[Row], bool] = lambda row: not row.is_comment, *, only_de: bool = True
) -> None:
    """Settle which column holds the words and, where they have labels, leave out those that are not DE."""
    table.keep(is_entry, "comments")
    if table.may_have_header and _heads_numbers(table):
        table.head(table.rows[0].line)
        table.keep(is_entry, "comments")
    if only_de and (likely := [at for at in table.spare() if _holds_verdicts(table, at)]):
        table.require(VERDICT, likely)
    _find_word_column(table)
    if (at := table.column(VERDICT)) is not None:
        reason = f"they are not DE in “{table.title(at)}”"
        table.keep(lambda row: label_meant(folded(row.cells[at])) == DE, reason)


def _holds_verdicts(table: Table, at: int) -> bool:
    """Whether a column beside the words says of some that they are not DE."""
    texts = list(map(folded, table.counts(at)))
    meant = list(filter(None, map(label_meant, texts)))
    signs = [HEADS_VERDICTS.search(table.header[at]), any(map(label_named, texts))]
    is_about_de = all(signs) or (any(signs) and 2 * len(meant) > len(texts))
    is_beside = len(table.header) > 1 and (any(table.header) or len(table.rows) > 1)
    return is_beside and is_about_de and set(meant) != {DE}


def _find_word_column(table: Table) -> None:
    """With no heading to go by, the words are in the one column that is neither numbers nor comments."""
    if table.column(WORD) is not None or not table.rows:
        return
    if not any(table.header):
        table.rows = list(map(_before_comment, table.rows))
    filled = [at for at in table.spare() if any(row.cells[at] for row in table.rows)]
    likely = [at for at in filled if not is_numeric(table, at)]
    if len(filled) == 1 and not table.named:
        likely = filled
    elif not any(table.header) and _is_one_list(table, likely):
        table.take(WORD, *likely)
        return
    elif len(likely) > 1 and table.may_have_header:
        raise _ask_which(table, likely)
    table.require(WORD, likely)


def _heads_numbers(table: Table) -> bool:
    tops = (table.rows[0].cells[at] for at in table.spare() if is_numeric(table, at))
    return len(table.header) > 1 and any(top and not NUMBER.fullmatch(top) for top in tops)


def _before_comment(row: Row) -> Row:
    cells = list(row.cells)
    for at, cell in enumerate(cells):
        if COMMENT.search(cell) or (cell.startswith("#") and any(cells[:at])):
            cells[at:] = ["" if cell.startswith("#") else cell] + [""] * (len(cells) - at - 1)
            break
    return Row(row.line, tuple(cells))


def _is_one_list(table: Table, columns: list[int]) -> bool:
    """Words along a single line, or lines with their one word indented in different ways."""
    return len(columns) > 1 and (len(table.rows) == 1 or all(len(row.filled) == 1 for row in table.rows))


def _ask_which(table: Table, likely: list[int]) -> LayoutError:
    """A column that is named by its first cell has that as its heading, so one answer settles both."""
    first = table.rows[0]
    numbered = table.ask_columns("", [(WORD, at) for at in likely]).answers
    headed = [("column", f"{WORD}={first.cells[at]}") for at in likely[:3] if first.cells[at]]
    return table.ask("it has several columns, and none is headed “word”.", [*headed, *numbered[:3]])


def is_numeric(table: Table, at: int) -> bool:
    """Apart from the first row, which may be a header that we do not know."""
    rows = table.rows if any(table.header) else table.rows[1:] or table.rows
    cells = [row.cells[at] for row in rows if row.cells[at]]
    return bool(cells) and all(map(NUMBER.fullmatch, cells))


def ask_about_heading(table: Table) -> None:
    if not table.may_have_header or len(table.rows) < 2:
        return
    first, at = table.rows[0], table.columns(WORD)[0]
    heading, words = first.cells[at], [row.cells[at] for row in table.rows[1:]]
    beside = [
        other for other in table.spare() if first.cells[other] and not NUMBER.fullmatch(first.cells[other])
    ]
    stands_out = len(words) > 3 and heading[:1].isupper() and not any(word[:1].isupper() for word in words)
    is_named = LIKE_A_HEADING.intersection(map(spelling_key, re.split(r"[\s_]", heading)))
    if beside or stands_out or is_named or heading.endswith((":", "：")):
        raise table.ask_setting(f"“{brief(heading)}” may be a heading or a word.", "header", first.line, 0)


def entries_of(table: Table) -> list[tuple[int, str]]:
    """Each cell of the words with its line, less any comment, bullet or number in the list."""
    columns = table.columns(WORD)
    cells = [(line, COMMENT.split(row[at])[0]) for line, row in table.rows for at in columns if row[at]]
    entries = [(line, LIST_MARK.sub("", tidy(cell))) for line, cell in cells]
    if len(entries) > 1 and all(entry.startswith(f"{place} ") for place, (_, entry) in enumerate(entries, 1)):
        entries = [(line, entry.partition(" ")[2]) for line, entry in entries]
    if len(table.header) == 1 and not table.choices.separator:
        entries = _parted(table, entries)
    if not entries:
        raise table.refusal(f"{table.name} has no words.")
    numbered = [entry for _, entry in entries if " " in entry and any(map(NUMBER.fullmatch, entry.split()))]
    is_guessed = "separator" in table.settings and not table.choices.separator and len(table.header) == 1
    if is_guessed and WORD not in table.named and len(numbered) > len(entries) / 2:
        problem = f"“{brief(numbered[0])}” may be a phrase, or a word and its figures."
        raise table.ask_setting(problem, "separator", "none", "space")
    return entries


def _parted(table: Table, entries: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The words of a plain list, without their glosses, and parted at the commas of other scripts."""
    if glossed := [entry for _, entry in entries if ASIDE.search(entry)]:
        table.notes.append(f"What follows a word is left out, as in “{brief(glossed[0])}”.")
    entries = [(line, ASIDE.sub("", entry)) for line, entry in entries]
    # Chinese keeps this comma for lists. After any other, there may be a gloss or the rest of a phrase.
    unclear = [(line, entry) for line, entry in entries if OTHER_COMMAS.search(entry.replace("、", ""))]
    if len(entries) > 1 and unclear and "separator" in table.settings:
        problem = f"“{brief(unclear[0][1])}” may be one phrase. If it is not, put one word on each line."
        raise table.ask_setting(problem, "separator", "none")
    parts = ((line, part.strip()) for line, entry in entries for part in OTHER_COMMAS.split(entry))
    return [(line, part) for line, part in parts if part]


def words_of(table: Table) -> list[str]:
    return list(dict.fromkeys(entry for _, entry in entries_of(table)))
