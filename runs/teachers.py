"""The lexicons that can teach a run. Runs know nothing of lexicons, so the app that has them adds them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from delearn.errors import InputError
from delearn_base.accounts.models import User

SHIPPED = "the shipped English list (model-labelled)"


@dataclass(frozen=True)
class Teacher:
    """One version of a lexicon."""

    id: int
    words: tuple[str, ...]
    description: str
    """What the whole lab may know of it."""
    is_private: bool


# Each gives the ids and names of those to offer a person: the newest versions, and the one with this id.
listers: list[Callable[[User, int | None], Iterable[tuple[int, str]]]] = []
# Each gives the one with an id, if the person may see it.
finders: list[Callable[[User, int], Teacher | None]] = []


def offered_to(user: User, chosen: int | None) -> list[tuple[int, str]]:
    return [each for offer in listers for each in offer(user, chosen)]


def teacher_for(user: User, pk: int) -> Teacher:
    for find in finders:
        if teacher := find(user, pk):
            if not teacher.words:
                raise InputError("This lexicon has no operators, so it cannot be a teacher.")
            return teacher
    raise InputError("The teacher is no lexicon that you may see. It may have been deleted.")
