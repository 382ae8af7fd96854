"""A table while it is being read: its cells, and each decision about them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from delearn.errors import InputError
from delearn.tables.cells import brief, folded, tidy
from delearn.tables.files import check_size
from delearn.tables.grid import Grid, read_grid
from delearn.tables.headers import Columns, Row, find_header, positions_in, spelling_key
from delearn.tables.layout import IGNORED, OPEN, Choices, Column, Layout, LayoutError, Setting, Value

MAX_VALUES = 200
MOST_ANSWERS = 6
OFFERED_HEADERS = 6


class Table:
    """Rows as wide as the header. A column has the role that the user chose, else the one that its heading
    names, else whichever a reader then gives it. Every refusal carries the layout as it stands."""

    def __init__(
        self, name: str, grid: Grid, columns: Columns, choices: Choices, reshape: "Reshape | None" = None
    ) -> None:
        if not grid.rows:
            raise InputError(f"{name} is empty.")
        self.name, self.grid, self.wanted, self.choices = name, grid, columns, choices
        self.format = grid.format
        self.settings = {setting.name: setting for setting in grid.settings}
        self.values: list[Value] = []
        self.meanings: tuple[str, ...] = ()
        self._reshape = reshape
        self.head(self._header_line())

    def _header_line(self) -> int:
        if self.choices.header is not None:
            return self.choices.header
        # A heading that the user names shows where the header is, as one that we know does.
        named = {heading: () for heading in self.choices.columns if not heading.startswith("#")}
        return find_header(self.grid.rows, {**self.wanted, **named}).line

    def head(self, line: int) -> None:
        """Take this line as the header, or none for 0, and give the columns their roles anew."""
        self.header, self.rows = self.grid.header or (), self.grid.rows
        self.notes: list[str] = []
        if self.grid.header is None:
            self._split_off_header(line)
        if self._reshape:
            self._reshape(self)
        overlong = next(filter(self._overflows, self.rows), None) if self.header else None
        self._square()
        self._assign_roles()
        if overlong:
            fix = "Put quotes around a cell that holds the separator."
            raise self.error(overlong.line, f"more cells than the header has. {fix}")

    def _split_off_header(self, line: int) -> None:
        lines = {row.line: row for row in self.rows}
        if line and line not in lines:
            raise InputError(f"{self.name} has no row on line {line}.")
        shown = sorted({*islice(lines, OFFERED_HEADERS), line} - {0})
        offered = {str(at): f"line {at} ({brief(', '.join(lines[at].filled), 30)})" for at in shown}
        self.decide("header", str(line), {"0": "none"} | offered)
        if line:
            self.header = lines[line].cells
            # Files that were joined repeat their header.
            repeated = self.header if len(self.header) > 1 else None
            self.rows = [row for row in self.rows if row.line > line and row.cells != repeated]

    def _overflows(self, row: Row) -> bool:
        return "separator" in self.settings and any(row.cells[len(self.header) :]) and not row.is_comment

    def _square(self) -> None:
        """Drop the blank columns, and pad short rows."""
        every = (self.header, *(row.cells for row in self.rows))
        self._places = sorted({at for cells in every for at, cell in enumerate(cells) if cell})
        check_size(self.name, 0, len(self._places) * len(self.rows))

        def pick(cells: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(cells[at] if at < len(cells) else "" for at in self._places)

        self.header, self.rows = pick(self.header), [Row(line, pick(cells)) for line, cells in self.rows]
        self._counts: dict[int, Counter[str]] = {}

    def _assign_roles(self) -> None:
        self.roles = [IGNORED] * len(self.header)
        self.chosen: set[int] = set()
        for column, role in self.choices.columns.items():
            if role not in (*self.wanted, IGNORED):
                raise self.refusal(
                    f"“{role}” is not a role. Use one of: {', '.join(self.wanted)}, {IGNORED}."
                )
            self.roles[at := self._find(column)] = role
            self.chosen.add(at)
        headings = ["" if at in self.chosen else heading for at, heading in enumerate(self.header)]
        unfilled = {role: aliases for role, aliases in self.wanted.items() if role not in self.roles}
        self.named = positions_in(headings, unfilled)
        for role, at in self.named.items():
            self.roles[at] = role

    def _find(self, column: str) -> int:
        numbers = [f"#{place + 1}" for place in self._places]
        keys = list(map(spelling_key, self.header))
        for key, among in ((column, numbers), (column, self.header), (spelling_key(column), keys)):
            if key and among.count(key) == 1:
                return among.index(key)
        raise self.refusal(f"{self.name} has no single column “{column}”. Name one by its number, as in #2.")

    @property
    def may_have_header(self) -> bool:
        """Whether a row may be a header whose headings we do not know."""
        return not self.grid.header and not any(self.header) and self.choices.header is None

    def title(self, at: int) -> str:
        return tidy(self.header[at]) or f"column {self._places[at] + 1}"

    def counts(self, at: int) -> Counter[str]:
        """How often each text stands in a column."""
        if at not in self._counts:
            self._counts[at] = Counter(row.cells[at] for row in self.rows if row.cells[at])
        return self._counts[at]

    def columns(self, role: str) -> list[int]:
        return [at for at, given in enumerate(self.roles) if given == role]

    def spare(self) -> list[int]:
        """The columns that hold something, and that neither the user nor the reader has placed."""
        return [at for at in self.columns(IGNORED) if at not in self.chosen and self.counts(at)]

    def column(self, role: str) -> int | None:
        """The one column with this role, if there is one."""
        found = self.columns(role)
        if len(found) > 1:
            raise self.refusal(f"{self.name}: only one column can be the {role}.")
        if found and self.named.get(role) == found[0]:
            key = spelling_key(self.header[found[0]])
            if twins := [at for at in self.spare() if spelling_key(self.header[at]) == key]:
                problem = f"two columns are headed “{self.title(found[0])}”."
                raise self.ask_columns(problem, [(role, at) for at in (*found, *twins)])
        return found[0] if found else None

    def require(self, role: str, likely: Sequence[int]) -> int:
        """The column with this role; else the only likely one; else the user must say."""
        if (at := self.column(role)) is not None:
            return at
        if len(likely) == 1:
            self.take(role, likely[0])
            return likely[0]
        if not (offered := likely or self.spare()):
            raise self.refusal(f"{self.name} has no {role} column. Head it “{role}”.")
        raise self.ask_columns(f"which is the {role} column?", [(role, at) for at in offered])

    def take(self, role: str, *columns: int) -> None:
        """Give columns a role, unless the user gave them one."""
        for at in set(columns) - self.chosen:
            self.named.pop(self.roles[at], None)
            self.roles[at] = role

    def move(self, role: str, at: int) -> None:
        """Give a role to this column alone, unless the user placed either."""
        if self.chosen.isdisjoint([at, *self.columns(role)]):
            self.take(IGNORED, *self.columns(role))
            self.take(role, at)

    def decide(self, setting: str, value: str, offered: dict[str, str]) -> None:
        self.settings[setting] = Setting(setting, value, offered, getattr(self.choices, setting) is not None)

    def keep(self, is_wanted: Callable[[Row], bool], reason: str) -> None:
        """Leave out the other rows, and say so."""
        kept = list(filter(is_wanted, self.rows))
        if dropped := len(self.rows) - len(kept):
            self.notes.append(f"Rows left out, as {reason}: {dropped:,}.")
        self.rows, self._counts = kept, {}

    def interpret(
        self, meanings: Sequence[str], guess: Callable[[list[str], dict[str, str]], Mapping[str, str]]
    ) -> dict[str, Value]:
        """The value of each text in the label columns. `guess` gets the folded texts and the meanings that
        the user chose, and gives the meanings that it can. The others are OPEN."""
        self.meanings, offered = tuple(meanings), {spelling_key(meaning): meaning for meaning in meanings}
        if wrong := [each for each in self.choices.values.values() if spelling_key(each) not in offered]:
            raise self.refusal(f"“{wrong[0]}” is not a meaning. Use one of: {', '.join(meanings)}.")
        chosen = {folded(text): offered[spelling_key(each)] for text, each in self.choices.values.items()}
        labels = self.columns("label")
        written = Counter(row.cells[at] for row in self.rows for at in labels if row.cells[at])
        spellings: dict[str, list[str]] = {}
        for text in written:
            spellings.setdefault(folded(text), []).append(text)
        if len(spellings) > MAX_VALUES:
            raise self.refusal(
                f"{self.name} has {len(spellings):,} different labels; the limit is {MAX_VALUES}."
            )
        decided = {**guess(list(spellings), chosen), **chosen}
        self.values = [
            Value(tidy(texts[0]), sum(map(written.__getitem__, texts)), decided.get(key, OPEN), key in chosen)
            for key, texts in spellings.items()
        ]
        return {
            text: value
            for value, texts in zip(self.values, spellings.values(), strict=True)
            for text in texts
        }

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line number and its cells by role, for the roles that a column has."""
        positions = {role: at for role in self.wanted if (at := self.column(role)) is not None}
        for line, cells in self.rows:
            yield line, {role: cells[at] for role, at in positions.items()}

    @property
    def layout(self) -> Layout:
        columns = (
            Column(place + 1, tidy(self.header[at]), self._examples(at), self.roles[at], at in self.chosen)
            for at, place in enumerate(self._places)
        )
        return Layout(
            file=self.name,
            format=self.format,
            settings=tuple(self.settings.values()),
            columns=tuple(columns),
            roles=(*self.wanted, IGNORED),
            values=tuple(self.values),
            meanings=self.meanings,
            notes=tuple(self.notes),
        )

    def _examples(self, at: int) -> tuple[str, ...]:
        first = dict.fromkeys(row.cells[at] for row in self.rows[:50] if row.cells[at])
        return tuple(map(brief, islice(first, 3)))

    def refusal(self, problem: str) -> LayoutError:
        return LayoutError(problem, self.layout)

    def error(self, line: int, problem: str, answers: Sequence[tuple[str, str]] = ()) -> LayoutError:
        return LayoutError(f"{self.name}, {self.grid.unit} {line}: {problem}", self.layout, answers)

    def ask(self, problem: str, answers: Sequence[tuple[str, str]]) -> LayoutError:
        return LayoutError(f"{self.name}: {problem}", self.layout, answers)

    def ask_columns(self, problem: str, readings: Sequence[tuple[str, int]]) -> LayoutError:
        """Each reading is a role with the column that may have it."""
        self.take(OPEN, *(at for _, at in readings))
        answers = [("column", f"{role}={self._reference(at)}") for role, at in readings[:MOST_ANSWERS]]
        return self.ask(problem, answers)

    def _reference(self, at: int) -> str:
        heading, keys = self.header[at], list(map(spelling_key, self.header))
        is_handy = heading == brief(heading) and keys[at] and keys.count(keys[at]) == 1
        return heading if is_handy and not heading.startswith("#") else f"#{self._places[at] + 1}"

    def ask_setting(self, problem: str, setting: str, *values: object) -> LayoutError:
        self.settings[setting] = replace(self.settings[setting], value=OPEN)
        return self.ask(problem, [(setting, str(each)) for each in values])

    def ask_value(self, value: Value, problem: str, meanings: Sequence[str]) -> LayoutError:
        labels = self.columns("label")
        line = next(row.line for row in self.rows for at in labels if tidy(row.cells[at]) == value.text)
        answers = [("value", f"{meaning}={value.text}") for meaning in meanings]
        return self.error(line, f"“{brief(value.text)}” {problem}", answers)


# Puts right the header and rows of a program's export, before the columns get their roles.
Reshape = Callable[[Table], None]


def read_table(
    path: str | Path,
    columns: Columns,
    *,
    data: bytes | None = None,
    choices: Choices | None = None,
    reshape: Reshape | None = None,
) -> Table:
    """Read CSV, TSV, xlsx or JSON. Cells lose the spaces around them, and are otherwise never retyped.

    The header is the row that names the most of `columns`, and rows above it are dropped as titles.
    If no row names any, every row is kept.
    """
    path, choices = Path(path), choices or Choices()
    return Table(path.name, read_grid(path, data, columns, choices), columns, choices, reshape)
