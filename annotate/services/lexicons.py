"""Lexicons: making one from a study or a list, and building on it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import ProtectedError, Q
from django.shortcuts import get_object_or_404

from annotate.access import changing, lexicons_for, results_for
from annotate.models import MAX_POOL, Lexicon, Stage, Study
from annotate.results.exports import examples_of
from annotate.results.lexicons import FILES, comparison
from annotate.results.loading import findings_of
from annotate.services.imports import name_of
from delearn.corpus import load_profile
from delearn.discovery import Settings
from delearn.discovery.settings import MAX_TERM_CHARACTERS
from delearn.errors import InputError
from delearn.evaluation import DE, LABELS, Findings
from delearn.tables import Choices, Layout, showing, word_list
from delearn_site.accounts import audit
from delearn_site.accounts.access import require_admin, require_staff
from delearn_site.accounts.models import User
from delearn_site.forms import content_of
from runs.locks import lock
from runs.models import Corpus, Run
from runs.services import runs


def lexicon_for(user: User, pk: int | str) -> Lexicon:
    return get_object_or_404(lexicons_for(user).select_related("study__corpus", "created_by"), pk=pk)


def log_scope(lexicon: Lexicon) -> str:
    return lexicon.study.log_scope if lexicon.study else audit.LAB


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
    for word, who, label, *_ in findings.votes:
        if label and (operator := operators.get(word)):
            operator["votes"][label] = operator["votes"].get(label, 0) + 1
            if label == DE and examples.get((word, who)) not in [None, *operator["examples"]]:
                operator["examples"].append(examples[word, who])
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
            place = {"ranking": ranking.name, "rank": rank}
            if rank < best[word].setdefault(ranking.system, place)["rank"]:
                best[word][ranking.system] = place
    return {word: list(places.values()) for word, places in best.items()}


@dataclass(frozen=True)
class ListImport:
    lexicon: Lexicon
    """As `import_list` would store it."""
    layout: Layout
    stakes = None


def preview_list(
    user: User, file: UploadedFile, language: str, name: str = "", choices: Choices | None = None
) -> ListImport:
    require_staff(user)
    read = word_list(str(file.name), data=content_of(file), choices=choices)
    with showing(read.layout):
        profile = load_profile(language)
        words = [word for word in dict.fromkeys(map(profile.normalise, read.content)) if word]
        if not 0 < len(words) <= MAX_POOL:
            raise InputError(f"{file.name} has {len(words):,} words; a lexicon takes 1 to {MAX_POOL:,}.")
        if len(longest := max(words, key=len)) > MAX_TERM_CHARACTERS:
            raise InputError(f"“{longest[:30]}…” has over {MAX_TERM_CHARACTERS} characters.")
    operators = [{"word": word, "forms": []} for word in words]
    lexicon = Lexicon(name=name or name_of(file), language=profile.code, operators=operators, created_by=user)
    return ListImport(lexicon, read.layout)


def import_list(
    user: User, file: UploadedFile, language: str, name: str = "", choices: Choices | None = None
) -> Lexicon:
    lexicon = preview_list(user, file, language, name, choices).lexicon
    with transaction.atomic():
        lexicon.save()
        audit.record(user, "imported word list", f"{lexicon}, from {file.name}")
    return lexicon


def export(user: User, lexicon: Lexicon, extension: str) -> bytes:
    content = FILES[extension](lexicon_for(user, lexicon.pk))
    audit.record(user, "exported lexicon", f"{lexicon}, as {extension}", log_scope(lexicon))
    return content


def export_comparison(user: User, lexicon: Lexicon, other: Lexicon) -> bytes:
    content = comparison(lexicon_for(user, lexicon.pk), lexicon_for(user, other.pk)).csv()
    audit.record(user, "exported lexicon", f"{lexicon}, against a list", log_scope(lexicon))
    return content


def follow_up(admin: User, lexicon: Lexicon, corpus: Corpus, settings: Settings, name: str = "") -> Run:
    """A run guided by the lexicon, and by any earlier ones that its study followed up in turn."""
    require_admin(admin)
    lexicon_for(admin, lexicon.pk)
    if corpus.language != lexicon.language:
        raise InputError(f"“{corpus}” is in {corpus.language}, and the lexicon in {lexicon.language}.")
    earlier = Lexicon.objects.filter(follow_ups__pooled__study__lexicons=lexicon).values("pk")
    guides = list(Lexicon.objects.filter(Q(pk=lexicon.pk) | Q(pk__in=earlier)))
    guided = replace(settings, confirmed=tuple(word for guide in guides for word in guide.words))
    run = runs.planned(admin, corpus, guided, name)
    with transaction.atomic():
        lock(lexicon, *guides)
        runs.start(run, "follow-up")
        run.lexicons.add(*guides)
        audit.record(admin, "launched follow-up", f"{run}, from {lexicon}", log_scope(lexicon))
    return run


def may_delete(user: User, lexicon: Lexicon) -> bool:
    return bool(lexicon.study_id) or user.is_admin or lexicon.created_by_id == user.pk


def delete(user: User, lexicon: Lexicon) -> None:
    if not may_delete(user, lexicon_for(user, lexicon.pk)):
        raise PermissionDenied("Only an admin, or whoever imported a list, can delete it.")
    try:
        with transaction.atomic():
            lock(lexicon)
            if lexicon.follow_ups.exists():
                raise InputError("A run follows this lexicon up, so it cannot be deleted.")
            audit.record(user, "deleted lexicon", lexicon, log_scope(lexicon))
            lexicon.delete()
    except ProtectedError as error:
        raise InputError("An evaluation uses this lexicon, so it cannot be deleted.") from error
