"""Inviting and retiring annotators, and sharing a study with colleagues."""

from annotate.access import changing
from annotate.models import MAX_ANNOTATORS, Annotator, Judgment, Queue, Stage, Study
from annotate.services import queues
from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_base.accounts import services as accounts
from delearn_base.accounts.models import User

LINK_DAYS = 60
MAX_LINK_DAYS = 365


def enrol(member: User, study: Study, user: User, name: str) -> Annotator:
    if study.annotators.count() >= MAX_ANNOTATORS:
        raise InputError(f"A study takes at most {MAX_ANNOTATORS} annotators.")
    if study.annotators.filter(name__iexact=name).exists():
        raise InputError(f"The study already has an annotator called {name}.")
    annotator = study.annotators.create(user=user, name=name)
    queues.share_out_again(study)
    audit.record(member, "added annotator", name, study.log_scope)
    return annotator


def invite(member: User, study: Study, name: str, days: int = LINK_DAYS) -> tuple[Annotator, str]:
    """A new annotator, and the path of their personal link, which cannot be shown again."""
    with changing(member, study, Stage.DRAFT, Stage.LABELLING):
        user = accounts.add_annotator_account()
        return enrol(member, study, user, name), accounts.sign_in_link(user, days)


def add_staff_annotator(member: User, study: Study, user: User) -> Annotator:
    """Staff label under their own account, so they get no link."""
    with changing(member, study, Stage.DRAFT, Stage.LABELLING):
        if study.annotators.filter(user=user).exists():
            raise InputError(f"{user} already annotates in this study.")
        has_labels = Judgment.objects.filter(card__item__study=study).exists()
        if has_labels and study.members.contains(user):
            raise InputError(f"{user} can already see this study's labels, so theirs would not be blind.")
        return enrol(member, study, user, user.username)


def invited_account(annotator: Annotator) -> User | None:
    """The account that the study made for this annotator. A link must never open anyone else's."""
    return annotator.user if annotator.user and not annotator.user.is_staff else None


def renew_link(member: User, annotator: Annotator, days: int = LINK_DAYS) -> str:
    with changing(member, annotator.study):
        user = invited_account(annotator)
        if user is None:
            raise InputError(f"{annotator} does not sign in by link.")
        accounts.revoke_links(user)
        audit.record(member, "replaced link", annotator, annotator.study.log_scope)
        return accounts.sign_in_link(user, days)


def revoke_link(member: User, annotator: Annotator) -> None:
    with changing(member, annotator.study):
        if user := invited_account(annotator):
            accounts.revoke_links(user)
            audit.record(member, "revoked link", annotator, annotator.study.log_scope)


def retire(member: User, annotator: Annotator) -> list[Annotator]:
    """Their labels stay and count, and the words that they had not reached go to the others.

    Their link still lets them deliver what they labelled offline. Returns those who are called back.
    """
    with changing(member, annotator.study):
        if not annotator.study.annotators.active().filter(pk=annotator.pk).update(is_retired=True):
            return []
        annotator.is_retired = True
        annotator.cards.lock()
        Queue.objects.filter(annotator=annotator).delete()
        audit.record(member, "retired annotator", annotator, annotator.study.log_scope)
        return queues.deal_cards(annotator.study)


def hand_back(member: User, annotator: Annotator) -> None:
    """Undo a handing in, so that they can change their labels again."""
    with changing(member, annotator.study, Stage.LABELLING):
        finished = annotator.study.annotators.active().filter(pk=annotator.pk, has_handed_in=True)
        if not finished.update(has_handed_in=False):
            raise InputError(f"{annotator} has not handed in, or has retired.")
        annotator.has_handed_in = False
        annotator.cards.unlock()
        audit.record(member, "returned the work of an annotator", annotator, annotator.study.log_scope)


def add_member(member: User, study: Study, colleague: User) -> None:
    with changing(member, study):
        study.members.add(colleague)
        audit.record(member, "added member", colleague, study.log_scope)


def remove_member(member: User, study: Study, colleague: User) -> None:
    with changing(member, study):
        if colleague == member:
            raise InputError("Ask another member to remove you, so that the study always keeps one.")
        study.members.remove(colleague)
        audit.record(member, "removed member", colleague, study.log_scope)
