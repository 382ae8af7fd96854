"""A study's files. None of them holds an annotator's name."""

import io
import json
import zipfile
from collections.abc import Callable
from typing import Any

from django.http import Http404

from annotate.access import results_for
from annotate.models import Card, Study
from annotate.results import report
from annotate.results.loading import findings_of, pseudonyms
from delearn.evaluation import Exhibit, Findings, View
from delearn.evaluation.findings import ARCHIVED, EXHIBITS, VOTE_FIELDS, Word
from delearn.lexicon.entries import EXAMPLE_PARTS
from delearn.tables import csv_bytes
from delearn_base.accounts import audit
from delearn_base.accounts.models import User

# Scripts may read the columns by position, so a new one goes last.
LABEL_COLUMNS = [*VOTE_FIELDS[:5], *(f"example_{part}" for part in EXAMPLE_PARTS), *VOTE_FIELDS[5:]]
WORD_COLUMNS = [*Word._fields, "label"]
FORMATS: dict[str, Callable[[Exhibit], bytes]] = {
    "svg": lambda exhibit: exhibit.figure("svg"),
    "pdf": lambda exhibit: exhibit.figure("pdf"),
    "csv": lambda exhibit: exhibit.csv(),
    "tex": lambda exhibit: exhibit.latex().encode(),
}


def export(member: User, study: Study, name: str, view: View) -> bytes:
    """One of FILES, or an exhibit in one of FORMATS, as in "precision.pdf". Only exhibits use the view."""
    results_for(member, study.pk)
    stem, _, extension = name.partition(".")
    if name in FILES:
        content = FILES[name](study, findings_of(study))
    elif stem in EXHIBITS and extension in FORMATS:
        content = FORMATS[extension](findings_of(study, view).exhibit(stem))
    else:
        raise Http404
    audit.record(member, "exported", name, study.log_scope)
    return content


def json_bytes(document: object) -> bytes:
    return json.dumps(document, ensure_ascii=False, allow_nan=False).encode()


def examples_of(study: Study) -> dict[tuple[str, str], dict[str, str]]:
    """The example inferences, by word and pseudonym."""
    cards = Card.objects.filter(annotator__study=study, is_repeat=False, example__isnull=False)
    rows = list(cards.order_by("annotator").values_list("item__word", "annotator", "example"))
    names = {annotator.pk: name for name, annotator in pseudonyms(study).items()}
    return {(word, names[annotator]): example for word, annotator, example in rows if example}


def label_records(study: Study, findings: Findings) -> list[dict[str, Any]]:
    examples = examples_of(study)
    records = []
    for vote in findings.votes:
        example = examples.get(vote[:2], {})
        row = *vote[:5], *map(example.get, EXAMPLE_PARTS), *vote[5:]
        records.append(dict(zip(LABEL_COLUMNS, row, strict=True)))
    return records


def word_records(findings: Findings) -> list[dict[str, Any]]:
    return [word._asdict() | {"label": findings.labels.get(word.word)} for word in findings.words]


def labels_csv(study: Study, findings: Findings) -> bytes:
    return csv_bytes(LABEL_COLUMNS, (list(record.values()) for record in label_records(study, findings)))


def words_csv(study: Study, findings: Findings) -> bytes:
    return csv_bytes(WORD_COLUMNS, (list(record.values()) for record in word_records(findings)))


def rankings_csv(study: Study, findings: Findings) -> bytes:
    rows = [
        (ranking.id, ranking.system, ranking.iteration, rank, word)
        for ranking in findings.rankings
        for rank, word in enumerate(ranking.words, 1)
    ]
    return csv_bytes(["id", "system", "iteration", "rank", "word"], rows)


def archive(study: Study, findings: Findings) -> bytes:
    sections = report.sections_of(study, findings)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("report.md", report.markdown(study, sections))
        files.writestr(ARCHIVED, json_bytes(findings.as_dict()))
        for name in ("labels.csv", "words.csv", "rankings.csv"):
            files.writestr(name, FILES[name](study, findings))
        for stem, exhibit in (entry for section in sections for entry in section.exhibits.items()):
            files.writestr(f"tables/{stem}.csv", exhibit.csv())
            files.writestr(f"tables/{stem}.tex", exhibit.latex())
            if exhibit.chart:
                files.writestr(f"figures/{stem}.pdf", exhibit.figure("pdf"))
    return output.getvalue()


FILES: dict[str, Callable[[Study, Findings], bytes]] = {
    "archive.zip": archive,
    "report.md": lambda study, found: report.markdown(study, report.sections_of(study, found)).encode(),
    "labels.csv": labels_csv,
    "labels.json": lambda study, found: json_bytes(label_records(study, found)),
    "words.csv": words_csv,
    "rankings.csv": rankings_csv,
}
