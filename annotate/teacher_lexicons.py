"""Lexicons as the teachers of runs. `annotate.apps` hands these to `runs.teachers`."""

from annotate.access import lexicons_for
from delearn_base.accounts.models import User
from runs.teachers import Teacher


def offered(user: User, chosen: int | None) -> list[tuple[int, str]]:
    visible = lexicons_for(user).only("name", "version", "language")
    shown = visible.newest() | visible.filter(pk=chosen) if chosen else visible.newest()
    return [(each.pk, f"{each} ({each.language})") for each in shown]


def find(user: User, pk: int) -> Teacher | None:
    """A study's lexicon goes unnamed, since it is usually called after its study."""
    if not (lexicon := lexicons_for(user).filter(pk=pk).first()):
        return None
    is_private = lexicon.study_id is not None
    name = "a study's lexicon" if is_private else f"the lexicon “{lexicon.name}”"
    words = tuple(str(each.operator) for each in lexicon.entries)
    return Teacher(lexicon.pk, words, f"{name} ({lexicon.language}, version {lexicon.version})", is_private)
