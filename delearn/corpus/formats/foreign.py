"""Refusing, by their names, the formats that are not read."""

import re

from delearn.corpus.document import Document, Question
from delearn.errors import InputError

# These hold no NUL, which gives other binary files away.
PRINTED = (b"%PDF-", b"%!PS", b"{\\rtf")
LEAST_CONFIDENCE = 0.3  # puremagic gives less for a mark of two bytes, which text may start with
LOOK_AT = 2000
OTHER_MARKUP = {
    "a Penn-style treebank": r"\s*(\(\s*)+[A-Z][\w=-]*\s+\([A-Z]",
    "text with a tag on each word": r"\s*(?:\S+\t)?(?:\S+?[/|_](?:[A-Z$]{2}|[a-z]{2,3}\b|[.,:])\S* +){5}",
    "a CHAT transcript": r"@(UTF8|Begin)\n",
    "a Praat TextGrid": r'File type = "ooText',
    "a chat's export": r"(\[?\d+[./]\d+[./]\d+,? \d+:\d\d\b.*\n){3}",
    "USFM scripture": r"\\id \w{3}\b",
    "a Toolbox file": r"\\_sh v|(\\\w+( .*)?\n+){4}",
    "LaTeX": r"(\s*%.*\n)*\s*\\documentclass\b",
    "a web archive (WARC)": r"WARC/\d",
    "a mailbox": r"From \S+ +\w{3} \w{3} .*\n[\w-]+: ",
    "a gettext catalogue": r'(#.*\n|\n)*msgid "',
    "an SQL dump": r"(--.*\n|/\*.*\n|\n)*(CREATE TABLE|INSERT INTO|DROP TABLE|BEGIN TRANSACTION;|PRAGMA )",
    "an ARFF file": r"(%.*\n|\n)*@(?i:relation) ",
    "YAML": r"(---\n)?- \w+: .*\n(  \w+: .*\n)*- \w+: ",
    "a MediaWiki dump": r"(<\?xml.*\s*)?<mediawiki\b",
    "FoLiA XML": r"(<\?xml.*\s*)*<FoLiA\b",
    "FLEx interlinear text": r"(<\?xml[^>]*>\s*)*<document\b[^>]*>\s*<interlinear-text\b",
    "CoreNLP's XML": r"(<\?xml[^>]*>\s*)*<root>\s*<document>(?s:.*?)<sentences>\s*<sentence\b",
    "TIGER-XML": r"(<\?xml[^>]*>\s*)*<corpus\b(?s:.*?)<(terminals>|annotation>\s*<feature )",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in OTHER_MARKUP.items()}


def refuse_binary(document: Document) -> None:
    if b"\0" not in document.first_bytes and not document.first_bytes.startswith(PRINTED):
        return
    import puremagic

    try:
        best = puremagic.magic_string(document.first_bytes, document.name)[0]
    except (puremagic.PureError, IndexError):
        return
    # What is not known may be UTF-16, and decoding asks about that.
    if best.confidence >= LEAST_CONFIDENCE and not best.mime_type.startswith("text/"):
        kind = f"{best.name}, {best.extension}" if best.extension else best.name
        raise InputError(f"{document.name} is not a text file ({kind}). Save its text as plain text or CSV.")


def refuse_other_markup(document: Document) -> None:
    for name, pattern in _PATTERNS.items():
        if pattern.match(document.head, 0, LOOK_AT):
            raise Question(
                f"{document.name} looks like {name}, which is not read. Convert it to plain text or, "
                "if it is that already, say so (--read-as text)."
            )
