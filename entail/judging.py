"""The steps that a worker takes for an evaluation. Each is safe to take twice."""

from dataclasses import replace
from itertools import combinations

from delearn import entailment
from entail import lexicons
from entail.models import Entry, Evaluation, Pair, Prediction
from runs import jobs
from runs.models import Step
from runs.steps import Lease

CHUNK = 64


def plan(evaluation: Evaluation) -> list[Step]:
    # One after another: threads share one parser, so more would gain nothing, and keep other jobs waiting.
    chunks = [
        jobs.step(judge_chunk, evaluation.pk, start, phase=phase)
        for phase, start in enumerate(range(0, evaluation.size, CHUNK))
    ]
    return [*chunks, jobs.step(tally, evaluation.pk, phase=len(chunks))]


@jobs.step_named("evaluation.judge")
def judge_chunk(lease: Lease, evaluation_id: int, start: int) -> None:
    rows = Pair.objects.filter(evaluation=evaluation_id, position__range=(start, start + CHUNK - 1))
    pairs = [entailment.Pair(row.text, row.hypothesis) for row in rows]
    for entry in Entry.objects.filter(evaluation=evaluation_id):
        verdicts = entailment.judge_all(pairs, entry.system, lexicons.load(entry.lexicon, entry.lexicon_name))
        predictions = [
            Prediction(pair=row, entry=entry, entails=verdict.entails, verdict=in_brief(verdict).as_dict())
            for row, verdict in zip(rows, verdicts, strict=True)
        ]
        with lease.commit():
            Prediction.objects.bulk_create(predictions, ignore_conflicts=True)


def in_brief(verdict: entailment.Verdict) -> entailment.Verdict:
    return replace(verdict, text=(), hypothesis=(), links=(), operators=(), steps=())


@jobs.step_named("evaluation.tally")
def tally(lease: Lease, evaluation_id: int) -> None:
    """Work the figures out once, so that a dashboard costs the same for a set of any size."""
    labels = list(Pair.objects.filter(evaluation=evaluation_id).values_list("label", flat=True))
    answers = {}
    for entry in Entry.objects.filter(evaluation=evaluation_id):
        stored = entry.predictions.order_by("pair__position").values_list("verdict", flat=True)
        verdicts = [entailment.Verdict.from_dict(each) for each in stored]
        entry.figures = entailment.evaluate(verdicts, labels).as_dict()
        answers[entry] = [verdict.entails for verdict in verdicts]
    comparisons = [
        {"first": first.pk, "second": second.pk}
        | entailment.compare(answers[first], answers[second], labels).as_dict()
        for first, second in combinations(answers, 2)
    ]
    with lease.commit():
        Entry.objects.bulk_update(answers, ["figures"])
        Evaluation.objects.filter(pk=evaluation_id).update(comparisons=comparisons)
