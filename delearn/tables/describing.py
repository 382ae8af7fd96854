"""A layout in a few lines, for standard error."""

from collections.abc import Iterable

from delearn.tables.cells import brief
from delearn.tables.layout import Layout

MOST_NAMED = 12


def describe(layout: Layout) -> str:
    settings = (f"{each.name}: {each.offered[each.value]}" for each in layout.settings)
    roles = (
        (role, [f"“{brief(each.heading)}”" if each.heading else f"#{each.number}" for each in columns])
        for role in layout.roles
        if (columns := [each for each in layout.columns if each.role == role])
    )
    meanings = (
        (meaning, [f"“{brief(each.text)}” ({each.count:,})" for each in values])
        for meaning in layout.meanings
        if (values := [each for each in layout.values if each.meaning == meaning])
    )
    lines = ["; ".join(settings), _grouped("columns", roles), _grouped("values", meanings), *layout.notes]
    return "\n  ".join([f"Read {brief(layout.file, 200)} as {layout.format}.", *filter(None, lines)])


def _grouped(title: str, groups: Iterable[tuple[str, list[str]]]) -> str:
    listed = "; ".join(f"{name} = {_some(members)}" for name, members in groups)
    return listed and f"{title}: {listed}"


def _some(names: list[str]) -> str:
    rest = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + rest
