import pytest

from delearn.errors import InputError
from delearn.evaluation import ranking_table, read_ranking
from tests.support.tables import answered


@pytest.mark.parametrize(
    "content",
    [
        "# best first\nban\nrule out\n007\n",
        "Word\nban\nrule out\n007",
        "word,rank,score\n007,10,9\nban,1,0\nrule out,2.,5",
        "Baseline\n\nScore;Operator\n-0,5;007\n10;ban\n9,25;rule out",
        "word,score\nban,1e3\n# tied\nrule out,2\n007,2",
        "ban\t0.9\nrule out\t0.5\n007\t0.1",
        "1,ban\n2,rule out\n3,007",
        "1. ban\n2. rule out\n3. 007",
        "verb,LLR\nban,9.5\nrule out,2\n007,1",
        "word,frequency\nban,1\nrule out,9\n007,4",
    ],
)
def test_rankings_read_alike(content):
    assert read_ranking("r.csv", data=content.encode()) == ["ban", "rule out", "007"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,score\nban,nan", "line 2: “nan” is not a number"),
        ("rank,word\n1,ban\n#REF!,cat", "line 3: “#REF!” is not a number"),
        ("word;score\nban;1,234\ncat;987", "line 2: “1,234” may be thousands"),
        ("word,rank\nban,1\ncat,2\nban,1", "line 4: “ban” is also on line 2"),
        ("word,rank\n,1\nban,2", "line 2: the word is missing"),
        ("word,score\na,2\nb,1\nTotal,3", "line 4: .* totals"),
        ("rank,score\n1,1", "no word column"),
        ("word,score", "no words"),
    ],
)
def test_unclear_rankings_are_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read_ranking("r.csv", data=content.encode())


@pytest.mark.parametrize(
    ("content", "answer", "order"),
    [
        ("word,LLR\na,3\nb,7\nc,5", "--column score=LLR", "bca"),
        ("word,p\na,.3\nb,.7\nc,.5", "--column rank=p", "acb"),
        ("word,LLR\na,3\nb,7\nc,5", "--column ignored=LLR", "abc"),
        ("a,3\nb,7\nc,5", "--column 'score=#2'", "bca"),
        ("word,score\na,1\nb,2\nc,3\nd,4", "--column score=score", "dcba"),
        ("Found\na\nb\nc\nd", "--header 1", "abcd"),
        ("my ranking\na\nb", "--header 1", "ab"),
    ],
)
def test_an_unclear_order_is_a_question_that_one_option_answers(content, answer, order):
    assert answered(ranking_table, content, answer) == list(order)
