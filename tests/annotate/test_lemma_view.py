from importlib import import_module

from django.apps import apps

from annotate.services import studies
from delearn.evaluation import DE, NOT_DE
from tests.support.imported import give_labels, study_of, table
from tests.support.making import client_for, make_study

OURS = ["deny", "denied", "ban", "denies", "doubt", "cat"]


def test_a_freed_place_goes_to_a_word_that_another_ranking_pooled(researcher, run):
    study = study_of(researcher, run, {"ours": OURS, "theirs": ["doubt", "cat", "dog"]}, top_k=3)
    give_labels(researcher, study, {word: [NOT_DE if word == "cat" else DE] for word in OURS})
    row = table(client_for(researcher), study, "top_k", words="lemma")[-1]
    assert (row["k"], row["DE"], row["Unjudged"]) == (3, 3, 0)


def test_a_runs_substitutes_are_kept_when_pooled_and_found_for_older_studies(researcher, run):
    last = run.iterations.last()
    last.ranking = [{"word": word, "forms": [word]} for word in OURS]
    last.save()
    study = make_study(researcher, run, top_k=2, is_open=False)
    pooled = study.rankings.filter(iteration=last.number)
    assert pooled.get().substitutes == ["ban"]
    studies.change(researcher, study, top_k=3)
    assert pooled.get().substitutes == ["doubt"]
    pooled.update(substitutes=None)
    import_module("annotate.migrations.0005_ranking_substitutes").find_substitutes(apps, None)
    assert pooled.get().substitutes == ["doubt"]
