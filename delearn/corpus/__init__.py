"""Reading files, language profiles, tokenising, the index and concordances."""

from delearn.corpus.build import build_index, cached_index, index_part, merge_parts, split_source
from delearn.corpus.concordance import Example
from delearn.corpus.index import FORMAT_VERSION, Index, IndexUnavailable
from delearn.corpus.profiles import Profile, load_profile, shipped_profiles
from delearn.corpus.sources import Reading, checksum, source_files

__all__ = [
    "FORMAT_VERSION",
    "Example",
    "Index",
    "IndexUnavailable",
    "Profile",
    "Reading",
    "build_index",
    "cached_index",
    "checksum",
    "index_part",
    "load_profile",
    "merge_parts",
    "shipped_profiles",
    "source_files",
    "split_source",
]
