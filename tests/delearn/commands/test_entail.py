import json
import subprocess
import sys

import pytest

from delearn.entailment import Lexicon

PAIRS = """text\thypothesis\tlabel
The club shuns dogs.\tThe club shuns poodles.\tyes
A dog ran.\tA poodle ran.\tno
"""


def delearn(*arguments):
    command = [sys.executable, "-m", "delearn_site", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.fixture
def pairs(tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text(PAIRS)
    return path


def test_one_pair_is_explained():
    output = delearn("entail", "The law bans narcotic use.", "The law bans opium use.").stdout
    assert output.startswith("Entails")
    assert "under “ban” (lexicon default)" in output
    assert "bans↑ opium↓ use↓" in output


def test_a_labelled_file_gets_the_tables(pairs):
    output = delearn("entail", "--pairs", pairs).stdout
    assert "prepositional antonym" in output
    assert "Accuracy: 50.00% of 2 labelled pairs" in output


def test_jsonl_has_a_verdict_for_each_pair_by_the_chosen_lexicon(pairs, tmp_path):
    (tmp_path / "mine.txt").write_text("shun\n")
    output = delearn(
        "entail", "--pairs", pairs, "--lexicon", tmp_path / "mine.txt", "--format", "jsonl"
    ).stdout
    verdicts = [json.loads(line) for line in output.splitlines()]
    assert [(verdict["id"], verdict["entails"]) for verdict in verdicts] == [("1", True), ("2", False)]


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_what_discover_prints_is_a_lexicon(form, tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("".join(f"Club{n} shunned any dogs.\nDogs ran to club{n}.\n" for n in range(20)))
    output = delearn(
        "discover",
        corpus,
        "--language",
        "en",
        "--method",
        "robust",
        "--iterations",
        0,
        "--top",
        1,
        "--format",
        form,
    ).stdout
    assert "shunned" in Lexicon.read("found", data=output.encode()).words


def test_options_answer_questions_about_both_files_and_the_reading_is_reported(tmp_path):
    (pairs := tmp_path / "pairs.tsv").write_text(PAIRS.replace("yes", "1").replace("no", "0"))
    (lexicon := tmp_path / "mine.csv").write_text("verb,gloss\nshun,avoid\n")
    command = ["entail", "--pairs", pairs, "--value", "yes=1", "--lexicon", lexicon]
    assert "Give --lexicon-column word=verb or" in delearn(*command).stderr
    result = delearn(*command, "--lexicon-column", "word=verb")
    assert "Accuracy: 100.00%" in result.stdout
    assert "values: yes = “1” (1); no = “0” (1)" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["One sentence."], "Give a text and a hypothesis"),
        (["--pairs", "absent.xml"], "absent.xml"),
        (["A dog ran.", "..."], "hypothesis has no words"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause):
    result = delearn("entail", *arguments)
    [line] = result.stderr.splitlines()
    assert cause in line
    assert (result.returncode != 0, result.stdout) == (True, "")


def test_without_the_resources_it_says_what_to_run(monkeypatch, tmp_path):
    monkeypatch.setenv("DELEARN_RESOURCES_DIR", str(tmp_path))
    [line] = delearn("entail", "A dog ran.", "An animal ran.").stderr.splitlines()
    assert "`delearn resources`" in line
