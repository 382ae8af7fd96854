"""What the headings in a table of labels say about its columns."""

import re
from itertools import takewhile

from delearn.evaluation.labels import label_named
from delearn.tables import WORD_HEADINGS, spelling_key
from delearn.tables.grid import FILE_NAME

ITEM, ANNOTATOR, LABEL = "item", "annotator", "label"

_WORDS = ("word", *WORD_HEADINGS)
_TEXTS = ("text", "sentence", "data")
_EXPORTED = tuple(f"{prefix}.{name}" for name in (*_WORDS, ITEM, *_TEXTS) for prefix in ("input", "data"))
_IDS = ("item id", "unit", "subject", "case", "task", "task id")
_LAST_IDS = ("id", "HIT id", "input hash")
COLUMNS = {
    ITEM: ("items", *_WORDS, *_IDS, *_TEXTS, *_EXPORTED, *_LAST_IDS),
    ANNOTATOR: (
        *("annotator id", "annotator name", "rater", "rater id", "coder", "judge", "worker", "worker id"),
        *("user name", "user", "completed by", "response id", "participant id", "respondent id", FILE_NAME),
    ),
    LABEL: ("labels", "rating", "judgment", "judgement", "annotation", "category", "answer", "class"),
}


def _keys(*headings: str) -> list[str]:
    return list(map(spelling_key, headings))


# In order of preference.
WORD_KEYS = _keys(*_WORDS, ITEM, *_TEXTS, *_EXPORTED)
ID_KEYS = _keys(*_IDS, *_LAST_IDS)
# These may name who labelled, and may as well be an annotator's own heading, or head the items.
PERSON_KEYS = _keys(
    *("speaker", "participant", "informant", "respondent", "consultant", "labeler", "labeller", "reviewer"),
    *("evaluator", "expert", "person", "who", "name", "your name", "full name", "email", "email address"),
    *("speaker id", "user id", "session id", "subject"),
)
WEIGHT_KEYS = _keys("n", "count", "freq", "frequency", "weight")
LABEL_KEYS = _keys(LABEL, *COLUMNS[LABEL])
_TOPIC_KEYS = LABEL_KEYS + _keys("verdict", "response", "choice", "decision", "accept", "my label")
_BOOKKEEPING = {
    *_keys(ITEM, *COLUMNS[ITEM]),
    *_keys("rank", "score", "frequency", "pos", "date", "forms", "total", "sum", "mean", "count", "votes"),
    *_keys("seconds", "repeat label", "label before repeat", "reference", "age", "gender"),
    *_keys("annotation id", "created at", "updated at", "updated by", "ground truth"),
}
# Any heading with one of these words in it: remarks, timings, and labels that were derived from the others.
_TELLTALES = {
    *("note", "notes", "comment", "comments", "remark", "remarks", "example", "examples", "translation"),
    *("confidence", "time", "timestamp", "duration"),
    *("final", "majority", "conference", "consensus", "gold", "adjudicated", "adjudication", "resolved"),
    *("agree", "agreed", "agreement", "disagree", "disagreement", "match", "unanimous"),
}
_NUMBERED_PERSON = re.compile(
    rf"({'|'.join(_keys(ANNOTATOR, *COLUMNS[ANNOTATOR]) + PERSON_KEYS)}|observer)\w\d*"
)
# Google Forms puts a grid's row in brackets, and Qualtrics after a dash.
_ASKED_ITEM = re.compile(r".*\[(.+)\]|.+ [-–] (.+)|.*[“„«\"‘](.+)[”“»\"’].*", re.DOTALL)


def is_bookkeeping(heading: str) -> bool:
    """Whether a column with this heading holds something other than independent labels."""
    words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading).casefold())
    return spelling_key(heading) in _BOOKKEEPING or not _TELLTALES.isdisjoint(words)


def is_numbered_person(text: str) -> bool:
    """As in "rater 2" or "Coder B"."""
    return bool(_NUMBERED_PERSON.fullmatch(spelling_key(text)))


def person_in(heading: str) -> str:
    """The heading, unless it says what the column holds, and so would be the same in everyone's file."""
    is_topic = re.search(r"\?|(?<![^\W_])DE(?![^\W_])|^answer\.", heading) or label_named(heading)
    return "" if is_topic or spelling_key(heading) in _TOPIC_KEYS else heading


def asks_about_item(heading: str) -> bool:
    return bool(_ASKED_ITEM.fullmatch(heading))


def items_asked(headings: list[str]) -> list[str]:
    """The items that a survey's questions are about: "deny", of "Is it DE? [deny]" or "Is deny DE?"."""
    if any(found := [_ASKED_ITEM.fullmatch(heading) for heading in headings]):
        return [
            each[each.lastindex or 0] if each else heading
            for each, heading in zip(found, headings, strict=True)
        ]
    if len(headings) < 2 or not all("?" in heading for heading in headings):
        return headings
    words = [heading.replace("?", " ?").split() for heading in headings]
    start, end = _shared_start(words), _shared_start([each[::-1] for each in words])
    return [" ".join(each[start : len(each) - end] or each) for each in words]


def _shared_start(lists: list[list[str]]) -> int:
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*lists, strict=False))))
