"""Two requests at once, each with its own connection."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.core.files.base import ContentFile
from django.db import connection, transaction

from annotate.forms import finished_iterations
from annotate.services import lexicons, studies
from delearn.discovery import Settings
from delearn.errors import InputError
from runs.services import corpora, runs
from tests.entail.sets import launched, stored_lexicon
from tests.support.making import make_corpus

pytestmark = pytest.mark.django_db(transaction=True)


def overlapping(first, second):
    """Both results, when `second` starts after `first` has done its work but before that is committed."""

    def alone():
        started.set()
        try:
            return second()
        finally:
            connection.close()

    started = threading.Event()
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        done, later = first(), pool.submit(alone)
        started.wait()
        wait([later], timeout=0.25)
    return done, later.result()


def assert_the_second_is_refused(use, delete, winner):
    with pytest.raises(InputError, match="cannot be deleted" if winner == "use" else "has just been deleted"):
        overlapping(*((use, delete) if winner == "use" else (delete, use)))


either_first = pytest.mark.parametrize("winner", ["use", "delete"])


@either_first
def test_deleting_a_corpus_while_a_run_is_launched(admin, corpus, winner):
    loaded = type(corpus).objects.select_related("job").get()
    assert_the_second_is_refused(
        lambda: runs.launch(admin, loaded, Settings("robust")), lambda: corpora.delete(admin, corpus), winner
    )


@either_first
def test_deleting_a_lexicon_while_it_is_followed_up(admin, corpus, winner):
    lexicon = lexicons.import_list(admin, ContentFile(b"denied", "list.txt"), "en")
    loaded = lexicons.lexicon_for(admin, lexicon.pk)
    assert_the_second_is_refused(
        lambda: lexicons.follow_up(admin, loaded, corpus, Settings("robust")),
        lambda: lexicons.delete(admin, lexicon),
        winner,
    )


@either_first
def test_deleting_a_run_while_a_study_is_made_from_it(admin, run, winner):
    iterations = list(finished_iterations(admin))
    assert_the_second_is_refused(
        lambda: studies.create(admin, iterations, name="Study"), lambda: runs.delete(admin, run), winner
    )


@either_first
def test_deleting_a_lexicon_while_an_evaluation_starts(admin, winner):
    lexicon = stored_lexicon(admin)
    key = str(lexicon.pk)
    assert_the_second_is_refused(
        lambda: launched(admin, lexicons=[key]), lambda: lexicons.delete(admin, lexicon), winner
    )


def test_runs_launched_at_once_on_corpora_of_one_name_get_different_names(admin, corpus):
    namesake = make_corpus(admin)
    first, second = overlapping(
        lambda: runs.launch(admin, corpus, Settings("robust")),
        lambda: runs.launch(admin, namesake, Settings("robust")),
    )
    assert (first.name, second.name) == ("robust on Village news", "robust on Village news (2)")
