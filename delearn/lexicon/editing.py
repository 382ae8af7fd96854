"""Edits to a lexicon. Each names entries by key, and gives the new entries and a summary."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from delearn.corpus import Profile
from delearn.errors import InputError
from delearn.lexicon.entries import Entry, joined
from delearn.operators import Operator


class Edit(NamedTuple):
    entries: list[Entry]
    summary: str
    made: list[Entry]
    """Those of the entries that it added or changed."""


def named(entries: Sequence[Entry]) -> str:
    more = f" and {len(entries) - 5:,} more" if len(entries) > 5 else ""
    return ", ".join(f"“{each}”" for each in entries[:5]) + more


def find(entries: Sequence[Entry], keys: Sequence[str]) -> list[Entry]:
    by_key = {each.key: each for each in entries}
    if not keys:
        raise InputError("Choose at least one entry.")
    if not by_key.keys() >= set(keys):
        raise InputError("Nothing was saved: that entry has been changed or removed since you opened it.")
    return [by_key[key] for key in dict.fromkeys(keys)]


def exchange(entries: Sequence[Entry], old: list[Entry], new: list[Entry], summary: str) -> Edit:
    """The new entries take the place of the first old one, or else come last."""
    kept = [each for each in entries if each not in old]
    taken = {each.identity for each in kept}
    for each in new:
        if each.identity in taken:
            raise InputError(f"The lexicon has “{each}” already. Merge the two, or tell them apart.")
        taken.add(each.identity)
    if not kept and not new:
        raise InputError("A lexicon needs at least one entry. Delete it instead.")
    place = min(map(entries.index, old), default=len(kept))
    return Edit([*kept[:place], *new, *kept[place:]], summary, new)


def add(entries: Sequence[Entry], new: list[Entry]) -> Edit:
    for each in new:
        if same := next((entry for entry in entries if entry.covers(each)), None):
            raise InputError(f"The lexicon has “{same}” already. To make two of it, split it.")
    return exchange(entries, [], new, f"added {named(new)}")


def remove(entries: Sequence[Entry], keys: Sequence[str]) -> Edit:
    old = find(entries, keys)
    return exchange(entries, old, [], f"removed {named(old)}")


def correct(entries: Sequence[Entry], key: str, **changes: Any) -> Edit:
    [old] = find(entries, [key])
    before = old.operator.as_dict()
    operator = Operator.from_dict(before | changes)
    changed = ", ".join(
        name.replace("_", " ") for name, value in operator.as_dict().items() if value != before[name]
    )
    new = old.noting(f"Corrected: {changed}.", operator=operator) if changed else old
    return exchange(entries, [old], [new], f"corrected the {changed} of “{new}”")


def merge(entries: Sequence[Entry], keys: Sequence[str]) -> Edit:
    """The first that has a frame gives its description to the whole."""
    old = sorted(find(entries, keys), key=lambda entry: not entry.operator.reaches)
    if len(old) < 2:
        raise InputError("Choose at least two entries to merge.")
    return exchange(entries, old, [joined(*old)], f"merged {named(old)}")


def split(entries: Sequence[Entry], key: str, citation: str, forms: Sequence[str], profile: Profile) -> Edit:
    """Make a second operator of some of an entry's forms or, with none, of all of them."""
    [old] = find(entries, [key])
    spellings = old.operator.spellings
    # The head stays, since the votes were for it.
    if strange := set(forms) - set(spellings[1:]):
        raise InputError(f"“{min(strange)}” is not one of the other forms of “{old}”.")
    left = tuple(form for form in old.operator.forms if form not in forms)
    moved = tuple(form for form in spellings if form in forms) or spellings
    leaving = [each for each in old.attested if not marked_in(each, profile).isdisjoint(forms)]
    stays = old.noting(
        f"“{citation}” was split off.",
        operator=replace(old.operator, forms=left),
        attested=[each for each in old.attested if each not in leaving],
    )
    operator = Operator(moved[0], citation, moved, old.operator.part_of_speech)
    goes = Entry(operator, attested=leaving, history=[f"Split from “{old}”."])
    return exchange(entries, [old], [stays, goes], f"split “{citation}” from “{old}”")


def marked_in(sentence: dict[str, Any], profile: Profile) -> set[str]:
    stretches = [profile.normalise(sentence["text"][start:end]) for start, end in sentence["spans"]]
    return {*stretches, *" ".join(stretches).split()}
