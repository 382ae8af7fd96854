"""Would a translated list have found the same operators? (Danescu-Niculescu-Mizil and Lee 2010, §5)"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from delearn.evaluation.exhibit import Exhibit

BOTH, OURS_ONLY = "in both", "only in the lexicon"
TURNED_DOWN, UNJUDGED = "only on the list, judged and not confirmed", "only on the list, never judged"


def translation_exhibit(
    operators: Mapping[str, Sequence[str]],
    listed: Iterable[str],
    lemma: Callable[[str], str],
    judged: Iterable[str] = (),
) -> Exhibit:
    """`operators` maps each word to its other forms. Words match if `lemma` gives them the same."""
    entries: dict[str, list[str]] = {}
    for word in listed:
        entries.setdefault(lemma(word), []).append(word)
    rows, matched = [], set()
    for word, forms in operators.items():
        shared = sorted({lemma(form) for form in (word, *forms)} & entries.keys())
        matched.update(shared)
        rows.append(
            (word, BOTH if shared else OURS_ONLY, ", ".join(e for key in shared for e in entries[key]))
        )
    missed = sum(place == OURS_ONLY for _, place, _ in rows)
    settled = set(map(lemma, judged))
    for key, words in entries.items():
        if key not in matched:
            rows += [(word, TURNED_DOWN if key in settled else UNJUDGED, "") for word in words]
    return Exhibit(
        "The lexicon against a list",
        f"The list would have missed {missed:,} of the lexicon's {len(operators):,} operators "
        f"({missed / max(len(operators), 1):.0%}), counting any word of the same family as a match.",
        ("Word", "Found", "On the list as"),
        rows,
    )
