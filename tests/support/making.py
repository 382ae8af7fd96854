"""Shortcuts to a lab's contents, through the services that the pages use."""

import uuid

from django.core.files.base import ContentFile
from django.test import Client

from annotate.models import MAX_POOL
from annotate.services import annotators, judgments, queues, studies
from delearn.corpus import Reading
from delearn.discovery import Settings
from runs import steps
from runs.services import corpora, runs
from tests.support.text import OPERATORS, corpus_text


def client_for(user):
    client = Client()
    client.force_login(user)
    return client


def make_corpus(admin, text=None, language="en", name="Village news"):
    corpus = corpora.add(
        admin, name, Reading(language), [ContentFile((text or corpus_text()).encode(), "news.txt")]
    )
    steps.see_through(corpus.job)
    corpus.refresh_from_db()
    return corpus


def make_run(admin, corpus, method="paper", **settings):
    settings = {"min_frequency": 2, "min_contexts": 1, "iterations": 2} | settings
    run = runs.launch(admin, corpus, Settings(method, **settings))
    steps.see_through(run.job)
    return run


def make_study(researcher, *made_runs, people=3, is_open=True, **settings):
    settings = {"name": "Village study", "top_k": 12, "practice": False, "repeat_share": 0} | settings
    iterations = [iteration for run in made_runs for iteration in run.iterations.all()]
    study = studies.create(researcher, iterations, **settings)
    for number in range(people):
        annotators.invite(researcher, study, f"Speaker {number + 1}")
    if is_open:
        studies.open_for_labelling(researcher, study)
    return study


def true_label(word):
    return "DE" if word in OPERATORS else "not DE"


def unlabelled(annotator):
    """All the cards that await the annotator, drawn at once."""
    queues.draw(annotator, 2 * MAX_POOL)
    return annotator.cards.awaited()


def judge(annotator, card, label, **more):
    return judgments.judge(annotator, card=card.key, key=uuid.uuid4(), label=label, **more)


def label_all(annotator, label_of=true_label):
    for card in unlabelled(annotator).select_related("item"):
        judge(annotator, card, label_of(card.item.word), seconds=2.0)
