import pytest

from delearn.errors import InputError
from delearn.evaluation import (
    DE,
    HARD,
    NOT_DE,
    annotator_labels,
    labels_table,
    ratings_table,
    read_labels,
    read_ratings,
)
from delearn.tables import Choices
from tests.support.tables import answered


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
        ("item,annotator\nx,A", "no label column"),
        ("item,annotator,label\nx,,1\ny,A,1", "line 2: .* no annotator"),
        ("item,A,B\n,1,1", "line 2: .* no item"),
        ("item,A,a\nx,1,1", "two columns"),
        ("item,A,\nx,1,1", "no heading"),
        ("item,A,B\n", "no labels"),
        ("x,1,1\ny,1,2", "may be a header"),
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
        (NOT_DE, ["Not DE", "not-de", "NOT_DE", "non DE", "notDE", "no", "0"]),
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


VOTES = {"ban": "DE,DE", "shun": "DE,Hard", "sing": "not DE,not DE", "omit": "not DE,DE", "swim": "Hard,Hard"}
EXPECTED = {name: {word: pair.split(",")[at] for word, pair in VOTES.items()} for at, name in enumerate("AB")}


def wide(heading, cells):
    rows = (f"{word},{pair},{cell}\n" for (word, pair), cell in zip(VOTES.items(), cells, strict=True))
    return f"word,A,B,{heading}\n" + "".join(rows)


def long(header, row="{word},{name},{label}"):
    votes = ((name, *vote) for name, labels in EXPECTED.items() for vote in labels.items())
    return "\n".join(
        [header, *(row.format(name=name, word=word, label=label) for name, word, label in votes)]
    )


def by_rows(corner):
    rows = (",".join([name, *labels.values()]) for name, labels in EXPECTED.items())
    return "\n".join([",".join([corner, *VOTES]), *rows])


def by_annotator(rows):
    return {name: {row.item: row.label for row in rows if row.annotator == name} for _, _, name, _ in rows}


@pytest.mark.parametrize(
    "content",
    [
        wide("Gold label", [DE] * 5),
        wide("Agree?", ["yes", "no", "yes", "no", "yes"]),
        wide("C", ".*-.."),
        long("word,speaker,label"),
        long("word,annotator,verdict,seconds", "{word},{name},{label},3"),
        by_rows("rater"),
        long("subject,stimulus,rating", "{name},{word},{label}"),
        ",A,,B\nword,label,note,label\n" + "".join(f"{w},{p.replace(',', ',,')}\n" for w, p in VOTES.items()),
    ],
)
def test_only_independent_labels_count(content):
    assert read(content) == by_annotator(imported(content)) == EXPECTED


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        (wide("Label", [DE] * 5), "--column ignored=Label"),
        (wide("La fel", ["yes", "no", "yes", "no", "yes"]), "--column 'ignored=La fel'"),
        (wide("", [DE] * 5), "--column 'ignored=#4'"),
        (long("word,cine,label"), "--column annotator=cine"),
        (long("cuvânt,cine,etichetă"), "--column annotator=cine"),
        (long("word,rater,category,verdict", "{word},{name},verb,{label}"), "--column label=verdict"),
        (long("word,label,rater,reply", "{word},DE,{name},{label}"), "--column label=reply"),
        (long("subject,frază,rating", "{name},{word},{label}"), "--column annotator=subject"),
        (wide("A Gold", [DE] * 5), "--column 'ignored=A Gold'"),
        (by_rows(""), "--annotators rows"),
        (by_rows("Name"), "--annotators rows"),
    ],
)
def test_two_plausible_readings_are_a_question_that_one_option_answers(content, answer):
    ratings = answered(ratings_table, content, answer)
    assert {name: annotator_labels(ratings, name) for name in ratings.annotators} == EXPECTED
    assert by_annotator(answered(labels_table, content, answer)) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("item,DE,not DE\na,3,0\nb,1,1", "looks like counts"),
        ("item,cat,dog\na,3,0\nb,1,2\nc,0,3", "looks like counts"),
        (",cat,dog\ncat,30,4\ndog,4,25", "looks like counts"),
        ("A,B,count\nx,x,9\nx,y,2\ny,y,7", "looks like counts"),
        ("item,A,B\na,DE,DE;Hard", "may be several labels"),
        ("item,A,B\na,1,2\nb,.,2", "may be a label or a missing one"),
    ],
)
def test_what_is_not_one_label_an_item_and_annotator_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_dash_is_not_de_only_beside_a_plus():
    assert [row.label for row in imported("word,label\na,+\nb,-")] == [DE, NOT_DE]
    assert [row.item for row in imported("word,label\na,yes\nb,-\nc,no")] == ["a", "c"]
    unclear = answered(labels_table, "word,label\na,DE\nb,-", "--value 'not DE=-'")
    assert [row.label for row in unclear] == [DE, NOT_DE]


@pytest.mark.parametrize(
    ("heading", "typed", "annotator"),
    [("Is it DE?", "Ana", "Ana"), ("Is it DE?", "", ""), ("Părere", "Ana", "Ana"), ("Dan", "", "Dan")],
)
def test_a_lone_column_of_labels_belongs_to_the_typed_name(heading, typed, annotator):
    [row] = labels_table("l.csv", data=f"word,{heading}\nban,yes".encode(), annotator=typed).content
    assert row.annotator == annotator


BITS = [(1, 1, 0), (0, 1, 0), (1, 1, 1), (0, 0, 0), (0, 1, 1), (1, 0, 0)]


@pytest.mark.parametrize(
    "derive",
    [sum, lambda bits: round(sum(bits) / 3, 2), lambda bits: max(map(bits.count, bits))],
)
def test_a_column_worked_out_from_the_others_is_a_question(derive):
    rows = (",".join(map(str, [f"w{at}", *bits, derive(bits)])) for at, bits in enumerate(BITS))
    ratings = answered(ratings_table, "\n".join(["word,A,B,C,x", *rows]), "--column ignored=x")
    assert ratings.annotators == ("A", "B", "C")


def test_one_answer_does_for_every_annotators_second_column():
    rows = (f"{word},{pair.replace(',', ',yes,')},no" for word, pair in VOTES.items())
    content = "\n".join(["word,A,A sure,B,B sure", *rows])
    assert answered(ratings_table, content, "--column 'ignored=A sure'").annotators == ("A", "B")


def test_choosing_one_annotator_keeps_the_others():
    assert list(read("word,A,B\nban,DE,yes", choices=Choices({"A": "label"}))) == ["A", "B"]


def test_names_down_the_side_are_a_question_however_many():
    content = "Nimi,ban,shun\nAino,DE,DE\nEero,DE,Hard\nOnni,Hard,DE"
    assert answered(ratings_table, content, "--annotators rows").items == ("ban", "shun")


def test_a_stray_label_leaves_the_spellings_of_the_others_alone():
    assert read("word,A,B\nx,not DE,non-DE\ny,DE,eh")["B"] == {"x": NOT_DE, "y": "eh"}
