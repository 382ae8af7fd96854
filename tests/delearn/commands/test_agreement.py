import json
import subprocess
import sys

import pytest


@pytest.fixture
def agreement(tmp_path):
    def run(rows, *options, annotators="A;B"):
        path = tmp_path / "ratings.csv"
        lines = [f"Item;{annotators}", *(f"w{at};{row}" for at, row in enumerate(rows))]
        path.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        command = [sys.executable, "-m", "delearn_site", "agreement", str(path), *options]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    return run


def test_json_has_the_coefficients_as_plain_numbers(agreement):
    result = json.loads(agreement(["x;x", "x;y", "y;y", "y;y"], "--format", "json").stdout)
    expected = {
        "items": 4,
        "percent_agreement": 3 / 4,
        "cohen_kappa": 1 / 2,
        "fleiss_kappa": 7 / 15,
        "krippendorff_alpha": 8 / 15,
        "gwet_ac1": 9 / 17,
    }
    assert {key: result[key] for key in expected} == pytest.approx(expected)
    assert result["intervals"]["cohen_kappa"][0] < 0.5 < result["intervals"]["cohen_kappa"][1]


def test_undefined_values_are_null_with_a_reason(agreement):
    result = json.loads(agreement(["DE;de"] * 3, "--format", "json").stdout)
    assert (result["percent_agreement"], result["fleiss_kappa"]) == (1, None)
    assert set(result["reasons"]) == {"cohen_kappa", "fleiss_kappa", "krippendorff_alpha"}


def test_three_annotators_get_kappa_by_pair_with_its_n(agreement):
    output = agreement(
        ["x;x;NA", "y;y;y", "x;NA;x"], "--format", "json", "--na", "missing", annotators="A;B;C"
    )
    result = json.loads(output.stdout)
    assert result["cohen_kappa"] is None
    assert [(p["cohen_kappa"]["value"], p["cohen_kappa"]["n"]) for p in result["pairs"]] == [
        (1, 2),
        (1, 2),
        (None, 1),
    ]


def test_the_table_explains_a_low_kappa_beside_high_agreement(agreement):
    text = " ".join(agreement(["no;no"] * 48 + ["yes;no", "no;yes"]).stdout.split())
    for expected in (
        "Raw agreement 0.960",
        "Cohen's kappa -0.020",
        "AC1 0.958",
        "yes 0.020",
        "98% of the labels",
    ):
        assert expected in text


def test_a_mistake_is_one_line_and_a_failure(agreement):
    result = agreement([])
    assert (result.returncode, result.stdout, result.stderr) == (
        1,
        "",
        "delearn: ratings.csv has no labels.\n",
    )


def test_what_was_taken_is_reported_and_can_be_overruled(agreement):
    result = agreement(
        ["x;x;x", "y;?;y"], "--column", "label=gold", "--value", "missing=?", annotators="A;B;gold"
    )
    assert "Annotators: 3." in result.stdout
    assert result.stderr.splitlines()[2:] == [
        "  columns: item = “Item”; label = “A”, “B”, “gold”",
        "  values: label = “x” (3), “y” (2); missing = “?” (1)",
    ]
