"""The frames of terms, read from a sample of their sentences and kept with the index."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from itertools import islice, pairwise
from pathlib import Path

from delearn import syntax
from delearn.corpus import Example, Index
from delearn.corpus.terms import GAP, mark_places, occurrences, spelled
from delearn.operators.adjacent import Neighbours
from delearn.operators.describing import Describer
from delearn.operators.dictionary_forms import as_written
from delearn.operators.parsed import ParsedOccurrence
from delearn.operators.patterns import Pattern, Sorter
from delearn.operators.phrases import fixed_phrase, framed_word
from delearn.operators.record import Operator
from delearn.operators.sampling import Occurrence, sample
from delearn.operators.uses import Use
from delearn.paths import written_atomically
from delearn.resources import Progress
from delearn.syntax.parser import parsers_are_off

EXAMPLES = 9
FIRST_SAMPLE = 20
FULL_SAMPLE = 64
"""How many sentences are read of a term whose first ones disagree."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Framing:
    operator: Operator
    share: float
    """How many of the term's sampled sentences belong to this operator, from 0 to 1."""
    examples: list[Example] = field(default_factory=list)
    """Sentences that show the frame, the shortest first, with each of its words marked."""
    terms: list[str] = field(default_factory=list)
    """How the frame was written in them, the commonest way first: "lehnt … ab"."""


class Framer:
    """A frame depends on the index and on the term's text alone, so it tells nothing of a term's rank."""

    def __init__(self, index: Index, on_download: Progress | None = None) -> None:
        """The language's parser is fetched now, if need be. `on_download` hears of its bytes."""
        self.index = index
        self.notice = ""
        """Why there is no parser, in one line."""
        self._parser = None
        try:
            self._parser = syntax.open_parser(index.profile.code, on_download)
        except syntax.ParserUnavailable as error:
            self.notice = f"Frames come from adjacent words only. {error}"
            if not parsers_are_off():
                _warn_once(self.notice)
        self.parser = self._parser.name if self._parser else ""
        self._folder = index.folder / f"frames-{self.parser or 'adjacent'}-{_rules_digest()}"
        self._neighbours, self._sorter, self._describer = Neighbours(index), Sorter(index), Describer(index)

    def frames(self, terms: Sequence[str]) -> list[list[Framing]]:
        """For each term, its commonest frame, and then any other operator that shares its head."""
        return [self._kept(term) for term in terms]

    def _kept(self, typed: str) -> list[Framing]:
        term = spelled(self.index, typed) or typed
        path = self._folder / f"{hashlib.sha256(term.encode(errors='replace')).hexdigest()[:32]}.json"
        with suppress(OSError, ValueError):
            stored = json.loads(path.read_bytes())
            return [Framing(**data | {"operator": Operator.from_dict(data["operator"])}) for data in stored]
        framings = self._find(as_written(self.index, term) or term)
        stored = [vars(framing) | {"operator": framing.operator.as_dict()} for framing in framings]
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            with written_atomically(path) as file:
                file.write(json.dumps(stored).encode())
        return framings

    def _find(self, term: str) -> list[Framing]:
        if family := self._describer.family(term):
            rows = self.index.positions([self.index.number(form) for form in family])[:, None]
        else:
            rows = occurrences(self.index, term)
        drawn = sample(self.index, rows, seed=family[0] if family else term)
        if not (read := self._read(list(islice(drawn, FIRST_SAMPLE)))):
            return [Framing(Operator(term), 0)]
        if not all(map(self._sorter.agree, zip(*read, strict=True))):
            read += self._read(list(islice(drawn, FULL_SAMPLE - FIRST_SAMPLE)))
        columns = list(zip(*read, strict=True))
        if len(columns) == 1:
            return [self._framing(*sized, term) for sized in self._sorter.patterns(columns[0])]
        if pattern := framed_word(columns, self._sorter):
            return [self._framing(pattern, len(pattern.uses) / len(read), term)]
        examples = self._examples([(use.occurrence, use.occurrence.places) for use in columns[0]])
        return [Framing(fixed_phrase(term, columns, self._describer), 1, examples, [term])]

    def _read(self, drawn: list[Occurrence]) -> list[list[Use]]:
        """For each occurrence, the use of each of the term's words."""
        if not self._parser:
            return [[self._neighbours.use(one, place) for place in one.places] for one in drawn]
        parses = zip(drawn, self._parser.parse([one.text for one in drawn]), strict=True)
        return [list(map(ParsedOccurrence(self.index, one, parse).use, one.places)) for one, parse in parses]

    def _framing(self, pattern: Pattern, share: float, term: str) -> Framing:
        shown = [(use.occurrence, use.places(pattern.marker)) for use in pattern.shown]
        terms = Counter(self._term(places) for _, places in shown)
        operator = self._describer.operator(pattern, term)
        return Framing(operator, share, self._examples(shown), list(dict(terms.most_common())))

    def _term(self, places: Sequence[int]) -> str:
        words = [self.index.word(int(self.index.tokens[place])) for place in places]
        gaps = (" " if after == before + 1 else f" {GAP} " for before, after in pairwise(places))
        return words[0] + "".join(gap + word for gap, word in zip(gaps, words[1:], strict=True))

    def _examples(self, shown: Sequence[tuple[Occurrence, Sequence[int]]]) -> list[Example]:
        shortest = sorted(shown, key=lambda pair: len(pair[0].text))[:EXAMPLES]
        marked = (mark_places(self.index, places) for _, places in shortest)
        return [Example(text=text, spans=spans) for text, (spans,) in marked]


@cache
def _warn_once(notice: str) -> None:
    logger.warning(notice)


@cache
def _rules_digest() -> str:
    """Kept frames are found again when any rule or table changes, with no version number to forget."""
    folders = (Path(__file__).parent, Path(syntax.__file__).parent)
    files = sorted(path for folder in folders for path in folder.iterdir() if path.suffix in (".py", ".toml"))
    content = b"".join(path.read_bytes() for path in files) + version("simplemma").encode()
    return hashlib.sha256(content).hexdigest()[:12]
