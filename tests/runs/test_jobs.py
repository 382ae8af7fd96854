import gzip
import json
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.db import connection, models
from django.utils import timezone

from annotate.models import Judgment
from annotate.services import lexicons
from delearn.corpus import Index, Reading, build, checksum
from delearn.corpus.index import MANIFEST
from delearn.discovery import Settings, discover
from delearn.errors import InputError
from delearn_base.celery import app
from runs import indexing, jobs, steps
from runs.models import Corpus, Job, Status, Step, Worker
from runs.services import corpora, runs
from tests.support.lab import wait_until
from tests.support.making import client_for, label_all
from tests.support.text import corpus_text

SETTINGS = Settings("paper", min_frequency=2, min_contexts=1, iterations=2)
TEXT = corpus_text().encode()


def add(admin, *contents):
    files = [ContentFile(content, f"{number}.txt") for number, content in enumerate(contents)]
    return corpora.add(admin, "News", Reading("en"), files)


def ended(owner):
    steps.work_on(owner.job_id)
    return Job.objects.get(pk=owner.job_id)


def is_complete(run):
    expected = [asdict(each) for each in discover(Index.open(run.corpus.index_folder), SETTINGS)]
    stored = run.iterations.values("number", "clues", "learned", "ranking")
    return list(stored) == json.loads(json.dumps(expected))


def let_leases_run_out():
    Step.objects.update(leased_until=timezone.now())


@jobs.step_named("test.broken")
def broken_step(lease, path):
    raise KeyError(path)


@pytest.fixture
def waiting(admin, corpus):
    return runs.launch(admin, corpus, SETTINGS)


def test_a_job_of_many_steps_leaves_no_backlog_of_messages(admin, monkeypatch):
    monkeypatch.setattr(indexing, "batches", lambda sizes: build.batches(sizes, part_bytes=1))

    def queued():
        with app.connection_for_write() as broker:
            return broker.default_channel.queue_declare(
                app.conf.task_default_queue, passive=True
            ).message_count

    corpus = add(admin, *(corpus_text(20, seed).encode() for seed in range(12)))
    jobs.announce(corpus.job_id)
    before = queued()
    assert ended(corpus).is_done
    assert queued() == before + 1


def test_a_cancelled_run_stores_nothing_more_and_can_be_retried(admin, waiting):
    lease = steps.claim(waiting.job_id)
    runs.cancel(admin, waiting)
    steps.carry_out(lease, "-")
    assert ended(waiting).status == Status.CANCELLED and not waiting.iterations.exists()

    runs.retry(admin, waiting)
    assert ended(waiting).is_done and is_complete(waiting)


@pytest.mark.parametrize("action", [runs.cancel, runs.retry])
def test_a_finished_run_stays_as_it_is(admin, run, action):
    with pytest.raises(InputError):
        action(admin, run)
    assert ended(run).is_done and run.iterations.count() == 3


def test_a_cancelled_corpus_can_be_retried(admin):
    corpus = add(admin, TEXT, TEXT)
    steps.carry_out(steps.claim(corpus.job_id), "-")
    corpora.cancel(admin, corpus)
    corpora.retry(admin, corpus)
    assert ended(corpus).is_done and Corpus.objects.get().sentences == 6000


def test_a_run_records_the_checksum_of_a_corpus_that_was_loaded_before_it_had_one(admin):
    corpus = add(admin, TEXT)
    steps.see_through(corpus.job)
    assert runs.launch(admin, corpus, SETTINGS).checksum == checksum(corpus.source(0))


def test_a_step_is_taken_over_only_when_its_lease_has_run_out(waiting):
    crashed = steps.claim(waiting.job_id)
    waiting.iterations.create(number=0, clues=[], learned=[], ranking=[])
    assert ended(waiting).status == Status.RUNNING

    let_leases_run_out()
    successor = steps.claim(waiting.job_id)
    steps.carry_out(crashed, "-")  # it was only slow, and wakes up
    assert not is_complete(waiting)
    steps.carry_out(successor, "-")
    assert ended(waiting).is_done and is_complete(waiting)


def test_a_step_that_keeps_killing_its_worker_is_given_up_until_retried(admin, waiting):
    for _ in range(steps.MAX_ATTEMPTS):
        steps.claim(waiting.job_id)
        let_leases_run_out()
    assert "The worker stopped 5 times" in ended(waiting).error
    runs.retry(admin, waiting)
    assert ended(waiting).is_done


def test_a_step_that_is_handed_back_is_free_at_once_and_costs_no_attempt(waiting):
    with steps.claim(waiting.job_id).kept_alive():
        steps.hand_back()
    steps.stopping.clear()
    assert steps.claim(waiting.job_id).step.attempts == 1


@pytest.mark.django_db(transaction=True)
def test_a_step_that_outlasts_its_lease_keeps_it(settings, waiting):
    settings.LEASE_SECONDS = 0.2
    with steps.claim(waiting.job_id).kept_alive():
        first = Step.objects.get(job=waiting.job).leased_until
        assert wait_until(
            lambda: Step.objects.get(job=waiting.job).leased_until > first + timedelta(seconds=0.2)
        )


@pytest.mark.django_db(transaction=True)
def test_a_run_delivered_many_times_at_once_runs_once(waiting):
    def deliver(task):
        steps.work_on(waiting.job_id, str(task))
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(deliver, range(8)))
    assert is_complete(waiting) and waiting.job.steps.get().attempts == 1


def test_a_real_worker_runs_a_doubled_message_once(worker, waiting):
    jobs.announce(waiting.job_id)
    wait_until(Job.objects.filter(pk=waiting.job_id, status=Status.DONE).exists)
    assert is_complete(waiting) and waiting.job.steps.get().attempts == 1


def test_log_lines_name_the_run_and_the_task(waiting, caplog):
    with caplog.at_level(logging.INFO, "runs"):
        steps.work_on(waiting.job_id, "abc-123")
    assert len(caplog.messages) == 2
    assert all(line.startswith(f"run {waiting.pk} [task abc-123]") for line in caplog.messages)


def test_an_unexpected_error_is_logged_and_not_shown(db, caplog):
    jobs.start(job := Job.objects.create(), "trial", [jobs.step(broken_step, "/srv/delearn/private")])
    with pytest.raises(InputError, match="An unexpected KeyError") as error:
        steps.see_through(job)
    assert "/srv" not in str(error.value) and "/srv/delearn/private" in caplog.text


def test_the_page_names_the_command_once_the_last_worker_falls_silent(admin, waiting):
    def page():
        return client_for(admin).get(f"/runs/{waiting.pk}/").text

    Worker.objects.create(name="1@here", seen_at=timezone.now() + timedelta(hours=1))
    assert "delearn worker" not in page()
    Worker.objects.update(seen_at=timezone.now() - timedelta(seconds=9))
    assert "<code>delearn worker</code>" in page()


def test_a_large_file_is_indexed_in_parts_that_any_worker_can_take(admin, corpus, monkeypatch):
    monkeypatch.setitem(build.split_batch.__kwdefaults__, "part_bytes", len(TEXT) // 3)
    sharded = add(admin, TEXT)
    steps.carry_out(steps.claim(sharded.job_id), "-")
    leases = list(iter(lambda: steps.claim(sharded.job_id), None))
    assert [lease.step.function for lease in leases] == [jobs.step(indexing.index).function] * 3

    for lease in reversed(leases):
        steps.carry_out(lease, "-")
    assert ended(sharded).is_done
    assert list(discover(corpora.open_index(Corpus.objects.get(pk=sharded.pk)), SETTINGS)) == list(
        discover(corpora.open_index(corpus), SETTINGS)
    )


def make_outdated(corpus):
    manifest = corpus.index_folder / MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 0}))


@pytest.mark.parametrize("spoil", [make_outdated, lambda corpus: shutil.rmtree(corpus.index_folder)])
def test_an_outdated_or_missing_index_is_rebuilt_from_the_source(corpus, spoil):
    before = checksum(corpus.index_folder)
    spoil(corpus)
    corpora.rebuild_outdated_indexes()
    assert ended(corpus).is_done and checksum(corpus.index_folder) == before


def test_a_run_that_waited_through_an_upgrade_rebuilds_its_index(corpus, waiting):
    make_outdated(corpus)
    assert ended(waiting).is_done and is_complete(waiting)


def test_a_run_takes_up_a_rebuild_that_had_stopped(admin, corpus, waiting):
    make_outdated(corpus)
    corpora.rebuild_outdated_indexes()
    corpora.cancel(admin, corpus)
    assert ended(waiting).is_done and is_complete(waiting)


def test_a_damaged_source_is_not_indexed_until_it_is_put_back(admin, corpus):
    make_outdated(corpus)
    corpus.source(0).write_bytes(TEXT[:5000])
    corpora.rebuild_outdated_indexes()
    assert "The source of “Village news” is damaged" in ended(corpus).error

    corpus.source(0).write_bytes(TEXT)
    corpora.retry(admin, Corpus.objects.get())
    assert ended(corpus).is_done
    assert Corpus.objects.values_list("checksum", "words").get() == (corpus.checksum, corpus.words)


def test_a_follow_up_that_finds_the_index_outdated_leaves_its_rebuild_queued(admin, corpus):
    lexicon = lexicons.import_list(admin, ContentFile(b"denied", "list.txt"), "en")
    make_outdated(corpus)
    with pytest.raises(InputError, match="being rebuilt"):
        lexicons.follow_up(admin, lexicon, corpus, SETTINGS)
    assert Job.objects.get(pk=corpus.job_id).is_active


def test_a_step_from_another_version_says_so(waiting):
    waiting.job.steps.update(function="run.newer")
    assert "must run the same version" in ended(waiting).error


def test_a_failed_rebuild_keeps_the_source(corpus):
    make_outdated(corpus)
    corpus.source(0).write_bytes(b"\xff")
    corpora.rebuild_outdated_indexes()
    assert ended(corpus).status == Status.FAILED and corpus.source(0).exists()


def test_a_bad_file_leaves_nothing_half_made(admin):
    corpus = add(admin, gzip.compress(TEXT)[:-20])
    assert "0.txt is damaged" in ended(corpus).error
    assert Corpus.objects.get().is_refused and not corpus.folder.exists()


def test_a_worker_without_the_data_folder_says_so_and_harms_nothing(admin, settings, tmp_path):
    corpus, shared = add(admin, TEXT), settings.DATA_DIR
    settings.DATA_DIR = tmp_path
    assert "must share the data folder" in ended(corpus).error
    settings.DATA_DIR = shared
    corpora.retry(admin, Corpus.objects.get())
    assert ended(corpus).is_done


def test_a_corpus_deleted_in_mid_step_leaves_no_files_and_no_alarm(admin, caplog):
    corpus = add(admin, TEXT)
    lease = steps.claim(corpus.job_id)
    corpora.delete(admin, corpus)
    steps.carry_out(lease, "-")
    assert not corpus.folder.exists() and not Job.objects.exists() and not caplog.messages


def test_what_labels_rest_on_cannot_be_deleted(admin, corpus, run, annotator):
    label_all(annotator)
    labels = Judgment.objects.count()
    with pytest.raises(InputError, match="cannot be deleted"):
        runs.delete(admin, run)
    with pytest.raises(InputError, match="cannot be deleted"):
        corpora.delete(admin, corpus)
    assert Judgment.objects.count() == labels > 0
    assert corpora.open_index(corpus) and run.iterations.count() == 3


@pytest.mark.parametrize("name", ["Judgment", "Card", "Item", "Ruling"])
def test_no_deletion_cascades_to_a_label(name):
    links = [field for field in apps.get_model("annotate", name)._meta.fields if field.is_relation]
    assert links and all(field.remote_field.on_delete is models.PROTECT for field in links)
