"""Files that LibreOffice Calc 7.4 saved, with merged cells, formulas and a cell of two lines."""

from pathlib import Path

import pytest

from delearn.errors import InputError
from delearn.evaluation import read_labels, read_ranking

SAVED = Path(__file__).with_name("libreoffice")


@pytest.mark.parametrize("name", ["labels.xlsx", "labels.csv", "labels.tsv"])
def test_labels(name):
    assert [row[1:] for row in read_labels(SAVED / name)] == [
        ("fără", "Ana", "DE"),
        ("fără", "Ştefan", "DE"),
        ("rule out", "Ana", "DE"),
        ("rule out", "Ştefan", "Hard"),
        ("007", "Ana", "not DE"),
        ("sing", "Ana", "not DE"),
        ("sing", "Ştefan", "not DE"),
    ]


@pytest.mark.parametrize("name", ["ranking.xlsx", "ranking.csv"])
def test_scores_that_formulas_gave(name):
    assert read_ranking(SAVED / name) == ["fără", "rule out", "sing"]


def test_its_own_format_is_refused_with_what_to_save_instead():
    with pytest.raises(InputError, match=r"Save it as \.xlsx"):
        read_ranking(SAVED / "ranking.ods")
