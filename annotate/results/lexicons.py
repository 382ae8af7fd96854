"""A lexicon's entries as a study found them, its files, and its comparison with a list."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from annotate.models import Lexicon, Study
from annotate.results.exports import examples_of
from delearn.corpus import load_profile
from delearn.errors import InputError
from delearn.evaluation import DE, Exhibit, Findings, translation_exhibit
from delearn.lexicon import Entry, files
from delearn.lexicon.entries import ATTESTED, distinct, joined
from delearn.operators.families import family_keys


def confirmed_entries(study: Study, findings: Findings) -> list[Entry]:
    """The words whose label is DE. Those that are forms of one operator make one entry."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    inferences, examples = defaultdict(list), examples_of(study)
    for word, who, label, *_ in findings.votes:
        if label:
            votes[word][label] += 1
        if label == DE and (word, who) in examples:
            inferences[word].append(examples[word, who])
    pooled_forms: dict[str, set[str]] = defaultdict(set)
    for pooled in study.rankings.values_list("forms", flat=True):
        for word, forms in pooled.items():
            pooled_forms[word].update(forms)
    places, items = best_places(findings), {item.word: item for item in study.items.all()}
    alike = defaultdict(list)
    for word, _, _, conference_label in findings.words:
        if findings.labels.get(word) != DE:
            continue
        operator = items[word].operator
        # A form that was judged on its own goes by its own label.
        forms = sorted(pooled_forms[word].union(operator.forms) - findings.labels.keys())
        entry = Entry(
            replace(operator, word=word, forms=tuple(forms)),
            examples=distinct(inferences[word]),
            attested=items[word].attested[:ATTESTED],
            votes=dict(votes[word]),
            settled_by="conference" if conference_label else "annotators",
            found_by=places.get(word, []),
        )
        alike[entry.identity].append(entry)
    return [joined(*alike[identity]) for identity in sorted(alike)]


def best_places(findings: Findings) -> dict[str, list[dict[str, Any]]]:
    """Each word's best rank in each system, or the round, that found it."""
    best: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for ranking in findings.rankings:
        for rank, word in enumerate(ranking.words, 1):
            place = {"ranking": ranking.name, "rank": rank}
            if rank < best[word].setdefault(ranking.system, place)["rank"]:
                best[word][ranking.system] = place
    for number, words in enumerate(findings.rounds, 1):
        for rank, word in enumerate(words, 1):
            best[word][""] = {"ranking": f"round {number}", "rank": rank}
    return {word: list(places.values()) for word, places in best.items()}


def as_json(lexicon: Lexicon) -> bytes:
    about: dict[str, Any] = {"name": lexicon.name, "version": lexicon.version, "language": lexicon.language}
    if study := lexicon.study:
        about |= {
            "study": study.name,
            "corpus": {"name": study.corpus.name, "checksum": study.corpus.checksum},
        }
    return files.as_json(about | {"made": lexicon.created_at.isoformat()}, lexicon.entries)


def comparison(lexicon: Lexicon, other: Lexicon) -> Exhibit:
    if lexicon.language != other.language:
        raise InputError(f"“{other}” is in {other.language}. Translate it into {lexicon.language} first.")
    profile, names = load_profile(lexicon.language), Counter(map(str, lexicon.entries))
    operators = {}
    for entry in lexicon.entries:
        operator, name = entry.operator, str(entry)
        shown = name if names[name] == 1 else f"{name} ({operator.part_of_speech} {operator.marker})"
        # Without its particle, a form is another verb's.
        operators[shown] = [name, *(() if operator.particle else operator.spellings)]
    return translation_exhibit(
        operators,
        map(str, other.entries),
        lambda term: min(family_keys(term, profile), default=term),
        lexicon.judged,
    )


FILES = {"csv": lambda lexicon: files.as_csv(lexicon.entries), "json": as_json}
