"""SubRip, WebVTT, SubStation and MicroDVD subtitles, and transcripts with times before each line."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from delearn.corpus import limits
from delearn.corpus.document import Document, Text
from delearn.errors import InputError

START = re.compile(
    r"\s*(WEBVTT|\[Script Info\]|\{\d+\}\{\d+\}|(\d+\s*\n\s*)?\d+:[\d:]+[.,]\d+( *--> *|,)\d+:)"
)
# As Whisper prints them, or as one time in brackets.
TIMES = re.compile(r"^ *\[\d+:\d\d[\d:.,]*(?: *--> *[\d:.,]+)?\]", re.MULTILINE)
# pysubs2 leaves WebVTT's timing tags in, and takes what lies between two cues for part of the first.
NOT_SPOKEN = re.compile(r"<[\d:.]+>|(?s:\n\s*\n.*)")
NEW_SPEAKER = re.compile(r"[-–—]\s*")


def fits(document: Document) -> bool:
    return bool(START.match(document.head)) or _is_transcript(document)


def _is_transcript(document: Document) -> bool:
    return 2 * len(TIMES.findall("\n".join(document.sample))) > len(document.sample)


def _lines(document: Document) -> list[str]:
    import pysubs2

    chunks, size = [], 0
    for chunk in document.chunks():
        chunks.append(chunk)
        limits.check_held_whole(document.name, size := size + len(chunk))
    if _is_transcript(document):
        return list(filter(None, map(str.strip, TIMES.sub("", "".join(chunks)).split("\n"))))
    try:
        cues = pysubs2.SSAFile.from_string("".join(chunks), fps=25)  # the times are not used
    except (pysubs2.Pysubs2Error, ValueError, LookupError):
        raise InputError(f"{document.name} is not a readable file of subtitles.") from None
    spoken = (NOT_SPOKEN.sub("", cue.plaintext) for cue in cues if cue.is_text)
    lines = (line.strip() for text in spoken for line in text.split("\n"))
    return [line for line, _ in groupby(filter(None, lines))]  # rolling captions show each line twice


def read(document: Document) -> Text:
    """A sentence runs over lines and cues, but without punctuation there is no telling where it ends."""
    lines, ends_sentence = _lines(document), document.profile.ends_sentence
    joins = document.lines == "join" if document.lines else 5 * sum(map(ends_sentence, lines)) >= len(lines)

    def pieces() -> Iterator[str]:
        for line, following in pairwise([*lines, "-"]):
            goes_on = joins and not ends_sentence(line) and not NEW_SPEAKER.match(following)
            yield line + (" " if goes_on else "\n")

    return Text(pieces(), joined=joins)
