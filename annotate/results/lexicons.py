"""A lexicon's files, and its comparison with a list."""

from typing import Any

from annotate.models import Lexicon
from annotate.results.exports import EXAMPLE_PARTS, json_bytes
from delearn.corpus import load_profile
from delearn.errors import InputError
from delearn.evaluation import Exhibit, translation_exhibit
from delearn.tables import Cell, csv_bytes

COLUMNS = ["word", "forms", "votes", "settled_by", "found_by", *(f"example_{part}" for part in EXAMPLE_PARTS)]


def as_json(lexicon: Lexicon) -> bytes:
    document: dict[str, Any] = {"name": lexicon.name, "language": lexicon.language}
    if study := lexicon.study:
        corpus = {"name": study.corpus.name, "checksum": study.corpus.checksum}
        document |= {"study": study.name, "corpus": corpus}
    return json_bytes(document | {"made": lexicon.created_at.isoformat(), "operators": lexicon.operators})


def as_csv(lexicon: Lexicon) -> bytes:
    """An operator a row, with its first example inference. The JSON has them all."""
    return csv_bytes(COLUMNS, map(row_of, lexicon.operators))


def row_of(operator: dict[str, Any]) -> list[Cell]:
    example: dict[str, str] = next(iter(operator.get("examples", [])), {})
    return [
        operator["word"],
        ", ".join(operator["forms"]),
        ", ".join(f"{count} {label}" for label, count in sorted(operator.get("votes", {}).items())),
        operator.get("settled_by"),
        "; ".join(f"{place['ranking']} (rank {place['rank']})" for place in operator.get("found_by", [])),
        *map(example.get, EXAMPLE_PARTS),
    ]


def comparison(lexicon: Lexicon, other: Lexicon) -> Exhibit:
    if lexicon.language != other.language:
        raise InputError(f"“{other}” is in {other.language}. Translate it into {lexicon.language} first.")
    operators = {each["word"]: each["forms"] for each in lexicon.operators}
    return translation_exhibit(operators, other.words, load_profile(lexicon.language).lemma, lexicon.judged)


FILES = {"csv": as_csv, "json": as_json}
