import pytest

from annotate.models import Ranking, Stage
from annotate.services import labelling, pool, studies
from delearn.errors import InputError
from tests.support.making import client_for, label_all, make_corpus, make_run, make_study, unlabelled
from tests.support.text import corpus_text


def words(study, **filters):
    return set(study.items.filter(**filters).values_list("word", flat=True))


def test_the_pool_is_the_union_of_the_top_k(study, run):
    assert words(study, is_distractor=False) == {w for each in run.iterations.all() for w in each.words[:12]}


def test_there_is_one_distractor_for_every_two_outputs(study):
    outputs, distractors = words(study, is_distractor=False), words(study, is_distractor=True)
    assert len(distractors) == round(len(outputs) / 2)
    assert distractors.isdisjoint({"any", "not"})


def test_the_size_shown_for_a_draft_is_the_size_that_opens(researcher, run):
    study = make_study(researcher, run, is_open=False)
    promised = pool.size_of(study)
    studies.open_for_labelling(researcher, study)
    assert pool.size_of(study) == promised
    assert promised.words == study.items.count()


def test_sentences_come_from_all_occurrences_not_just_clue_contexts(study):
    sentences = [
        sentence
        for item in study.items.filter(word__in=["denied", "refused", "banned"])
        for sentence in item.sentences
    ]
    assert any(" any " not in after for _, _, after in sentences)
    assert all(word.lower() == item.word for item in study.items.all() for _, word, _ in item.sentences)


def test_a_researchers_own_distractors_replace_the_corpus_words(researcher, run):
    study = make_study(researcher, run, is_open=False)
    studies.set_distractors(researcher, study, ["Kettle", "shovel", "denied"])
    studies.open_for_labelling(researcher, study)
    assert words(study, is_distractor=True) == {"kettle", "shovel"}


def test_a_later_ranking_reuses_labels_and_brings_fresh_distractors(researcher, study, annotator):
    label_all(annotator)
    labelling.hand_in(annotator)
    studies.close(researcher, study)
    before = words(study)
    new = sorted({"kettle", "shovel", "anchor", "ribbon", "bucket", "saddle"} - before)[:4]

    studies.add_rankings(researcher, study, [Ranking(name="Another system", words=["denied", *new])])

    asked = set(unlabelled(annotator).values_list("item__word", flat=True))
    assert study.stage == Stage.LABELLING
    assert asked == words(study) - before
    assert asked - words(study, is_distractor=True) == set(new)
    assert len(asked) == 6


def test_a_distractor_that_a_later_ranking_holds_becomes_an_output(researcher, study):
    word = min(words(study, is_distractor=True))
    studies.add_rankings(researcher, study, [Ranking(name="Another system", words=[word])])
    assert word in words(study, is_distractor=False)


def test_a_study_has_one_language(admin, researcher, run):
    other = make_run(admin, make_corpus(admin, language="xx"), seeds=["any"])
    with pytest.raises(InputError, match="one language"):
        make_study(researcher, run, other)
    assert not researcher.studies.exists()


def test_a_pool_past_the_limit_is_refused(researcher, run):
    study = make_study(researcher, run, is_open=False, top_k=1000)
    rankings = [Ranking(name="Long", words=[f"w{n}x{i}" for i in range(1000)]) for n in range(8)]
    with pytest.raises(InputError, match="the limit is 10,000"):
        studies.add_rankings(researcher, study, rankings)


def test_changing_k_in_a_draft_cuts_the_rankings_again(researcher, run):
    study = make_study(researcher, run, is_open=False)
    studies.change(researcher, study, top_k=20)
    assert [len(ranking.words) for ranking in study.rankings.all()] == [20, 20, 20]


def test_the_protocol_is_fixed_once_the_study_opens(researcher, study):
    response = client_for(researcher).patch(f"/api/studies/{study.pk}/", {"top_k": 5}, "application/json")
    assert response.status_code == 400
    assert "only its name" in response.json()["detail"]


def test_a_draft_takes_its_sentences_and_checksum_from_the_corpus_of_its_rankings(admin, researcher, run):
    study = make_study(researcher, run, is_open=False)
    other = make_corpus(admin, corpus_text(seed=1).replace("The ", "Our "), name="Town news")
    for ranking in study.rankings.all():
        studies.remove_ranking(researcher, ranking)
    studies.add_iterations(researcher, study, make_run(admin, other).iterations.all())
    studies.open_for_labelling(researcher, study)
    assert {"".join(each)[:3] for item in study.items.all() for each in item.sentences} == {"Our"}
    report = client_for(researcher).get(f"/api/studies/{study.pk}/files/report.md/").text
    assert other.checksum in report and run.corpus.checksum not in report
