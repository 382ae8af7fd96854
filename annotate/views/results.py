"""A study's dashboards, its report and its files."""

from collections import Counter
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse

from annotate.access import results_for
from annotate.models import Study
from annotate.progress import awaited
from annotate.results import exports, report
from annotate.results.loading import findings_of, pseudonyms, view_in
from annotate.views.studies import show
from delearn.evaluation import Findings, summaries
from delearn.evaluation.findings import Ranking
from delearn.evaluation.precision import top
from delearn_base.accounts.access import SignedInRequest
from delearn_base.downloads import download


def no_labels(request: SignedInRequest, study: Study, tab: str) -> HttpResponse:
    return show(request, "results/no_labels.html", study, tab=tab)


def card(request: SignedInRequest, findings: Findings, name: str, **choices: int) -> dict[str, Any]:
    """An exhibit, with the query that makes its figure and downloads show the same thing."""
    exhibit = (findings.seen(**choices) if choices else findings).exhibit(name)
    return {"name": name, "exhibit": exhibit, "query": urlencode(request.GET.dict() | choices)}


def dashboard(
    request: SignedInRequest,
    template: str,
    study: Study,
    findings: Findings,
    names: list[str],
    context: dict[str, Any],
) -> HttpResponse:
    """Render a tab with the exhibits that are named."""
    context |= {
        "findings": findings,
        "exhibits": {name: card(request, findings, name) for name in names},
        "people": pseudonyms(study),
        "awaited": awaited(study),
    }
    return show(request, template, study, **context)


def labelled_words(findings: Findings, ranking: Ranking, k: int) -> dict[str, str]:
    words = top([*ranking.words, *(ranking.substitutes or [])], k, findings.lemmas)
    return {word: findings.labels.get(word, "unjudged") for word in words}


def precision(request: SignedInRequest, pk: int) -> HttpResponse:
    study = results_for(request.user, pk)
    findings = findings_of(study, view_in(request.GET), timed=False)
    if not findings.words:
        return no_labels(request, study, "Results")
    ranking, systems = findings.ranking if findings.view.ranking else findings.best, findings.systems
    pooled = Counter(each.system for each in findings.rankings)
    scores = [(each, findings.precision(each)) for each in systems]
    context = {
        "summary": summaries.precision_summary(findings),
        "verdict": len(systems) == 2 and summaries.comparison_summary(findings),
        "scores": sorted(scores, key=lambda score: -score[1].de),
        "ranking": ranking,
        "top_k": card(request, findings, "top_k", ranking=ranking.id),
        "words": labelled_words(findings, ranking, findings.top_k),
        "by_iteration": [
            card(request, findings, "iterations", ranking=each.id)
            for each in systems
            if pooled[each.system] > 1
        ],
    }
    names = ["precision", "recall", *(["rounds"] if findings.rounds else [])]
    return dashboard(request, "results/precision.html", study, findings, names, context)


def compare(request: SignedInRequest, pk: int) -> HttpResponse:
    study = results_for(request.user, pk)
    findings = findings_of(study, view_in(request.GET), timed=False)
    if not findings.words:
        return no_labels(request, study, "Compare")
    pair, result = (findings.ranking, findings.against), findings.comparison()
    ours, theirs = (labelled_words(findings, ranking, result.first.k) for ranking in pair)
    context = {
        "summary": summaries.comparison_summary(findings),
        "k": result.first.k,
        "scores": list(zip(pair, (result.first, result.second), strict=True)),
        "shared": {word: label for word, label in ours.items() if word in theirs},
        "own_words": [
            (ranking, {word: label for word, label in words.items() if word not in others})
            for ranking, words, others in ((pair[0], ours, theirs), (pair[1], theirs, ours))
        ],
    }
    return dashboard(request, "results/compare.html", study, findings, ["comparison"], context)


def agreement(request: SignedInRequest, pk: int) -> HttpResponse:
    study = results_for(request.user, pk)
    findings = findings_of(study, view_in(request.GET))
    if not findings.votes:
        return no_labels(request, study, "Agreement")
    names = ["annotators"]
    if findings.agreement.percent_agreement.n:
        names += ["agreement", "by_label"]
    if findings.agreement.pairs:
        names += ["pairs", "confusion"]
    context = {"summary": summaries.agreement_summary(findings.agreement)}
    return dashboard(request, "results/agreement.html", study, findings, names, context)


def methods_report(request: SignedInRequest, pk: int) -> HttpResponse:
    study = results_for(request.user, pk)
    sections, lexicons = (
        report.sections_of(study, findings_of(study)),
        study.lexicons.defer("operators", "judged"),
    )
    return show(request, "results/report.html", study, sections=sections, lexicons=lexicons)


def figure(request: SignedInRequest, pk: int, name: str, theme: str) -> HttpResponse:
    """What the pages' images show. Looking is not exporting, so the log does not record it."""
    findings = findings_of(results_for(request.user, pk), view_in(request.GET), timed=False)
    return download(findings.exhibit(name).figure(dark=theme == "dark"), f"{name}.svg")


def file(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    content = exports.export(request.user, results_for(request.user, pk), name, view_in(request.GET))
    return download(content, f"study-{pk}-{name}")
