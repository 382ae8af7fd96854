"""Whether a corpus's kept files are still those that it was first indexed from."""

from delearn.corpus import checksum
from delearn.errors import InputError
from runs.models import Corpus


def check_source(corpus: Corpus) -> str:
    """The files' checksum, which must be the stored one, if there is one yet."""
    paths = [corpus.source(number) for number in range(len(corpus.files))]
    if all(path.is_file() for path in paths) and corpus.checksum in ("", found := checksum(paths)):
        return found
    raise InputError(
        f"The source of “{corpus}” is damaged: its files are not those that were added. "
        f"Put back corpora/{corpus.key.hex}/source in the data folder, from an earlier backup."
    )
