"""What an action would leave undone, in sentences for whoever is about to take it."""

from django.db.models import Count, Q, QuerySet
from django.template.defaultfilters import pluralize

from annotate.models import Item, Stage, Study
from annotate.progress import progress_of
from annotate.services import conference, judgments
from delearn.evaluation.summaries import counted
from delearn_base.accounts.models import User


def short_of_labels(study: Study) -> QuerySet[Item]:
    """The words with fewer labels than the protocol asks for."""
    votes = Q(cards__is_repeat=False, cards__label__gt="")
    items = study.items.values("pk").annotate(given=Count("cards", filter=votes))
    if study.overlap:
        short = items.filter(given__lt=study.overlap)
    else:
        everyone = study.annotators.active()
        items = items.annotate(own=Count("cards", filter=votes & Q(cards__annotator__in=everyone)))
        short = items.filter(Q(given=0) | Q(own__lt=everyone.count()))
    return study.items.filter(pk__in=short.values("pk"))


def resumable(study: Study) -> QuerySet[Item]:
    """Frozen words that can go back to labelling. Those of a conference cannot: their labels were shown."""
    return (
        short_of_labels(study).filter(is_frozen=True).exclude(pk__in=conference.disputed(study).values("pk"))
    )


def of_ending_labelling(study: Study) -> list[str]:
    if study.stage != Stage.LABELLING:
        return []
    sentences = []
    if short := short_of_labels(study).filter(is_frozen=False).count():
        sentences.append(
            f"{counted(short, 'word')} {pluralize(short, 'is,are')} short of labels, and will be frozen so. "
            "Those that are not in dispute can go back to labelling later."
        )
    if people := sum(row.is_awaited for row in progress_of(study)):
        sentences.append(
            f"{counted(people, 'annotator')} {pluralize(people, 'has,have')} not handed in, and will have to "
            "stop. Labels that they have made offline still count if they arrive before the study is closed."
        )
    return sentences


def of_closing(study: Study) -> list[str]:
    sentences = of_ending_labelling(study)
    if unsettled := conference.unsettled(study):
        sentences.append(
            f"{counted(unsettled, 'disputed word')} {pluralize(unsettled, 'has,have')} no final label, and "
            "will be unresolved: in no lexicon, and a range in the precision."
        )
    if late := judgments.late_labels(study).filter(counts=None).count():
        sentences.append(f"{counted(late, 'late label')} will not count until a member decides so.")
    return sentences


def of_interrupting(study: Study) -> list[str]:
    if study.stage == Stage.CLOSED:
        return ["The study reopens, and its figures are provisional until it is closed again."]
    if study.stage != Stage.CONFERENCE:
        return []
    unsettled = conference.unsettled(study)
    undone = f", with {counted(unsettled, 'disputed word')} unsettled" if unsettled else ""
    return [
        f"The conference stops{undone}. Its comments and final labels are kept for when you start it again."
    ]


def of_adding(study: Study, new_words: int) -> list[str]:
    if not new_words or study.stage == Stage.DRAFT:
        return []
    dealing = f"{counted(new_words, 'new word')} will go to the annotators at once, which cannot be undone."
    return [dealing, *of_interrupting(study)]


def of_resuming(study: Study) -> list[str]:
    sentences = [
        f"{counted(resumable(study).count(), 'word')} will go back to labelling.",
        *of_interrupting(study),
    ]
    if staff := study.annotators.active().filter(user__in=User.objects.staff()):
        names = ", ".join(map(str, staff))
        sentences.append(
            f"As staff, these annotators may since have seen the rankings or the results: {names}."
        )
    return sentences


OF_MOVE = {"confer": of_ending_labelling, "close": of_closing, "resume": of_resuming}
