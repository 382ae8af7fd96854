from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp

from delearn.corpus import Choice, Reading, build_index


def index_of(folder, content, language="en", *, tokenized=False, encoding="utf-8", choice=None, **options):
    """An index of some text or bytes, in a new folder inside `folder`."""
    home = Path(mkdtemp(dir=folder))
    (home / "corpus.txt").write_bytes(content.encode() if isinstance(content, str) else content)
    reading = Reading(language, tokenized, encoding, (Choice(**choice or {}),))
    return build_index(home / "corpus.txt", reading, home / "index", **options)


def sentences_of(index):
    """Each sentence as its words, with a comma between clauses."""
    words = [index.word(number) or "," for number in index.tokens]
    bounds = index.sentence_starts.tolist()
    return [" ".join(words[start : end - 1]) for start, end in pairwise(bounds)]
