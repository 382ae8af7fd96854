"""What the headings in a table of labels say about its columns."""

import re

from delearn.tables import WORD_HEADINGS, spelling_key
from delearn.tables.grid import FILE_NAME
from delearn.tables.verdicts import label_named

ITEM, ANNOTATOR, LABEL = "item", "annotator", "label"

_WORDS = ("word", *WORD_HEADINGS)
_TEXTS = ("text", "sentence", "stimulus", "data")
_EXPORTED = tuple(f"{prefix}.{name}" for name in (*_WORDS, ITEM, *_TEXTS) for prefix in ("input", "data"))
_IDS = ("item id", "unit", "case", "task", "task id")
_LAST_IDS = ("subject", "id", "HIT id", "input hash")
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
# Any heading with one of these words in it holds remarks or timings, or labels derived from the others.
_ASIDES = {
    *("note", "notes", "comment", "comments", "remark", "remarks", "example", "examples", "translation"),
    *("confidence", "time", "timestamp", "duration"),
}
_DERIVED = {
    *("final", "majority", "conference", "consensus", "gold", "adjudicated", "adjudication", "resolved"),
    *("agree", "agreed", "agreement", "disagree", "disagreement", "match", "unanimous"),
    *("mode", "mehrheit", "majorité", "majoritate", "mayoría", "maioria", "maggioranza", "большинство"),
}
_NO_NAMES = {*_ASIDES, *_DERIVED, *_TOPIC_KEYS, "vote", "standard", "de", "is", "all", "after", "discussion"}
_NUMBERED_PERSON = re.compile(
    rf"({'|'.join(_keys(ANNOTATOR, *COLUMNS[ANNOTATOR]) + PERSON_KEYS)}|observer)\w\d*"
)


def words_in(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading).casefold())


def is_bookkeeping(heading: str) -> bool:
    """Whether a column with this heading holds something other than independent labels."""
    return spelling_key(heading) in _BOOKKEEPING or not (_ASIDES | _DERIVED).isdisjoint(words_in(heading))


def may_be_surname(heading: str) -> bool:
    """As "Gold" may in "Carla Gold", and may not in "Gold label"."""
    words = set(words_in(heading))
    return bool(words & _DERIVED and words - _NO_NAMES and not words & _ASIDES)


def is_numbered_person(text: str) -> bool:
    """As in "rater 2" or "Coder B"."""
    return bool(_NUMBERED_PERSON.fullmatch(spelling_key(text)))


def person_in(heading: str) -> str:
    """The heading, unless it says what the column holds, and so would be the same in everyone's file."""
    is_topic = re.search(r"\?|(?<![^\W_])DE(?![^\W_])|^answer\.", heading) or label_named(heading)
    return "" if is_topic or spelling_key(heading) in _TOPIC_KEYS else heading
