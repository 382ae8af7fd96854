import pytest

from delearn.entailment.quantities import numeric_value


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("twenty-first", 21),
        ("fortieth", 40),
        ("twelve hundred", 1200),
        ("three million two hundred and five thousand and twelve", 3_205_012),
        ("two thirds", None),
        ("five twenty", None),
        ("1 billion 35", None),
        ("hundred and", None),
        ("", None),
    ],
)
def test_spelled_numbers(phrase, value):
    assert numeric_value(phrase) == value
