"""Lexicons: making one from a study or a list, and building on it."""

from dataclasses import dataclass, replace
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import ProtectedError, Q

from annotate.access import changing, lexicon_for, results_for
from annotate.models import MAX_POOL, Lexicon, Stage, Study
from annotate.results.lexicons import FILES, comparison, confirmed_entries
from annotate.results.loading import findings_of
from annotate.services.editing import require_owner
from annotate.services.imports import name_of
from delearn.corpus import load_profile
from delearn.discovery import METHODS, Settings
from delearn.discovery.settings import MAX_TERM_CHARACTERS
from delearn.errors import InputError
from delearn.evaluation import LABELS
from delearn.lexicon import Entry
from delearn.lexicon.files import read_operators
from delearn.tables import Choices, Layout, showing
from delearn_base.accounts import audit
from delearn_base.accounts.access import require_admin, require_staff
from delearn_base.accounts.models import User
from delearn_base.forms import content_of
from runs.locks import lock
from runs.models import Corpus, Run
from runs.services import runs


def from_study(member: User, study: Study, name: str = "") -> Lexicon:
    """A closed study's confirmed operators. Asked for twice, it is the same lexicon, as last edited."""
    study = results_for(member, study.pk)
    if study.stage != Stage.CLOSED:
        raise InputError("Close the study first: a lexicon holds final labels.")
    findings = findings_of(study, timed=False)
    if not (entries := confirmed_entries(study, findings)):
        raise InputError("The study confirmed no word as DE.")
    judged = sorted(word for word, label in findings.labels.items() if label in LABELS)
    with changing(member, study, Stage.CLOSED):
        for earlier in study.lexicons.filter(name=name or study.name, version=1):
            if (outcome(earlier.entries), earlier.judged) == (outcome(entries), judged):
                return earlier.versions.latest("version")
        lexicon = study.lexicons.create(
            name=name or study.name,
            language=study.language,
            operators=[each.as_dict() for each in entries],
            judged=judged,
            created_by=member,
        )
        audit.record(member, "made lexicon", lexicon, study.log_scope)
    return lexicon


def outcome(entries: list[Entry]) -> list[object]:
    return [
        (each.operator.word, each.votes, each.settled_by, each.examples, each.found_by) for each in entries
    ]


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
    read = read_operators(Path(str(file.name)), content_of(file), choices)
    with showing(read.layout):
        profile = load_profile(language)
        spelled = (
            replace(each, word=word) for each in read.content if (word := profile.normalise(each.word))
        )
        records = list(dict.fromkeys(spelled))
        words = [each.word for each in records]
        if not 0 < len(words) <= MAX_POOL:
            raise InputError(f"{file.name} has {len(words):,} words; a lexicon takes 1 to {MAX_POOL:,}.")
        if len(longest := max(words, key=len)) > MAX_TERM_CHARACTERS:
            raise InputError(f"“{longest[:30]}…” has over {MAX_TERM_CHARACTERS} characters.")
    operators = [Entry(each).as_dict() for each in records]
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
    audit.record(user, "exported lexicon", f"{lexicon}, as {extension}", lexicon.log_scope)
    return content


def export_comparison(user: User, lexicon: Lexicon, other: Lexicon) -> bytes:
    content = comparison(lexicon_for(user, lexicon.pk), lexicon_for(user, other.pk)).csv()
    audit.record(user, "exported lexicon", f"{lexicon}, against a list", lexicon.log_scope)
    return content


def labels_of(lexicon: Lexicon) -> list[tuple[str, bool]]:
    """Whether each word of its study is DE, with an entry after any other label. A list had no study."""
    if lexicon.study_id is None:
        return []
    return [(word, False) for word in lexicon.judged] + [(word, True) for word in lexicon.words]


def follow_up(
    admin: User,
    lexicon: Lexicon,
    corpus: Corpus,
    settings: Settings,
    name: str = "",
    teacher: int | None = None,
) -> Run:
    """A run guided by the lexicon, and by any earlier ones that its study followed up in turn."""
    require_admin(admin)
    lexicon_for(admin, lexicon.pk)
    if corpus.language != lexicon.language:
        raise InputError(f"“{corpus}” is in {corpus.language}, and the lexicon in {lexicon.language}.")
    earlier = Lexicon.objects.filter(follow_ups__pooled__study__lexicons=lexicon).values("pk")
    guides = list(Lexicon.objects.filter(Q(pk=lexicon.pk) | Q(pk__in=earlier)))
    guided = replace(settings, confirmed=tuple(word for guide in guides for word in guide.words))
    if METHODS[settings.method].has_teacher:  # the others stay as published, and need no download
        oldest_first = sorted(guides, key=lambda guide: (guide == lexicon, guide.pk))
        guided = replace(
            guided, judged={word: label for each in oldest_first for word, label in labels_of(each)}
        )
    run = runs.planned(admin, corpus, guided, name, teacher)
    with transaction.atomic():
        lock(lexicon, *guides)
        runs.start(run, "follow-up")
        run.lexicons.add(*guides)
        audit.record(admin, "launched follow-up", f"{run}, from {lexicon}", lexicon.log_scope)
    return run


def delete(user: User, lexicon: Lexicon) -> None:
    """With all its versions."""
    require_owner(user, lexicon)
    try:
        with transaction.atomic():
            lock(lexicon, *lexicon.versions.only("name", "version"))
            if lexicon.versions.filter(follow_ups__isnull=False).exists():
                raise InputError("A run follows this lexicon up, so it cannot be deleted.")
            audit.record(user, "deleted lexicon", lexicon.name, lexicon.log_scope)
            lexicon.versions.delete()
    except ProtectedError as error:
        raise InputError("An evaluation uses this lexicon, so it cannot be deleted.") from error
