import json

from django.core.management import call_command

from delearn.discovery import Settings, discover
from runs import steps
from runs.models import Run
from runs.services import runs
from runs.services.corpora import open_index


def test_a_waiting_follow_up_of_an_older_lab_keeps_its_words_apart(transactional_db, admin, corpus):
    settings = Settings(
        "paper", min_frequency=2, min_contexts=1, iterations=1, n=1, confirmed=("painted", "mended")
    )
    run = runs.launch(admin, corpus, settings)
    stored = Run.objects.values_list("settings", flat=True)
    try:
        call_command("migrate", "runs", "0004", verbosity=0)
        older = stored.get()
        assert older["confirmed"] == ["painted", "mended"]
        del older["frames"], older["teacher"], older["judged"]
        Run.objects.update(settings=older)
    finally:
        call_command("migrate", verbosity=0)
    assert stored.get() == older | {"confirmed": 2, "frames": 0, "teacher": 0, "judged": 0}
    assert "painted" not in json.dumps(Run.objects.values().get(), default=str)

    steps.see_through(run.job)
    index = open_index(corpus)
    assert Run.objects.get().full_settings() == settings.resolve(index)
    assert [each.learned for each in run.iterations.all()] == [
        list(each.learned) for each in discover(index, settings)
    ]
