import pytest

from delearn.operators.dictionary_forms import as_written
from tests.support.indexing import index_of

TEXT = "El s-a abținut de la vot. Ea refuză să plece, pentru a evita podul. Se temea mult de lup."


@pytest.mark.parametrize(
    "typed, written",
    [
        ("se abține de la", "abținut de la"),
        ("se abține ... de la", "abținut de la"),
        ("a refuza să", "refuză să"),
        ("a evita", "evita"),
        ("se teme de", "temea … de"),
        ("pentru a", "pentru a"),
        ("a interzice", "interzice"),
    ],
)
def test_a_dictionary_form_leads_to_one_that_the_corpus_has(tmp_path, typed, written):
    assert as_written(index_of(tmp_path, TEXT, language="ro"), typed) == written
