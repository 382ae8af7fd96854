"""The lexicons that a person may reason with, each under a key: "default", "none", or a stored one's id."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from annotate import models
from annotate.access import lexicons_for
from delearn.entailment import Lexicon
from delearn.errors import InputError
from delearn_base.accounts.models import User

BUILT_IN: dict[str, Callable[[], Lexicon]] = {"default": Lexicon.default, "none": Lexicon.empty}


def names_for(user: User) -> dict[str, str]:
    """Names by key. No two are alike, so that each can head a row of a table."""
    stored = {each.pk: str(each) for each in lexicons_for(user).english().only("name", "version")}
    uses = Counter([*BUILT_IN, *stored.values()])
    return {key: key for key in BUILT_IN} | {
        str(pk): name if uses[name] == 1 else f"{name} #{pk}" for pk, name in stored.items()
    }


def name_for(user: User, key: str) -> str:
    if name := names_for(user).get(key):
        return name
    raise InputError(f"There is no English lexicon “{key}”. Give default, none, or the id of one.")


def load(key: str, name: str) -> Lexicon:
    if key in BUILT_IN:
        return BUILT_IN[key]()
    return prepared(name, tuple(entry.operator for entry in models.Lexicon.objects.get(pk=key).entries))


# A lexicon lemmatises its words on first use, which is too slow to repeat for every pair.
prepared = lru_cache(maxsize=16)(Lexicon)
