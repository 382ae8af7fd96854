import csv
import json
import os
import subprocess
import sys

import pytest

from delearn import __version__
from delearn.corpus import checksum
from delearn.encoder import encoder_name
from tests.support.text import OPERATORS, corpus_text

PAPER = ["--method", "paper", "--min-frequency", "5", "--iterations", "2"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("discover")
    (folder / "corpus.txt").write_text(corpus_text(1000))
    (folder / "latin.txt").write_bytes("Any café.".encode("latin-1"))
    (folder / "seeds.txt").write_bytes("Any\r\n\r\nat all\r\n".encode("utf-8-sig"))
    (folder / "pairs.tsv").write_text("a\tb\n" + corpus_text(1000).replace("\n", "\tIt is not so.\n"))
    (folder / "npis.txt").write_text("basket\n")
    return folder


@pytest.fixture
def discover(folder):
    def run(*options, path="corpus.txt", method=("--method", "robust")):
        command = [
            sys.executable,
            "-m",
            "delearn_site",
            "discover",
            path,
            "--language",
            "en",
            *method,
            *options,
        ]
        environment = os.environ | {"DELEARN_DATA_DIR": str(folder / "data")}
        return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=folder, env=environment)

    return run


def test_by_default_a_table_shows_the_last_ranking(discover):
    result = discover("--top", "8")
    assert result.stdout.startswith("Iteration 0. Clues: any.")
    assert {line.split()[1] for line in result.stdout.splitlines()[-8:]} == set(OPERATORS)
    assert "Read 1,000 sentences" in result.stderr
    assert "corpus.txt: plain text, lines not joined; 1,000 sentences.\n  | " in result.stderr


def test_jsonl_and_csv_hold_every_iteration_and_jsonl_says_what_made_it(discover, folder):
    records = list(map(json.loads, discover(*PAPER, "--format", "jsonl").stdout.splitlines()))
    assert [(record["iteration"], len(record["clues"])) for record in records] == [(0, 1), (1, 2), (2, 3)]
    assert (records[0]["corpus"], records[0]["version"]) == (checksum(folder / "corpus.txt"), __version__)
    assert records[0]["settings"].items() >= {"seeds": ["any"], "min_contexts": 11}.items()
    rows = csv.DictReader(discover(*PAPER, "--format", "csv").stdout.lstrip("\ufeff").splitlines())
    expected = [(record["iteration"], *pair) for record in records for pair in record["ranking"]]
    assert [(int(row["iteration"]), row["word"], float(row["score"])) for row in rows] == expected


def test_every_format_carries_the_frames_of_the_top_candidates(discover):
    options = ["--top", "3", "--frames", "2"]
    record = json.loads(discover(*options, "--format", "jsonl").stdout)
    assert (record["parser"], record["settings"]["frames"], record["operators"][2]) == ("", 2, None)
    citations = [operator["citation"] for operator in record["operators"][:2]]
    rows = list(csv.DictReader(discover(*options, "--format", "csv").stdout.splitlines()))
    assert list(rows[0])[6:8] == ["forms", "citation"]
    assert all(citations)
    assert [row["citation"] for row in rows] == [*citations, ""]


def test_seeds_and_allowed_pseudo_npis_come_from_files(discover):
    result = discover(*PAPER, "--seeds-file", "seeds.txt", "--npi-list", "npis.txt", "--min-contexts", "2")
    assert result.stdout.startswith("Iteration 2. Clues: any, basket.")
    assert "never occur: at all" in result.stderr


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        ("corpus.txt", ["--seeds", "any,budge"], "The seed 'budge' never occurs"),
        ("corpus.txt", ["--iterations", "1000"], "from 0 to 100"),
        ("latin.txt", [], "latin.txt, line 1, is not utf-8"),
    ],
)
def test_a_mistake_gives_one_line_and_no_output(discover, path, options, message):
    result = discover(*options, path=path)
    [line] = result.stderr.splitlines()
    assert message in line
    assert (result.returncode, result.stdout) == (1, "")


def test_a_column_can_be_chosen_and_a_failure_tells_how_the_file_was_read(discover):
    result = discover("--column", "*.tsv=b", path="pairs.tsv")
    assert result.returncode == 1 and "pairs.tsv: table, column “b”" in result.stderr


def test_the_default_learns_from_a_teacher_and_from_labels_and_names_its_encoder(discover, folder):
    (folder / "teacher.txt").write_text("negar\nrechazar\nevitar\n")
    (folder / "judged.csv").write_text("word,label\ndeny,DE\nrefuse,Hard\nbasket,no\n")
    options = "--teacher", "teacher.txt", "--judged", "judged.csv", "--iterations", "0", "--frames", "0"
    record = json.loads(discover(*options, "--format", "jsonl", method=()).stdout)
    assert (record["settings"]["method"], record["encoder"]) == ("transfer", encoder_name())
    assert record["settings"]["judged"] == {"basket": False, "deny": True, "refuse": None}
    like = {word: like for (word, _), like in zip(record["ranking"], record["like"], strict=True)}
    assert not {"denied", "refused", "basket"} & like.keys()
    assert like["rejected"][0] == "rechazar"


def test_without_the_encoder_the_default_names_the_way_out(discover, monkeypatch):
    monkeypatch.setenv("DELEARN_ENCODER", "no/such/folder")
    failed = discover(method=())
    assert failed.returncode and "--method robust" in failed.stderr and "Traceback" not in failed.stderr
    assert discover("--frames", "0").returncode == 0
