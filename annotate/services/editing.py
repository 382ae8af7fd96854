"""Editing a lexicon. Each save is a new version, and no version ever changes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from annotate.access import lexicon_for
from annotate.models import MAX_POOL, Lexicon
from delearn.corpus import load_profile, terms
from delearn.errors import InputError
from delearn.lexicon import Entry, editing
from delearn.lexicon.editing import Edit
from delearn.lexicon.entries import ATTESTED
from delearn.operators import Operator
from delearn.operators.frames import Framer
from delearn_base.accounts import audit
from delearn_base.accounts.models import User
from runs.locks import lock
from runs.models import Corpus, Run, Status
from runs.services.corpora import open_index


def may_change(user: User, lexicon: Lexicon) -> bool:
    """A study's lexicon is seen by its members alone, and all of them may."""
    return (
        bool(lexicon.study_id)
        or user.is_admin
        or lexicon.versions.filter(version=1, created_by=user).exists()
    )


def require_owner(user: User, lexicon: Lexicon) -> None:
    if not may_change(user, lexicon_for(user, lexicon.pk)):
        raise PermissionDenied("Only an admin, or whoever imported a list, can change it.")


def save(user: User, lexicon: Lexicon, change: Callable[[list[Entry]], Edit]) -> tuple[Lexicon, list[Entry]]:
    """Change the newest version, whichever the user had open. Gives the next, and its new entries."""
    require_owner(user, lexicon)
    with transaction.atomic():
        lock(lexicon.versions.filter(version=1).first() or lexicon)
        newest = lexicon.versions.latest("version")
        edit = change(newest.entries)
        if edit.entries == newest.entries:
            raise InputError("Nothing was changed, so there is no new version.")
        if len(edit.entries) > MAX_POOL:
            raise InputError(f"A lexicon takes at most {MAX_POOL:,} entries.")
        saved = Lexicon.objects.create(
            **{name: getattr(newest, name) for name in ("name", "language", "study_id", "series", "judged")},
            version=newest.version + 1,
            change=edit.summary,
            operators=[each.as_dict() for each in edit.entries],
            created_by=user,
        )
        audit.record(user, "edited lexicon", f"{saved}: {edit.summary}", saved.log_scope)
    return saved, edit.made


def corpus_of(lexicon: Lexicon) -> Corpus | None:
    """Where its examples come from: its study's corpus, or else the lab's largest in the language."""
    if lexicon.study:
        return lexicon.study.corpus
    return (
        Corpus.objects.filter(language=lexicon.language, job__status=Status.DONE).order_by("-words").first()
    )


def with_sentences(lexicon: Lexicon, entries: Sequence[Entry]) -> list[tuple[Entry, list[Any]]]:
    """Each with its attested sentences. Those of an entry that has none stored are looked up now."""
    index = None
    with suppress(InputError):
        index = open_index(corpus) if (corpus := corpus_of(lexicon)) else None
    return [
        (each, each.attested or (terms.examples(index, each.operator.spellings, ATTESTED) if index else []))
        for each in entries
    ]


def spelled(lexicon: Lexicon, fields: dict[str, Any]) -> dict[str, Any]:
    """Typed fields, with the head and its forms as the index spells them."""
    normalise = load_profile(lexicon.language).normalise
    if "word" in fields and not any(map(str.isalnum, fields["word"])):
        raise InputError("An operator needs a word.")
    fields = fields | ({"word": normalise(fields["word"])} if "word" in fields else {})
    return fields | ({"forms": [*map(normalise, fields["forms"])]} if "forms" in fields else {})


def described(lexicon: Lexicon, operators: Sequence[Operator], origin: str) -> list[Entry]:
    """Entries with examples from the corpus, which also fills in the fields that are empty."""
    entries = [Entry(each, history=[origin]) for each in operators]
    if not (corpus := corpus_of(lexicon)):
        return entries
    framed = Framer(open_index(corpus)).frames([each.word for each in operators])
    for place, (given, (found, *_)) in enumerate(zip(operators, framed, strict=True)):
        typed = {name: value for name, value in given.as_dict().items() if value}
        operator = Operator.from_dict(found.operator.as_dict() | typed)
        entries[place] = replace(
            entries[place], operator=operator, attested=[*map(dict, found.examples[:ATTESTED])]
        )
    return entries


def add(user: User, lexicon: Lexicon, **fields: Any) -> tuple[Lexicon, list[Entry]]:
    require_owner(user, lexicon)
    new = described(lexicon, [Operator.from_dict(spelled(lexicon, fields))], "Added by hand.")
    return save(user, lexicon, lambda entries: editing.add(entries, new))


def correct(user: User, lexicon: Lexicon, key: str, **fields: Any) -> tuple[Lexicon, list[Entry]]:
    return save(user, lexicon, lambda entries: editing.correct(entries, key, **spelled(lexicon, fields)))


def remove(user: User, lexicon: Lexicon, keys: Sequence[str]) -> tuple[Lexicon, list[Entry]]:
    return save(user, lexicon, lambda entries: editing.remove(entries, keys))


def merge(user: User, lexicon: Lexicon, keys: Sequence[str]) -> tuple[Lexicon, list[Entry]]:
    return save(user, lexicon, lambda entries: editing.merge(entries, keys))


def split(
    user: User, lexicon: Lexicon, key: str, citation: str, forms: Sequence[str] = ()
) -> tuple[Lexicon, list[Entry]]:
    profile = load_profile(lexicon.language)
    return save(user, lexicon, lambda entries: editing.split(entries, key, citation, forms, profile))


def restore(user: User, lexicon: Lexicon) -> tuple[Lexicon, list[Entry]]:
    """Make this version's entries the newest again."""
    return save(user, lexicon, lambda _: Edit(lexicon.entries, f"restored version {lexicon.version}", []))


def known_operators(lexicon: Lexicon) -> list[Operator]:
    """Plain negation and the like, which no ranking has, as far as the lexicon lacks them. A lemma is one."""
    profile, families = load_profile(lexicon.language), defaultdict(list)
    typed = Run.objects.filter(pooled__study__lexicons=lexicon).values_list("settings__known", flat=True)
    present = {form for entry in lexicon.entries for form in entry.operator.spellings}
    for word in dict.fromkeys([*profile.known, *(word for known in typed for word in known)]):
        # A clitic, such as "n't", is a form of the plain negation, which a profile names first.
        is_clitic = (
            bool({word, f"{word}-"} & {*profile.proclitics, *profile.enclitics}) and word in profile.known
        )
        families[profile.lemma(profile.known[0] if is_clitic else word)].append(word)
    return [
        Operator(forms[0], forms=tuple(forms)) for forms in families.values() if present.isdisjoint(forms)
    ]


def add_known(user: User, lexicon: Lexicon, words: Sequence[str]) -> tuple[Lexicon, list[Entry]]:
    require_owner(user, lexicon)
    offered = known_operators(lexicon.versions.latest("version"))
    if not (chosen := [each for each in offered if each.word in words]):
        raise InputError("Choose a known operator that the lexicon lacks.")
    new = described(lexicon, chosen, "A known operator of the language, which no study judged.")
    return save(user, lexicon, lambda entries: editing.add(entries, new))
