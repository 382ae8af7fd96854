import json
from dataclasses import replace

import pytest

from delearn.discovery import Candidate, Settings, discover, next_round, why_unranked
from delearn.errors import InputError
from tests.support.indexing import index_of

FILLER = """
Der Minister hat heute in Berlin mit den Kindern über die Schule gesprochen. Wir brauchen mehr Geld für
Bildung und Forschung. Die Regierung will das Gesetz im nächsten Jahr ändern. Viele Menschen arbeiten in
der Stadt und wohnen auf dem Land. Meine Mutter kauft Brot, Milch und Wasser. Der Zug fährt langsam durch
den Wald. Das ist eine gute Frage. Er liest ein Buch und sie schreibt einen Brief. Die Preise steigen
schnell.
"""
UNSEEDED = """
Wir bezweifeln das. Sie weigern sich. Sie verhindern den Bau. Wir verbieten den Handel. Sie not gut. Wir
verhindrn das. Wir kochen die Suppe. Wir backen den Kuchen. Wir braten den Fisch. Sie malen das Haus.
"""
SEEDED = [
    f"{who} {verb} jegliche {what}."
    for who in ("Wir", "Sie", "Die Leute")
    for verb in ("vermeiden", "vermeidend", "singen")
    for what in ("Hilfe", "Kritik", "Gewalt", "Planung")
]
TEXT = " ".join([*FILLER.split(), *UNSEEDED.split(), *SEEDED])
TRANSFER = Settings("transfer", seeds="jegliche", frames=0, iterations=0)


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    return index_of(tmp_path_factory.mktemp("german"), TEXT, "de")


def ranking(index, **changes):
    return next(discover(index, replace(TRANSFER, **changes))).ranking


def words(candidates):
    return [candidate.word for candidate in candidates]


def test_meaning_finds_what_never_meets_a_seed_and_the_corpus_what_meaning_misses(german):
    best = {candidate.word: candidate for candidate in ranking(german)[:7]}
    assert {"vermeiden", "weigern", "verhindern", "verbieten", "bezweifeln", "singen"} <= best.keys()
    assert best["bezweifeln"].contexts == 0
    assert "doubt" in best["bezweifeln"].like
    assert [word for word in best if best[word].corpus_only] == ["singen"]
    assert Candidate.from_dict(json.loads(json.dumps(best["weigern"].as_dict()))) == best["weigern"]


@pytest.mark.parametrize(
    ("word", "reason"),
    [("verhindrn", "dictionary"), ("not", "English operator"), ("vermeidend", "counted under “vermeiden”")],
)
def test_junk_is_left_out_with_its_reason(german, word, reason):
    assert word not in words(ranking(german))
    assert reason in why_unranked(german, TRANSFER, word)


def test_a_name_is_no_candidate(tmp_path):
    text = "They deny any help. We saw Nevers refuse any aid. People like good food and old books."
    index = index_of(tmp_path, text)
    assert "nevers" not in words(ranking(index, seeds="any"))
    assert "name" in why_unranked(index, replace(TRANSFER, seeds="any"), "nevers")


def test_an_unknown_language_is_ranked_by_its_corpus(tmp_path):
    cipher = str.maketrans("abcdefghiklmnorstuvw", "ocdfighkelmnpustvawb")
    index, seed = index_of(tmp_path, TEXT.lower().translate(cipher), "und"), "jegliche".translate(cipher)
    by_corpus = ranking(index, method="robust", seeds=seed)
    assert ranking(index, seeds=seed) == tuple(replace(each, corpus_only=True) for each in by_corpus)


def test_a_teacher_may_be_of_any_language(german):
    taught = ranking(german, teacher=["cocinar", "hornear", "freír"])
    assert next(each.like for each in taught[:5] if each.word == "kochen")[0] == "cocinar"
    assert "weigern" not in words(taught[:10])
    with pytest.raises(InputError, match="robust has no teacher"):
        Settings("robust", teacher=["cocinar"])


@pytest.mark.parametrize("method", ["transfer", "robust", "paper"])
def test_labels_teach_a_round_which_leaves_out_their_families(german, method):
    settings = replace(TRANSFER, method=method, min_frequency=1, min_contexts=int(method != "transfer"))
    judged = {"Backt": True, "cocinar": True, "vermieden": False, "verhindern": False}
    dealt = words(next_round(german, settings, judged, ["singt"], 1000))
    assert "kochen" in dealt[:3]
    assert not {"backen", "vermeiden", "vermeidend", "verhindern", "singen"} & set(dealt)
    as_run = next(discover(german, replace(settings, judged=judged | {"singt": None})))
    assert words(as_run.ranking) == dealt
    assert next_round(german, settings, {}, [], 3)


def test_a_study_s_words_can_be_kept_apart():
    settings = Settings("transfer", confirmed=["nie"], teacher=["kaum"], judged={"ohne": True, "mit": False})
    public, private = json.loads(json.dumps(settings.parted()))
    assert (public["confirmed"], public["teacher"], public["judged"]) == (1, 1, 2)
    assert Settings.from_dict(public | private) == settings
    with pytest.raises(InputError, match="judged must"):
        Settings(judged={"ohne": "DE"})
