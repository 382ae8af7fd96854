"""The labels of a study, and the marks that stand for none."""

import re
from collections.abc import Mapping

from delearn.tables.verdicts import DE as DE
from delearn.tables.verdicts import HARD as HARD
from delearn.tables.verdicts import NOT_DE as NOT_DE

LABELS = (DE, NOT_DE, HARD)
UNRESOLVED = "unresolved"

# Each judged word's label, or UNRESOLVED. A word that is absent is unjudged.
WordLabels = Mapping[str, str]

# What R, pandas, spreadsheets and databases write for a missing value.
NA_SPELLINGS = {"na", "n/a", "#n/a", "<na>", "nan", "null"}
# What SPSS, a failed formula or a person writes for one. But "-" may be a minus, and "*" "ungrammatical".
GAP_MARKS = re.compile(r"[.*_/−–—-]|\.\.+|--|-?9{3,}|-99|n\.a|\\n|#[a-z/0]+[!?]|skip(ped)?|missing")


def is_gap(text: str) -> bool:
    """Whether a folded text may stand for no label at all."""
    return text in NA_SPELLINGS or bool(GAP_MARKS.fullmatch(text))
