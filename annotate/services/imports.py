"""Tables from elsewhere. A preview checks what its import checks, and stores nothing."""

from collections import Counter, defaultdict
from copy import copy
from dataclasses import dataclass
from pathlib import PurePath

from django.core.files.uploadedfile import UploadedFile

from annotate.access import changing, results_for
from annotate.models import MAX_ANNOTATORS, Card, Ranking, Stage, Study
from annotate.services import consequences, imported, pool, studies
from delearn.corpus import load_profile
from delearn.corpus.terms import occurrences
from delearn.errors import InputError
from delearn.evaluation import LABELS, LabelRow, labels_table, ranking_table
from delearn.operators.dictionary_forms import as_written
from delearn.tables import Choices, Layout, showing, word_list
from delearn_base.accounts import audit
from delearn_base.accounts.models import User
from delearn_base.forms import content_of
from runs.services.corpora import open_index

MAX_LABELS = 50_000
MAX_NAME_CHARACTERS = 100


@dataclass(frozen=True)
class RankingImport:
    name: str
    listed: int
    words: list[str]
    """The top k, spelled as the pool spells them."""
    new: list[str]
    absent: list[str]
    """New words that the corpus lacks, so that annotators get no sentences for them."""
    substitutes: list[str]
    consequences: list[str]
    layout: Layout

    @property
    def stakes(self) -> object:
        return self.words, self.new, self.consequences


@dataclass(frozen=True)
class LabelImport:
    labels: dict[str, dict[str, str]]
    """By annotator, then by word. Labels that an earlier import stored are not among them."""
    outside: list[str]
    """Words that are left out, since the pool lacks them."""
    frozen: list[str]
    """Words that are left out, since their labels were frozen by a conference or by closing."""
    layout: Layout

    @property
    def stakes(self) -> object:
        return self.outside, self.frozen

    @property
    def total(self) -> int:
        return sum(map(len, self.labels.values()))

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        given = {name: Counter(labels.values()) for name, labels in self.labels.items()}
        return {name: {label: counts[label] for label in LABELS} for name, counts in given.items()}


@dataclass(frozen=True)
class DistractorImport:
    words: list[str]
    absent: list[str]
    """Those that the corpus lacks: having no sentences, they stand out."""
    layout: Layout
    stakes = None


def name_of(upload: UploadedFile) -> str:
    return PurePath(str(upload.name)).stem[:MAX_NAME_CHARACTERS]


def preview_ranking(
    member: User, study: Study, file: UploadedFile, name: str = "", choices: Choices | None = None
) -> RankingImport:
    results_for(member, study.pk)
    name, rankings = name or name_of(file), list(study.rankings.all())
    read = ranking_table(str(file.name), data=content_of(file), choices=choices)
    with showing(read.layout):
        if any(ranking.name == name for ranking in rankings):
            raise InputError(f"The study already has a ranking called “{name}”. Give this one another name.")
        listed = pool.as_pool_words(study, read.content)
        if not (words := listed[: study.top_k]):
            raise InputError(f"{file.name} has no words.")
        pool.check_size(study, [*rankings, Ranking(words=words)])
    present = pool.outputs(rankings).union(study.items.values_list("word", flat=True))
    new = [word for word in words if word not in present]
    return RankingImport(
        name=name,
        listed=len(listed),
        words=words,
        new=new,
        absent=absent_from_corpus(study, new),
        substitutes=pool.substitutes_in(study, listed),
        consequences=consequences.of_adding(study, len(new)),
        layout=read.layout,
    )


def absent_from_corpus(study: Study, words: list[str]) -> list[str]:
    index = open_index(study.corpus)
    return [word for word in words if not len(occurrences(index, as_written(index, word)))]


def import_ranking(
    member: User, study: Study, file: UploadedFile, name: str = "", choices: Choices | None = None
) -> RankingImport:
    read = preview_ranking(member, study, file, name, choices)
    ranking = Ranking(name=read.name, words=read.words, substitutes=read.substitutes)
    studies.add_rankings(member, study, [ranking])
    return read


def preview_distractors(member: User, study: Study, file: UploadedFile, choices: Choices) -> DistractorImport:
    results_for(member, study.pk)
    read = word_list(str(file.name), data=content_of(file), choices=choices, only_de=False)
    changed = copy(study)
    with showing(read.layout):
        changed.distractor_list = words = pool.as_pool_words(study, read.content)
        pool.check_size(changed, list(study.rankings.all()))
    return DistractorImport(words, absent_from_corpus(study, words), read.layout)


def import_distractors(member: User, study: Study, file: UploadedFile, choices: Choices) -> DistractorImport:
    read = preview_distractors(member, study, file, choices)
    studies.set_distractors(member, study, read.words)
    return read


def preview_labels(
    member: User, study: Study, file: UploadedFile, annotator: str = "", choices: Choices | None = None
) -> LabelImport:
    """`annotator` names whoever gave the labels, if the file has one person's."""
    results_for(member, study.pk)
    if study.stage != Stage.LABELLING:
        raise InputError(
            f"Labels can be imported while a study is labelling, not at the stage “{study.stage}”."
        )
    read = labels_table(str(file.name), data=content_of(file), choices=choices, annotator=annotator)
    is_frozen = dict(study.items.values_list("word", "is_frozen"))
    with showing(read.layout):
        given = by_annotator(file, read.content, study)
        words = dict.fromkeys(word for labels in given.values() for word in labels)
        if words.keys().isdisjoint(is_frozen):
            raise InputError(f"None of the words in {file.name} is in the pool. Import their ranking first.")
        fresh = {
            name: {word: label for word, label in labels.items() if is_frozen.get(word) is False}
            for name, labels in not_stored_yet(study, given).items()
        }
    return LabelImport(
        {name: labels for name, labels in fresh.items() if labels},
        [word for word in words if word not in is_frozen],
        [word for word in words if is_frozen.get(word)],
        read.layout,
    )


def by_annotator(file: UploadedFile, rows: list[LabelRow], study: Study) -> dict[str, dict[str, str]]:
    if len(rows) > MAX_LABELS:
        raise InputError(f"{file.name} has {len(rows):,} labels; the limit is {MAX_LABELS:,} a file.")
    normalise = load_profile(study.language).normalise
    given: dict[str, dict[str, str]] = defaultdict(dict)
    for line, written, name, label in rows:
        place, word = f"{file.name}, line {line}", normalise(written)
        if len(name) > MAX_NAME_CHARACTERS:
            raise InputError(f"{place}: the annotator's name has over {MAX_NAME_CHARACTERS} characters.")
        if given[name or name_of(file)].setdefault(word, label) != label:
            raise InputError(f"{place}: another spelling of “{word}” has a different label. Keep one.")
    return given


def not_stored_yet(study: Study, given: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    """An imported annotator may get more labels, and never different ones."""
    known = {each.name.casefold(): each for each in study.annotators.all()}
    if len(known.keys() | map(str.casefold, given)) > MAX_ANNOTATORS:
        raise InputError(f"A study takes at most {MAX_ANNOTATORS} annotators.")
    cards = Card.objects.filter(annotator__study=study, annotator__user=None)
    stored = {
        (name, word): label
        for name, word, label in cards.values_list("annotator__name", "item__word", "label")
    }
    fresh = {}
    for written, labels in given.items():
        earlier = known.get(written.casefold())
        if earlier and earlier.user_id:
            raise InputError(
                f"{earlier} labels in this study already. Give the imported labels another name."
            )
        name = earlier.name if earlier else written
        for word, label in labels.items():
            if stored.get((name, word), label) != label:
                raise InputError(
                    f"{name} has “{word}” as {stored[name, word]} from an earlier import, "
                    f"and as {label} here. Remove the earlier labels first."
                )
        fresh[name] = {word: label for word, label in labels.items() if (name, word) not in stored}
    return fresh


def import_labels(
    member: User, study: Study, file: UploadedFile, annotator: str = "", choices: Choices | None = None
) -> LabelImport:
    read = preview_labels(member, study, file, annotator, choices)
    with changing(member, study, Stage.LABELLING):
        items = dict(study.items.filter(is_frozen=False).values_list("word", "pk"))
        # Checked again under the lock, since the form may have been sent twice.
        for name, labels in not_stored_yet(study, read.labels).items():
            if not labels.keys() <= items.keys():
                raise InputError("Someone changed the pool a moment ago. Look at it and try again.")
            imported.store(study, name, {items[word]: label for word, label in labels.items()})
            audit.record(
                member, "imported labels", f"{len(labels):,} of {name}, from {file.name}", study.log_scope
            )
    return read
