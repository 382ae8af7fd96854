"""Reading files, language profiles, tokenising, the index and concordances."""

from delearn.corpus.build import batches, build_index, cached_index, index_part, merge_parts, split_batch
from delearn.corpus.concordance import Example
from delearn.corpus.document import Question
from delearn.corpus.formats import FORMATS
from delearn.corpus.index import FORMAT_VERSION, Index, IndexUnavailable
from delearn.corpus.kwic import Concordance, Line
from delearn.corpus.profiles import Profile, load_profile, shipped_profiles
from delearn.corpus.reading import Choice, FileRecord, Reading, summarised
from delearn.corpus.sources import Source, checksum, find_sources, source_files

__all__ = [
    "FORMATS",
    "FORMAT_VERSION",
    "Choice",
    "Concordance",
    "Example",
    "FileRecord",
    "Index",
    "IndexUnavailable",
    "Line",
    "Profile",
    "Question",
    "Reading",
    "Source",
    "batches",
    "build_index",
    "cached_index",
    "checksum",
    "find_sources",
    "index_part",
    "load_profile",
    "merge_parts",
    "shipped_profiles",
    "source_files",
    "split_batch",
    "summarised",
]
