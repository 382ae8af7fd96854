"""Pairs from RTE and FraCaS XML, tables and JSON."""

import io
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from delearn.entailment.pairs import Pair
from delearn.errors import InputError
from delearn.tables import Choices, Read, Row, Table, spelling_key
from delearn.tables.cells import NUMBER, folded, tidy
from delearn.tables.files import XML_START, read_bytes
from delearn.tables.grid import Grid, read_grid
from delearn.tables.layout import IGNORED, MISSING, OPEN, Value
from delearn.tables.records import Records

MAX_PAIRS = 100_000
COLUMNS = {
    "text": ("sentence1", "premise", "t", "sentence_a", "text1", "context", "p"),
    "hypothesis": ("sentence2", "h", "sentence_b", "text2"),
    "label": ("entailment", "entails", "value", "entailment_label", "entailment_judgment", "gold"),
    "id": ("index", "idx", "uid"),
}
# Headings that win over the role's own name.
PREFERRED = {"label": ("goldlabel", "fracasanswer"), "id": ("pairid",)}
MEANINGS = {"yes": True, "no": False, MISSING: None}
SPELLINGS = {
    **dict.fromkeys(("yes", "true", "entailment", "entails", "entailed", "e"), "yes"),
    **dict.fromkeys(("no", "false", "neutral", "contradiction", "unknown", "n", "c"), "no"),
    **dict.fromkeys(("noentailment", "nonentailment", "notentailment", "notentailed"), "no"),
}
# SNLI's annotators did not agree; a test set's labels are withheld; FraCaS's problem has no answer.
NO_LABEL = ("-", "-1", "hidden", "undef")


def read_pairs(path: str | Path, *, data: bytes | None = None, choices: Choices | None = None) -> list[Pair]:
    return pairs_table(path, data=data, choices=choices).content


def pairs_table(
    path: str | Path, *, data: bytes | None = None, choices: Choices | None = None
) -> Read[list[Pair]]:
    """The pairs of a file, whose content tells its format. For an upload, give its bytes as `data`."""
    path, choices = Path(path), choices or Choices()
    data = read_bytes(path, data)
    if XML_START.match(data):
        grid = Grid.of_records(path.name, "XML", "pair", _xml_records(path.name, data))
        if not grid.rows:
            raise InputError(f"{path.name} has no pairs: neither RTE's <pair> nor FraCaS's <problem>.")
    else:
        grid = read_grid(path, data, COLUMNS, choices)
    table = Table(path.name, grid, COLUMNS, choices, _reshape)
    _find_header(table)
    if not table.rows:
        raise table.refusal(f"{path.name} has no pairs.")
    if len(table.rows) > MAX_PAIRS:
        raise table.refusal(f"{path.name} is over the limit of {MAX_PAIRS:,} pairs.")
    _find_columns(table)
    values, pairs = _label_values(table), []
    for number, (line, record) in enumerate(table.records(), 1):
        text, hypothesis = (tidy(record[role]) for role in ("text", "hypothesis"))
        label = MEANINGS[values[record["label"]].meaning] if record.get("label") else None
        try:
            pairs.append(Pair(text, hypothesis, label, record.get("id") or str(number)))
        except InputError as error:
            raise table.error(line, str(error)) from None
    return Read(pairs, table.layout)


def _reshape(table: Table) -> None:
    keys = list(map(spelling_key, table.header))
    if keys[-2:] == ["label1", "goldlabel"]:
        # GLUE's SNLI has up to five annotators' labels under one heading, and then the gold label.
        table.rows = [
            Row(line, (*cells[: len(keys) - 1], *cells[len(keys) - 1 :][-1:])) for line, cells in table.rows
        ]
    if "fracasanswer" in keys and "h" in keys:
        at = keys.index("h")
        table.keep(lambda row: any(row.cells[at : at + 1]), "problems without a hypothesis")


def _find_header(table: Table) -> None:
    """A first row of sentences is a pair, even if its label, such as "entails", could be a heading."""
    if table.grid.header is not None or table.choices.header is not None:
        return
    line, cells = table.grid.rows[0]
    if sum(len(cell.split()) > 2 or cell.endswith(".") for cell in cells) > 1:
        if not {"text", "hypothesis"} & table.named.keys():
            table.head(0)
    elif not any(table.header):
        table.head(line)


def _find_columns(table: Table) -> None:
    for role, keys in PREFERRED.items():
        for at, heading in enumerate(table.header):
            if spelling_key(heading) in keys:
                table.move(role, at)
    labels = [at for at in table.spare() if _holds_labels(table, at)]
    sentences = [at for at in table.spare() if at not in labels and " " in "".join(table.counts(at))]
    if not any(table.header) and len(sentences) == 2 and not table.columns("text"):
        table.take("text", sentences[0])
    for role in ("text", "hypothesis"):
        table.require(role, [at for at in sentences if at in table.spare()])
    if table.column("label") is None and labels:
        if any(table.header) or len(labels) > 1:
            problem = f"“{table.title(labels[0])}” may hold the labels."
            raise table.ask_columns(problem, [("label", labels[0]), (IGNORED, labels[0])])
        table.take("label", *labels)


def _holds_labels(table: Table, at: int) -> bool:
    keys = set(map(folded, table.counts(at))).difference(NO_LABEL)
    is_coded = "label" in table.header[at].casefold() or not table.header[at]
    return bool(keys) and (
        set(map(spelling_key, keys)) <= SPELLINGS.keys() or (is_coded and keys <= set("012"))
    )


def _label_values(table: Table) -> dict[str, Value]:
    values = table.interpret(list(MEANINGS), _guess)
    unknown = [value for value in table.values if value.meaning == OPEN]
    if numbers := sorted(value.text for value in unknown if NUMBER.fullmatch(value.text)):
        # Sets disagree: 0 means entailment in GLUE and on Hugging Face, and its absence elsewhere.
        problem = "the labels are numbers, and sets differ on which one means entailment."
        answers = [("value", f"yes={number}") for number in sorted({"0", "1", *numbers})[:5]]
        raise table.ask(problem, answers)
    if unknown:
        raise table.ask_value(unknown[0], "is not a label. What does it mean?", list(MEANINGS))
    return values


def _guess(texts: list[str], chosen: dict[str, str]) -> dict[str, str]:
    """Only one number can mean entailment, so to name it settles the others."""
    has_number = any(NUMBER.fullmatch(text) and meaning == "yes" for text, meaning in chosen.items())
    guessed = {text: SPELLINGS.get(spelling_key(text), OPEN) for text in texts}
    guessed |= {text: "no" for text in texts if has_number and NUMBER.fullmatch(text)}
    return guessed | dict.fromkeys(NO_LABEL, MISSING)


def _xml_records(name: str, data: bytes) -> Records:
    try:
        elements = (element for _, element in iterparse(io.BytesIO(data.lstrip())))
        pairs = (element for element in elements if element.tag.lower() in ("pair", "problem"))
        for number, pair in enumerate(pairs, 1):
            yield number, pair.attrib | _children(pair)
            pair.clear()
    except DefusedXmlException:
        raise InputError(f"{name} declares XML entities, which are not allowed.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name} is not well-formed XML: {error}.") from None


def _children(pair: Element) -> dict[str, str]:
    """A problem of FraCaS has several premises, which make one text."""
    texts: dict[str, str] = {}
    for child in pair:
        texts[child.tag] = f"{texts.get(child.tag, '')} {''.join(child.itertext())}"
    return texts
