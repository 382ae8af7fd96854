"""Every table that downloads as LaTeX, set by TeX itself."""

import random
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import product

import pytest

from delearn.evaluation import DE, LABELS, Findings
from delearn.evaluation.findings import EXHIBITS, Ranking, Word
from entail import results
from tests.entail.sets import evaluated

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")

ORDINARY = ["robust on Village news", "paper on Village news"]
AWKWARD = ["WM" * 150, 'Știri & "zvonuri" [50%] from_the_village_of_' * 7]


def study(names, *, people, iterations, k):
    chance = random.Random(0)
    words = [f"word{number}" for number in range(2 * k)]
    rankings = [
        Ranking(at, name, iteration, chance.sample(words, k if name == names[0] else k - 7))
        for at, (name, iteration) in enumerate(product(names, range(iterations)))
    ]
    annotators = [f"A{number}" for number in range(1, people + 1)]
    votes = [
        (word, who, DE if word.endswith("0") else chance.choice(LABELS), DE, 1234.5, DE)
        for word, who in product(words, annotators)
    ]
    pool = [Word(word, word, False, None) for word in words] + [Word("kettle", "kettle", True, None)]
    return Findings(k, annotators, rankings, pool, votes)


def typeset(folder, tables, points):
    """The log, with the narrowest of ordinary margins and no package but booktabs."""
    body = "".join(f"{table.latex()}\\clearpage\n" for table in tables)
    preamble = rf"\documentclass[a4paper,{points}pt]{{article}}\usepackage{{booktabs}}"
    (folder / "tables.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n")
    command = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "-halt-on-error", "tables.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout


def assert_fit(folder, tables):
    for points in (10, 11, 12):
        assert re.findall(r"Overfull.*|Float too large.*", typeset(folder, tables, points)) == []


def test_a_studys_tables_fit_a4(tmp_path):
    small, large = (
        study(ORDINARY, people=2, iterations=2, k=30),
        study(AWKWARD, people=12, iterations=9, k=1000),
    )
    views = [small, small.seen(words="lemma"), large.seen(words="lemma", labels="majority")]
    assert_fit(tmp_path, [view.exhibit(name) for view in views for name in EXHIBITS])


def test_a_table_of_more_pages_than_latex_holds_floats_keeps_every_row(tmp_path):
    pairs = study(ORDINARY, people=72, iterations=1, k=10).exhibit("pairs")
    assert len(re.findall(r"^A\d+ & A\d+ &", pairs.latex(), re.MULTILINE)) == 72 * 71 / 2
    assert "Overfull" not in typeset(tmp_path, [pairs], 12)


def test_the_comparison_keeps_its_difference_interval_and_p():
    comparison = study(AWKWARD, people=2, iterations=1, k=30).exhibit("comparison")
    for row in comparison.rows:
        figures = " & ".join(f"{figure:z.3f}".replace("-", "$-$") for figure in row[6:11])
        assert figures in comparison.latex()


def test_an_evaluations_tables_fit_a4(tmp_path, researcher):
    tables = list(results.exhibits(evaluated(researcher)).values())

    def enlarged(cell):
        """To the longest name, or the most pairs."""
        if isinstance(cell, str) and "lexicon" in cell:
            return cell + AWKWARD[1]
        return 20_000 if isinstance(cell, int) else cell

    large = [replace(table, rows=[list(map(enlarged, row)) for row in table.rows] * 28) for table in tables]
    assert_fit(tmp_path, tables + large)
