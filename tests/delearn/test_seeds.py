import json
import sys

import pytest

from delearn.discovery import Settings
from delearn.errors import InputError
from delearn.seeds import seldom_licensed, suggest_seeds
from delearn_site.cli import main
from tests.support.indexing import index_of
from tests.support.romanian import enciphered, romanian_text


def test_the_command_finds_any_and_not_with_no_profile(tmp_path, monkeypatch, capsys):
    (tmp_path / "text.txt").write_text(text := romanian_text() + "\nIt is not so, and there is not much." * 9)
    command = ["delearn", "seeds", str(tmp_path / "text.txt"), "--language", "und", "--top"]
    monkeypatch.setattr(sys, "argv", [*command, "1", "--format", "jsonl"])
    main()
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(row["kind"], row["word"]) for row in rows] == [("any", "vreun"), ("negation", "nu")]
    for row in rows:
        assert row["count"] == text.count(f" {row['word']} ")
        assert [each["text"][slice(*each["spans"][0])] for each in row["sentences"]] == [row["word"]] * 3
    monkeypatch.setattr(sys, "argv", [*command, "9"])
    main()
    table = capsys.readouterr().out
    assert "  nu\n" in table and "  not\n" not in table


@pytest.mark.parametrize("text", [enciphered(romanian_text()), "12 34."], ids=["enciphered", "wordless"])
def test_an_unknown_language_gets_no_guess(tmp_path, text):
    with pytest.raises(InputError, match="Cannot tell"):
        suggest_seeds(index_of(tmp_path, text, "und"))


def test_seeds_that_negation_seldom_licenses_are_named_where_that_can_be_told(tmp_path):
    idiom, rare, free = "\nEl nu mai vine." * 99, "\nVine deloc.", "\nEvită orice risc." * 99
    index = index_of(tmp_path, romanian_text() + idiom + rare + free, "ro")
    seeds = "vreun, Mai, deloc, orice, absent"
    assert seldom_licensed(index, Settings(seeds=seeds)) == ["mai"]
    assert seldom_licensed(index, Settings(seeds=seeds, known=())) == []
