"""Studies of words and labels that a test chooses, brought in as files."""

from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.services import imports, studies
from delearn.tables import csv_bytes
from tests.support.making import make_study


def upload(content, name="table.csv"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())


def study_of(member, run, rankings, distractors=(), **settings):
    """An open study of these rankings alone, which go by name."""
    settings = {"people": 0, "top_k": max(map(len, rankings.values())), "distractor_share": 0} | settings
    study = make_study(member, run, is_open=False, **settings)
    study.rankings.all().delete()
    for name, words in rankings.items():
        imports.import_ranking(member, study, upload(csv_bytes(["word"], zip(words))), name)
    studies.set_distractors(member, study, list(distractors))
    studies.open_for_labelling(member, study)
    return study


def give_labels(member, study, votes):
    """`votes` has a label, or None, from each annotator for each word."""
    rows = [(word, f"Speaker {at}", label) for word in votes for at, label in enumerate(votes[word], 101)]
    imports.import_labels(member, study, upload(csv_bytes(["word", "annotator", "label"], rows)))


def table(client, study, name, **view):
    response = client.get(f"/api/studies/{study.pk}/results/{name}/", view)
    assert response.status_code == 200, response.content
    return response.json()["results"]
