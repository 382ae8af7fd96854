"""What the cells of a column show about it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from delearn.evaluation.label_headings import ID_KEYS, ITEM, LABEL, is_bookkeeping
from delearn.evaluation.labels import is_gap
from delearn.tables import LayoutError, Table, spelling_key
from delearn.tables.cells import NUMBER, folded
from delearn.tables.layout import IGNORED
from delearn.tables.verdicts import label_named

# A date and a time, with any locale's marks and words between their numbers.
TIMESTAMP = re.compile(r"\d{1,4}\D{1,3}\d\d?\D{1,3}\d{1,4}\D{1,12}\d\d?[:.]\d\d.{0,30}")
# With no more rows than this, columns differ by chance.
FEW_ROWS = 4


def heading_key(table: Table, role: str) -> str:
    return next((spelling_key(table.header[at]) for at in table.columns(role)), "")


def has_ids(table: Table) -> bool:
    """Whether the items' column only numbers the rows, which may then be anything."""
    is_numbered = any(is_numbers(table, at) for at in table.columns(ITEM))
    return heading_key(table, ITEM) in ID_KEYS or (is_numbered and heading_key(table, ITEM) != ITEM)


def values_in(table: Table, at: int) -> set[str]:
    return {value for value in map(folded, table.counts(at)) if not is_gap(value)}


def values_beside(table: Table, columns: Sequence[int]) -> Callable[[int], set[str]]:
    """For any one of `columns`, the values of the others."""
    holders = Counter(value for at in columns for value in values_in(table, at))
    return lambda at: holders.keys() - {value for value in values_in(table, at) if holders[value] == 1}


def alike_columns(table: Table, columns: Sequence[int]) -> list[int]:
    """Those that hold DE labels, or draw on the same few values as another of them."""
    values = {at: values_in(table, at) for at in columns}
    holders = Counter(value for own in values.values() for value in own)

    def is_alike(own: set[str]) -> bool:
        shared = sum(holders[value] > 1 for value in own)
        is_free_text = len(own) > max(len(holders) - len(own) + shared, 3) and shared < len(own) / 4
        return shared > 0 and not is_free_text

    return [at for at in columns if not values[at] or is_alike(values[at]) or is_spelt(table, at)]


def is_like_others(table: Table, at: int) -> bool:
    """Whether all of a column's values are DE labels, or stand in other columns too."""
    rest = set(values_in(table, at))
    for other in range(len(table.header)):
        if rest and other != at:
            rest -= values_in(table, other)
    return is_spelt(table, at) or not rest


def is_spelt(table: Table, at: int) -> bool:
    """Whether a column holds DE, not DE and Hard, and nothing else."""
    values = values_in(table, at)
    return bool(values) and all(map(label_named, values))


def is_numbers(table: Table, at: int) -> bool:
    return all(map(NUMBER.fullmatch, table.counts(at)))


def is_times(table: Table, at: int) -> bool:
    return bool(table.counts(at)) and all(map(TIMESTAMP.fullmatch, table.counts(at)))


def time_columns(table: Table) -> list[int]:
    return [at for at in range(len(table.header)) if is_times(table, at)]


def repeats(table: Table, at: int) -> bool:
    return len(table.counts(at)) < table.counts(at).total()


def is_key(table: Table, first: int, second: int) -> bool:
    """Whether two columns together tell every row from every other."""
    return first != second and _pair_count(table, first, second) == len(table.rows)


def varies(table: Table, item: int, at: int) -> bool:
    """Whether any item's rows differ in this column."""
    return _pair_count(table, item, at) > len({row.cells[item] for row in table.rows})


def _pair_count(table: Table, first: int, second: int) -> int:
    return len({(row.cells[first], row.cells[second]) for row in table.rows})


def unexplained(table: Table, among: Sequence[int] = ()) -> list[int]:
    """The spare columns that may matter, of those that an export marks out, if it marks any."""
    return [at for at in table.spare() if (not among or at in among) and not is_bookkeeping(table.header[at])]


def ask_if_labels(table: Table, at: int, doubt: str) -> LayoutError:
    problem = f"“{table.title(at)}” {doubt}. Is it ignored, or are these labels too?"
    return table.ask_columns(problem, [(IGNORED, at), (LABEL, at)])
