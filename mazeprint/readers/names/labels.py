"""What a list says beside its names: titles, the headings of groups, and totals."""

import re

from mazeprint.readers.listings import Row
from mazeprint.readers.names.headings import OTHER, kind_of, words
from mazeprint.readers.names.rows import unnumbered

_TITLE = re.compile(
    r":$|^#\D|^```|\d{4}|\d/\d|['’]s\b|^(mrs?|ms|miss|mme|frau|herr)[. ]"
    r"|.[班級级組]$|年.*[班級级組]|名[單单簿]"
    r"|\b(class|classe|clase|roster|report|export(ed)?|students|pupils|homeroom|semester"
    r"|elementary|primary|academy|kindergarten)\b",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(grand |sub)?totals?\b|end of\b|(generated|exported|printed) (on|by|at)\b|page \d"
    r"|(points possible|(max(imum)?|possible) (points|score)|out of|due date"
    r"|class (average|median)|student, test|test student):?$",
    re.IGNORECASE,
)
# Words that make a label when they stand alone. Among others they only raise a doubt, since Anna
# List is a child.
_VOCABULARY = {
    *words("list liste lista register class classe clase klasse turma grade room year school term"),
    *words("group table period teacher students pupils children eleves schuler alumnos alunos"),
    *words("boys girls males females effectif gesamt summe 合計 合计 总计 updated"),
    *words("date due points weight category average median"),
}
_LETTERED = re.compile(r"\b(class|classe|group|room|table|\d+) [a-z]$", re.IGNORECASE)
_FILLERS = {*words("my our the of whole number name names de la der")}


def is_label(row: Row) -> bool:
    """Whether it is surely no child, wherever it stands: "Group 2:", "3 students", "Points,10"."""
    label, *rest = row.filled
    if _TOTAL.match(label):
        return True
    if any(re.search(r"[^\W\d_]{2}", field) for field in rest):
        return False  # the name may be there
    return label.endswith(":") or _is_all_vocabulary(re.split("[:：]", label)[0])


def _is_all_vocabulary(text: str) -> bool:
    # "Group A" is a label, but "A. List" is a child.
    own = set(filter(str.isalpha, words(re.sub(_LETTERED, r"\1", text))))
    return bool(own & _VOCABULARY) and own <= _VOCABULARY | _FILLERS


def says_title(row: Row) -> bool:
    """Enough for a row above the first child."""
    label = unnumbered(row.filled[0])
    return bool(_TITLE.search(label) or kind_of(label) == OTHER or _is_all_vocabulary(label))


def hints_at_label(text: str) -> bool:
    return bool(_TITLE.search(text) or ":" in text or _VOCABULARY.intersection(words(text)))
