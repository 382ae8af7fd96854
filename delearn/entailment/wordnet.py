"""WordNet 3.0 (Fellbaum 1998), read straight from Princeton's files as wndb(5) describes them.

NLTK's reader takes seconds to start and shares one file position between threads.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

from delearn.resources import WORDNET, loaded_once

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

HYPERNYM = ("@", "@i")
PART_OF = ("#p",)
ENTAILMENT = ("*",)
SIMILAR = ("&", "^", "$")
ANTONYM = ("!",)
DERIVATION = ("+", "\\", "<")

remembered = lru_cache(maxsize=100_000)


@dataclass(frozen=True, eq=False)
class Synset:
    lemmas: tuple[str, ...]
    gloss: str
    is_satellite: bool
    # Symbol, offset, part of speech, and the numbers of the two lemmas in hex (0000 for the whole synset).
    pointers: tuple[tuple[str, ...], ...]

    def related(self, symbols: tuple[str, ...]) -> list["Synset"]:
        return [synset_at(pos, int(offset)) for symbol, offset, pos, _ in self.pointers if symbol in symbols]

    def related_lemmas(self, symbols: tuple[str, ...], lemma: str | None = None) -> set[str]:
        """Follow word-to-word pointers from one of the lemmas, or from all."""
        return {
            synset_at(pos, int(offset)).lemmas[int(ends[2:], 16) - 1]
            for symbol, offset, pos, ends in self.pointers
            if symbol in symbols and ends != "0000" and lemma in (None, self.lemmas[int(ends[:2], 16) - 1])
        }


@loaded_once
def files() -> dict[str, tuple[dict[str, str], bytes]]:
    """Each part of speech's index, by lemma, and its data."""
    loaded = {}
    for pos, name in PARTS_OF_SPEECH.items():
        lines = (WORDNET.path / f"index.{name}").read_text(encoding="ascii").splitlines()
        index = dict(line.split(" ", 1) for line in lines if not line.startswith(" "))
        # The nouns' data comes in two halves.
        loaded[pos] = (
            index,
            b"".join(path.read_bytes() for path in sorted(WORDNET.path.glob(f"data.{name}*"))),
        )
    return loaded


@cache
def synset_at(pos: str, offset: int) -> Synset:
    data = files()[pos][1]
    record, _, gloss = data[offset : data.index(b"\n", offset)].decode().partition("|")
    fields = record.split()
    after_lemmas = 4 + 2 * int(fields[3], 16)
    pointers = fields[after_lemmas + 1 :][: 4 * int(fields[after_lemmas])]
    return Synset(
        lemmas=tuple(name.partition("(")[0].lower().replace("_", " ") for name in fields[4:after_lemmas:2]),
        gloss=gloss.partition('"')[0].strip(),
        is_satellite=fields[2] == "s",
        pointers=tuple(zip(*[iter(pointers)] * 4, strict=True)),
    )


@remembered
def senses(lemma: str, parts: str = "nvar", limit: int | None = None) -> tuple[Synset, ...]:
    """The lemma's senses in the given parts of speech, commonest first, up to `limit` in each."""
    found = []
    for pos in parts:
        if entry := files()[pos][0].get(lemma.replace(" ", "_")):
            fields = entry.split()
            found += [synset_at(pos, int(offset)) for offset in fields[-int(fields[1]) :][:limit]]
    return tuple(found)


@remembered
def ancestors(starts: tuple[Synset, ...], symbols: tuple[str, ...] = HYPERNYM) -> dict[Synset, int]:
    """The synsets and all above them, each with its distance."""
    distances = dict.fromkeys(starts, 0)
    queue = list(starts)
    for synset in queue:
        for parent in synset.related(symbols):
            if parent not in distances:
                distances[parent] = distances[synset] + 1
                queue.append(parent)
    return distances


def is_kind_of(
    kinds: tuple[Synset, ...], classes: tuple[Synset, ...], symbols: tuple[str, ...] = HYPERNYM
) -> bool:
    return not ancestors(kinds, symbols).keys().isdisjoint(classes)


@remembered
def derived_forms(lemma: str, parts: str) -> frozenset[str]:
    """The derivationally related forms of the lemma and of its synonyms in its first three senses."""
    own = [sense.related_lemmas(DERIVATION, lemma) for sense in senses(lemma, parts)]
    return frozenset().union(*own, *(sense.related_lemmas(DERIVATION) for sense in senses(lemma, parts, 3)))


@remembered
def antonyms(lemma: str, parts: str) -> frozenset[str]:
    """Antonyms of the first three senses or, for a sense with none, of its nearest hypernym with some."""
    found: set[str] = set()
    for sense in senses(lemma, parts, 3):
        opposites = next(filter(None, (above.related(ANTONYM) for above in ancestors((sense,)))), [])
        found.update(name for opposite in opposites for name in opposite.lemmas)
    return frozenset(found - {lemma})
