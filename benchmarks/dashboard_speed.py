"""How long the dashboards and list pages take with 2,000 words, 10 annotators and 20 rankings.

Usage: python -m benchmarks.dashboard_speed [--repeats N]

The words and labels are random. Pages come over HTTP from a newly started `delearn start`.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import django
import psutil

from tests.support.lab import Lab

OUTPUTS, DISTRACTORS, ANNOTATORS, TOP_K = 1334, 666, 10, 200
TARGET_MS = 300
STUDY_PAGES = ["", "results/", "results/?words=lemma", "compare/", "agreement/", "report/", "pool/", "log/"]
OTHER_PAGES = ["label/1/conference/", "studies/", "corpora/", "runs/", "runs/1/", "lexicons/", "lexicons/1/"]
FIGURES = ["precision", "iterations", "top_k", "comparison", "agreement"]


def fill_lab() -> str:
    """Make the study, and return the path at which a member signs in."""
    from annotate.models import Card, Judgment, Label
    from annotate.services import lexicons, studies
    from delearn_base.accounts import services as accounts
    from delearn_site import startup
    from runs import steps
    from tests.support.making import make_corpus, make_run, make_study, unlabelled

    startup.prepare()
    chance, admin = random.Random(0), accounts.add_staff(None, "admin", "admin")
    corpus = make_corpus(admin)
    runs = [make_run(admin, corpus, iterations=9) for _ in range(2)]
    study = make_study(admin, *runs, people=ANNOTATORS, is_open=False, top_k=TOP_K, repeat_share=0.05)
    words = [f"word{number}" for number in range(OUTPUTS + DISTRACTORS)]
    for at, ranking in enumerate(study.rankings.all()):
        own = words[at:OUTPUTS:20]
        ranking.words = own + chance.sample(sorted(set(words[:OUTPUTS]) - set(own)), TOP_K - len(own))
        ranking.save()
    studies.set_distractors(admin, study, words[OUTPUTS:])
    studies.open_for_labelling(admin, study)
    steps.see_through(study.job)
    study.items.update(sentences=[["A sentence of an ordinary length, " * 2, "word", " goes on." * 6]] * 9)
    for annotator in study.annotators.all():
        unlabelled(annotator)
    truth = {
        item: chance.choices(Label.values, (3, 6, 1))[0] for item in study.items.values_list("pk", flat=True)
    }
    judgments = [
        Judgment(card_id=card, label=label, seconds=chance.uniform(2, 30), made_at=1)
        for card, item in Card.objects.values_list("pk", "item")
        for label in [truth[item] if chance.random() < 0.9 else chance.choice(Label.values)]
    ]
    Judgment.objects.bulk_create(judgments)
    for label in Label.values:
        Card.objects.filter(judgments__label=label).update(label=label, made_at=1)
    Card.objects.filter(is_repeat=True).update(retest=["DE", "DE"])
    studies.close(admin, study)
    lexicons.from_study(admin, study)
    assert (study.items.count(), study.rankings.count()) == (OUTPUTS + DISTRACTORS, 20)
    return accounts.sign_in_link(admin, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        os.environ.update(lab.environment, DJANGO_SETTINGS_MODULE="delearn_site.settings")
        django.setup()
        link = fill_lab()
        server = psutil.Process(lab.start("--no-worker").pid)
        member = lab.visitor(lab.site + link)

        def milliseconds(path: str) -> tuple[float, float]:
            """By the clock, and of the server's processor time, which a busy machine disturbs less."""
            start, used = time.perf_counter(), sum(server.cpu_times()[:2])
            member.get(path).raise_for_status()
            return 1000 * (time.perf_counter() - start), 1000 * (sum(server.cpu_times()[:2]) - used)

        def report(path: str) -> float:
            (first, first_cpu), *later = (milliseconds(path) for _ in range(1 + repeats))
            usual, usual_cpu = map(median, zip(*later, strict=True))
            print(f"| `{path}` | {first:.0f} | {usual:.0f} | {first_cpu:.0f} | {usual_cpu:.0f} |", flush=True)
            return max(first, usual)

        print("| Page | First, ms | Median, ms | First, CPU ms | Median, CPU ms |\n|---|--:|--:|--:|--:|")
        paths = [f"/studies/1/{page}" for page in STUDY_PAGES] + [f"/{page}" for page in OTHER_PAGES]
        slowest = max(map(report, paths))
        for name in FIGURES:
            report(f"/studies/1/figures/light/{name}.svg")
    print(f"\nThe slowest page took {slowest:.0f} ms, against a target of {TARGET_MS} ms.")
    sys.exit(slowest >= TARGET_MS)


if __name__ == "__main__":
    main()
