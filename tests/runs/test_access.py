import pytest

from annotate.services import annotators, labelling
from delearn.errors import InputError
from runs.access import runs_for
from runs.services import runs
from tests.support.making import client_for, label_all, make_run, make_study
from tests.support.routes import routes


def test_a_pooled_run_is_closed_to_staff_who_annotate_until_they_hand_in(admin, researcher, outsider, corpus):
    pooled, other = make_run(admin, corpus, seeds="any,kettle"), make_run(admin, corpus)
    study = make_study(researcher, pooled, people=0)
    study.rankings.create(name="Imported, so of no run", words=[])
    own, client = annotators.add_staff_annotator(researcher, study, outsider), client_for(outsider)

    def answers():
        paths = [path for _, path in routes(pooled.pk) if f"/runs/{pooled.pk}/" in path]
        pages = [client.get(path, {"word": "denied"}) for path in paths]
        return [page for page in pages if page.status_code != 405]

    assert list(runs_for(outsider)) == [other] and runs_for(researcher).count() == 2
    assert len(answers()) >= 6
    assert all(page.status_code == 403 and "until you hand in" in page.text for page in answers())
    for path in ["/runs/", "/api/runs/", f"/corpora/{corpus.pk}/"]:
        assert pooled.name in client.get(path).text and "kettle" not in client.get(path).text

    label_all(own)
    labelling.hand_in(own)
    assert {page.status_code for page in answers()} == {200}
    assert "kettle" in client.get("/runs/").text and "kettle" in client.get("/api/runs/").text


def test_the_study_that_keeps_a_run_is_named_only_to_its_members(admin, researcher, run, study):
    with pytest.raises(InputError, match="not part of uses it: ask researcher") as refusal:
        runs.delete(admin, run)
    assert study.name not in str(refusal.value)
    annotators.add_member(researcher, study, admin)
    with pytest.raises(InputError, match="The study “Village study” uses it"):
        runs.delete(admin, run)
