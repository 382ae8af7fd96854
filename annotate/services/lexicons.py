"""Lexicons: making one from a study, and building on it."""

from collections import defaultdict
from typing import Any

from annotate.access import changing, results_for
from annotate.models import Lexicon, Stage, Study
from annotate.results.exports import examples_of
from annotate.results.loading import findings_of
from delearn.errors import InputError
from delearn.evaluation import DE, LABELS, Findings
from delearn_site.accounts import audit
from delearn_site.accounts.models import User


def from_study(member: User, study: Study, name: str = "") -> Lexicon:
    """A closed study's confirmed operators. Asked for twice, it is the same lexicon."""
    study = results_for(member, study.pk)
    if study.stage != Stage.CLOSED:
        raise InputError("Close the study first: a lexicon holds final labels.")
    findings = findings_of(study, timed=False)
    operators = confirmed_operators(study, findings)
    if not operators:
        raise InputError("The study confirmed no word as DE.")
    judged = sorted(word for word, label in findings.labels.items() if label in LABELS)
    with changing(member, study, Stage.CLOSED):
        for earlier in study.lexicons.filter(name=name or study.name):
            if (earlier.operators, earlier.judged) == (operators, judged):
                return earlier
        lexicon = study.lexicons.create(
            name=name or study.name,
            language=study.language,
            operators=operators,
            judged=judged,
            created_by=member,
        )
        audit.record(member, "made lexicon", lexicon, study.log_scope)
    return lexicon


def confirmed_operators(study: Study, findings: Findings) -> list[dict[str, Any]]:
    operators: dict[str, dict[str, Any]] = {
        each.word: {
            "word": each.word,
            "forms": [],
            "examples": [],
            "votes": {},
            "settled_by": "conference" if each.conference_label else "annotators",
            "found_by": [],
        }
        for each in findings.words
        if findings.labels.get(each.word) == DE
    }
    examples = examples_of(study)
    for vote in findings.votes:
        if vote.label and (operator := operators.get(vote.word)):
            operator["votes"][vote.label] = operator["votes"].get(vote.label, 0) + 1
            if vote.label == DE and vote[:2] in examples:
                operator["examples"].append(examples[vote[:2]])
    for word, places in best_places(findings).items():
        if word in operators:
            operators[word]["found_by"] = places
    for pooled in study.rankings.values_list("forms", flat=True):
        for word in pooled.keys() & operators.keys():
            # A form that was judged on its own goes by its own label.
            unjudged = {form for form in pooled[word] if form not in findings.labels}
            operators[word]["forms"] = sorted(unjudged.union(operators[word]["forms"]))
    return list(operators.values())


def best_places(findings: Findings) -> dict[str, list[dict[str, Any]]]:
    """Each word's best rank in each system that found it."""
    best: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for ranking in findings.rankings:
        for rank, word in enumerate(ranking.words, 1):
            place = {"system": ranking.system, "iteration": ranking.iteration, "rank": rank}
            if rank < best[word].setdefault(ranking.system, place)["rank"]:
                best[word][ranking.system] = place
    return {word: list(places.values()) for word, places in best.items()}
