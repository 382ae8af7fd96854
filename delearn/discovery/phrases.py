"""The phrases of a corpus, found with no regard to clues: a head, and the function words that keep to it.

They have three shapes: "frei von", "keep … from", and the fixed "în loc să".
"""

import hashlib
from importlib.metadata import version

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array, distinct, run_starts, totals_by
from delearn.corpus.lemmas import Lemmas, kept_with
from delearn.corpus.terms import GAP
from delearn.discovery.function_words import function_words_of, places_in
from delearn.discovery.separable import separated_verbs

MAX_GAP = 3
MIN_FREQUENCY = 10
MIN_LIFT = 3
"""How many times as often as by chance a head and its marker must meet."""
FIXED_SHARES = (0.03, 0.3)
"""A fixed phrase has this share of its head's occurrences, and this share of those before its marker."""
BATCH = 1 << 20

# A pattern is a number. From the top, its bits hold a head, the markers before and after it, and a gap.
HEAD, BEFORE, AFTER, MARKER = 17, 9, 1, 0xFF


def _written(words: list[str], has_gap: bool) -> str:
    return " ".join([*words[:-1], *[GAP] * has_gap, words[-1]])


def by_form(index: Index, places: Array) -> dict[str, Array]:
    """Group occurrences by their spelling. Each is the position of its first word, its head and its last."""
    if not len(places):
        return {}
    keys = np.vstack((index.tokens[places].T, places[:, 2] > places[:, 1] + 1))
    order = np.lexsort(keys)
    starts = np.flatnonzero(np.any([run_starts(key[order]) for key in keys], axis=0))
    forms = {}
    for rows in np.split(places[order], starts[1:]):
        first, head, last = rows[0].tolist()
        words = [index.word(index.tokens[position]) for position in sorted({first, head, last})]
        forms[_written(words, last > head + 1)] = rows
    return forms


class Phrases:
    """A sorted table of patterns, with the frequency of each and the phrase that it is a form of."""

    def __init__(self, index: Index, lemmas: Lemmas) -> None:
        self.index = index
        self.lemmas = lemmas
        self._listed = listed = function_words_of(index.profile.code)
        markers = tuple(dict.fromkeys(listed.prepositions + listed.complementisers + listed.particles))
        self._markers = np.array([0, *map(index.number, markers)])
        self._marker_of = places_in(markers, index)
        self._is_particle = places_in(listed.particles, index) > 0
        rules = repr((listed, MAX_GAP, MIN_FREQUENCY, MIN_LIFT, FIXED_SHARES, version("simplemma")))
        name = f"phrases-{hashlib.sha256(rules.encode()).hexdigest()[:12]}"
        table: Array = kept_with(index, name, self._find) if markers else np.empty((4, 0), np.int64)
        self._patterns, self._counts, self._phrases, fixed = (table[row] for row in range(4))
        firsts = np.unique(self._phrases, return_index=True)[1]
        # These have an item for each phrase.
        self.heads = lemmas.of[self._patterns[firsts] >> HEAD]
        self.is_fixed = fixed[firsts] > 0
        self.shares = np.bincount(self._phrases, self._counts) / lemmas.frequencies[self.heads]
        """How much of its head's occurrences each phrase has."""

    def at(self, positions: Array) -> tuple[Array, Array]:
        """The occurrences that these words head, as `by_form` takes them, and the phrase of each."""
        heads, lasts, patterns = self._patterns_at(positions)
        rows = np.searchsorted(self._patterns, patterns)
        found = np.append(self._patterns, -1)[rows] == patterns
        heads, lasts, phrases = heads[found], lasts[found], self._phrases[rows[found]]
        return np.column_stack((heads - self.is_fixed[phrases], heads, lasts)), phrases

    def everywhere(self, chosen: Array) -> tuple[Array, Array]:
        """The same for all occurrences of the phrases that a mask chooses."""
        heads = distinct(self._patterns[chosen[self._phrases]] >> HEAD)
        places, phrases = self.at(self.index.positions(heads))
        return places[chosen[phrases]], phrases[chosen[phrases]]

    def forms(self) -> dict[str, int]:
        """Each form of each phrase, and its frequency."""
        patterns, forms = self._patterns, dict[str, int]()
        before, after = (self._markers[patterns >> side & MARKER] for side in (BEFORE, AFTER))
        rows = zip(*map(self.index.spell, (before, patterns >> HEAD, after)), strict=True)
        traits = self.is_fixed[self._phrases].tolist(), (patterns & 1).tolist(), self._counts.tolist()
        for words, is_fixed, has_gap, count in zip(rows, *traits, strict=True):
            form = _written(list(words if is_fixed else words[1:]), has_gap)
            forms[form] = forms.get(form, 0) + count
        return forms

    def _patterns_at(self, positions: Array) -> tuple[Array, Array, Array]:
        """Those of the positions that a marker follows, the positions of the markers, and the patterns."""
        tokens, is_plain = self.index.tokens, self._marker_of == 0
        is_plain[0] = False
        waiting, heads, lasts = positions[is_plain[tokens[positions]]], [], []
        for gap in range(MAX_GAP + 1 if self._listed.particles else 1):
            following = tokens[waiting + (gap + 1)]
            heads.append(waiting[self._is_particle[following] if gap else self._marker_of[following] > 0])
            lasts.append(heads[-1] + (gap + 1))
            waiting = waiting[is_plain[following]]
        head, last = np.concatenate(heads), np.concatenate(lasts)
        before, after = (self._marker_of[tokens[side]].astype(np.int64) for side in (head - 1, last))
        has_gap = last > head + 1
        before[has_gap | (before > len(self._listed.prepositions))] = 0
        return head, last, tokens[head].astype(np.int64) << HEAD | before << BEFORE | after << AFTER | has_gap

    def _count(self) -> tuple[Array, Array]:
        from scipy.sparse import csr_array

        size, shape = len(self.index.tokens), (len(self.index.frequencies), 1 << HEAD)
        total = csr_array(shape, dtype=np.int64)
        for start in range(0, size, BATCH):
            *_, found = self._patterns_at(np.arange(start, min(start + BATCH, size)))
            patterns, counts = np.unique(found, return_counts=True)
            total += csr_array((counts, np.divmod(patterns, 1 << HEAD)), shape)
        table = total.tocoo()
        return table.row.astype(np.int64) << HEAD | table.col, table.data

    def _find(self) -> Array:
        index, lemmas = self.index, self.lemmas
        patterns, counts = self._count()
        # Markers are pooled too: "von" with "vom", and "să" with "sa".
        pooled = np.unique(lemmas.of[self._markers], return_inverse=True)[1]
        before, after = (pooled[patterns >> side & MARKER] for side in (BEFORE, AFTER))
        words = patterns >> HEAD
        heads = lemmas.of[words].astype(np.int64)

        triples = words << 16 | before << 8 | after
        of_head, of_pair = FIXED_SHARES
        least = np.maximum(
            of_head * index.frequencies[words], of_pair * totals_by(words << 8 | after, counts)
        )
        is_fixed = (before > 0) & (totals_by(triples, counts) >= np.maximum(least, MIN_FREQUENCY))

        # A fixed phrase keeps to one form of its head, and any other has them all.
        phrases = np.where(is_fixed, -triples, heads << 8 | after)
        chance = lemmas.frequencies[heads] * totals_by(after, counts) / index.word_count
        kept = is_fixed | (totals_by(phrases, counts) >= np.maximum(MIN_LIFT * chance, MIN_FREQUENCY))
        kept[kept] = [word[0].isalpha() for word in index.spell(words[kept])]
        numbers = np.unique(phrases[kept], return_inverse=True)[1]
        return np.array([patterns[kept], counts[kept], numbers, is_fixed[kept]])


def common_phrases(index: Index) -> dict[str, int]:
    """Ordinary phrases in the shapes that candidates have, and their frequencies, in code-point order."""
    lemmas = Lemmas(index)
    separated = by_form(index, separated_verbs(index, lemmas)[0])
    forms = Phrases(index, lemmas).forms() | {form: len(places) for form, places in separated.items()}
    return dict(sorted(forms.items()))
