import pytest

from delearn.errors import InputError
from delearn.evaluation import DE, HARD, NOT_DE, annotator_labels, read_labels, read_ratings


def read(content, **options):
    ratings = read_ratings("r.csv", data=content.encode(), **options)
    return {annotator: annotator_labels(ratings, annotator) for annotator in ratings.annotators}


def imported(content):
    return read_labels("l.csv", data=content.encode())


@pytest.mark.parametrize(
    "content",
    [
        "item,annotator,label\nban,A,DE\nban,B,Hard\nNA,A,not DE\nNA,B,",
        "Study 1\n\nRating;Rater;Word;Notes\nde;A;ban;\nHARD;B;ban;x\nNon-DE;a;NA;\nDE;A;ban;again",
        "word\tA\tB\tNotes\nban\tDE\thard\tsee above\nNA\tnot_de\t\t",
        '"","word","A","B"\n1,ban,DE,Hard\n2,NA,not DE,NA',
        "Round 1,,\ncuvânt,A,B\nban,DE,Hard\nNA,not DE,",
        ",A,B\nban,DE,Hard\nNA,not DE,",
        "id,word,A,B,Final\n1,ban,DE,Hard,DE\n2,NA,not DE,,not DE",
    ],
)
def test_long_and_wide_tables_read_alike(content):
    assert read(content) == {"A": {"ban": DE, "NA": NOT_DE}, "B": {"ban": HARD}}


def test_any_labels_fold_by_case_and_number_spelling():
    found = read("item,A,B\nx,Cat,cAT\ny,1,1.0\nz,+,-")
    assert found == {"A": {"x": "Cat", "y": "1", "z": "+"}, "B": {"x": "Cat", "y": "1", "z": "-"}}


def test_a_table_of_annotators_alone_has_an_item_a_row():
    assert read("A,B\n1,1\n2,1\n1,2")["A"] == {"line 2": "1", "line 3": "2", "line 4": "1"}


def test_numbered_items_are_told_from_numbered_labels_in_any_column():
    found = read("A,patient,B\n" + "".join(f"{n % 2},{n},1\n" for n in range(6)))
    assert (list(found), list(found["A"])) == (["A", "B"], list("012345"))


@pytest.mark.parametrize(("na", "labels"), [("missing", {"y": "EU"}), ("label", {"x": "NA", "y": "EU"})])
def test_na_beside_other_labels_is_what_the_caller_says(na, labels):
    assert read("item,A,B\nx,EU,NA\ny,EU,EU", na=na)["B"] == labels


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("item,annotator,label\nx,A,1\ny,A,1\nx,A,2", "line 4: “x” is “2” here but “1” on line 2"),
        ("item,A,B\nx,EU,NA", "line 2: “NA” may be a label or a missing one"),
        ("item,label\nx,1", "no annotator column"),
        ("item,annotator,verdict\nx,A,1", "no label column"),
        ("item,annotator,label\nx,,1", "line 2: .* no annotator"),
        ("item,A,B\n,1,1", "line 2: .* no item"),
        ("item,A,a\nx,1,1", "two columns"),
        ("item,A,\nx,1,1", "no heading"),
        ("item,A,B\n", "no labels"),
        ("x,1,1\ny,1,2", "no header"),
        ("A,B\n1,2\n2,1", "may hold items or labels"),
        ("item,A,B\nx,1,1\ny,1,2\nTotal,2,3", "line 4: .* totals"),
        ("item,A,B,gloss\n" + "".join(f"w{n},1,2,text {n}\n" for n in range(4)), "“gloss” does not hold"),
        ("item,A,B,state\n" + "".join(f"w{n},1,1,done\n" for n in range(5)), "“state” does not hold"),
    ],
)
def test_unclear_ratings_are_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        (DE, ["de", "D.E.", "Downward-entailing", "YES", "1", "1.0", "TRUE", "+"]),
        (NOT_DE, ["Not DE", "not-de", "NOT_DE", "non DE", "notDE", "no", "0", "-"]),
        (HARD, ["HARD", "?", "unsure"]),
    ],
)
def test_labels_are_read_in_their_ordinary_spellings(label, spellings):
    rows = imported("word,label\n" + "".join(f"w{at},{text}\n" for at, text in enumerate(spellings)))
    assert [row.label for row in rows] == [label] * len(spellings)


@pytest.mark.parametrize("text", ["maybe", "2", "DE?", "-DE", "¬DE"])
def test_other_labels_are_refused_by_line(text):
    with pytest.raises(InputError, match=r"line 3: .* is not a label"):
        imported(f"word,label\nban,DE\ncat,{text}")


def test_imported_labels_belong_to_the_word_and_not_to_its_number():
    assert imported("item,word,A,B,Remarks\n1,ban,DE,no,checked") == [
        (2, "ban", "A", DE),
        (2, "ban", "B", NOT_DE),
    ]
