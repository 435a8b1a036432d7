"""Sorts a class list's rows into headings, titles, labels and children. In doubt, it asks."""

import re
from itertools import zip_longest
from string import punctuation

from mazeprint.errors import InputError
from mazeprint.puzzles import KINDS
from mazeprint.readers.tables import Row, folded

FULL, FIRST, LAST, LEVEL, OTHER = "full", "first", "last", "level", "other"
NICKNAME = "nickname"
_WHOSE = (
    "student students pupil pupils child children kid kids learner learners eleve eleves enfant "
    "schuler schulers schulerin kind kindes alumno alumna alumnos estudiante aluno aluna alunos"
)
_HEADINGS = {
    FULL: f"{_WHOSE} name names fullname nom noms nomcomplet nomprenom nometprenom namen nombre "
    "nombres nombrecompleto nombreyapellidos apellidosynombre nome nomes nomecompleto naam "
    "lastfirst namelastfirst firstlast firstlastname firstandlastname 姓名 學生 学生 學生姓名 "
    "学生姓名 名前 お名前 なまえ 氏名 生徒 生徒名 生徒氏名 児童名 児童氏名 이름 성명 "
    "boys girls surnameforename imieinazwisko фио",
    FIRST: "first firstname given givenname forename fname prenom vorname primeironome "
    "voornaam imie имя 名 名字",
    LAST: "last lastname surname family familyname lname nomdefamille nachname familienname "
    "apellido apellidos sobrenome 姓 姓氏 苗字 initial lastinitial lastnameinitial surnameinitial "
    "primerapellido apellido1 cognome achternaam nazwisko фамилия",
    NICKNAME: "nickname nicknames preferred knownas goesby called surnom prenomdusage rufname "
    "spitzname apodo nombrepreferido nomepreferido nomesocial 呼び名 ニックネーム 暱稱 昵称",
    LEVEL: "level mazelevel difficulty niveau stufe nivel 等級 等级 級別 级别 難度 难度 レベル",
    OTHER: "id no nr number email class grade year age gender sex dob dateofbirth notes teacher "
    "parent guardian mother father reading group section room phone score "
    "classe klasse clase curso turma 座號 學號 学号 班級 班级 番号 出席番号",
}


def words(text: str) -> list[str]:
    """The text's words, each folded."""
    return [word for part in re.split(r"[\s_'’/,.()-]+", text) if (word := folded(part))]


_KINDS = {folded(word): kind for kind, headings in _HEADINGS.items() for word in headings.split()}
_KINDS |= {
    folded(word): kind.name for kind in KINDS if kind.column for word in kind.column.headings
}
_LINKS = {*words("s of the legal preferred de du des del do da der l la")}
_FILLERS = {*words(_WHOSE), *_LINKS}  # without these, "Name of the student" is still a name
_ALSO_NAMES = {
    *words("child kind kid last first given no called age year grade family nom klasse room")
}


def heading_type(heading: str) -> str | None:
    telling = [word for word in words(heading) if word not in _FILLERS]
    unprefixed = re.sub("^((student|pupil|child|learner|legal|preferred)s?)+", "", folded(heading))
    for spelling in (folded(heading), "".join(telling), unprefixed):
        if spelling in _KINDS:
            return _KINDS[spelling]
    # "Parent name" and "Reading level" are headings too, but of nothing that we use.
    kinds = set(map(_KINDS.get, telling))
    return OTHER if OTHER in kinds and None not in kinds else None


def is_preferred(heading: str) -> bool:
    """Whether it heads what a child is called, as "Nickname" and "Preferred first name" do."""
    kind = heading_type(heading)
    return kind == NICKNAME or (kind in (FIRST, FULL) and "preferred" in folded(heading))


def could_be_a_name(heading: str) -> bool:
    """Whether a heading could also be a child's name, as "Child" or "Da Kind" could."""
    return all(word in _ALSO_NAMES | _LINKS for word in words(heading))


# As in "1.Ann", "2 Bo", "3 - Cy", "(4) Di" or "• Ed".
_NUMBERING = re.compile(r"^(?:[(#]?\d{1,3}[\s.):、．–—-]+|[-*•·–]\s*)(?=[^\W\d_])")
_NAME = re.compile(r"[^\d@]*[^\W\d_][^\d@]*")


def is_blank(field: str) -> bool:
    """Whether it says that there is nothing, as "n/a" and "-" do."""
    return folded(field) in ("", *words("na none tbd tba unknown nd nc ka so 無 无 なし"))


def unnumbered(field: str) -> str:
    return _NUMBERING.sub("", field)


def is_wordy(field: str) -> bool:
    """Whether it has letters, and is neither a code nor an address."""
    return bool(_NAME.fullmatch(unnumbered(field)))


def candidate_rows(rows: list[Row]) -> list[Row]:
    """The rows without ruled lines such as "-----". A lone row of names becomes a row for each."""
    rows = [row for row in rows if row.faults or "".join(row.fields).strip(punctuation)]
    lone = rows[0].filled if len(rows) == 1 else []
    if len(lone) > 2 and all(is_wordy(name) and not heading_type(name) for name in lone):
        rows[0].check(rows[0].faults, "names")
        return [Row(rows[0].line, [name]) for name in lone]
    return rows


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
_LABEL_FILLERS = {*words("my our the of whole number name names de la der")}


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
    return bool(own & _VOCABULARY) and own <= _VOCABULARY | _LABEL_FILLERS


def looks_like_title(row: Row) -> bool:
    """Whether a row looks like a title. This is trusted only above the first child."""
    label = unnumbered(row.filled[0])
    return bool(_TITLE.search(label) or heading_type(label) == OTHER or _is_all_vocabulary(label))


def hints_at_label(text: str) -> bool:
    return bool(_TITLE.search(text) or ":" in text or _VOCABULARY.intersection(words(text)))


_MOST_ABOVE = 10  # rows of title
_MOST_UNEXPLAINED = 1  # of them that could be names, above the heading of a single column


def header_and_body(rows: list[Row], wanted: str | None) -> tuple[Row | None, list[Row]]:
    """The row of headings, or None, and the rows below it. `wanted` is the column asked for."""
    # "Students" is a label, unless it turns out to be the heading.
    kept = [row for row in rows if not is_label(row) or heading_type(row.filled[0]) == FULL]
    header, body = _split(kept, wanted)
    return header, [row for row in body if not is_label(row)]


def _split(rows: list[Row], wanted: str | None) -> tuple[Row | None, list[Row]]:
    widest = max((len(row.filled) for row in rows), default=0)
    for index, row in enumerate(rows[: _MOST_ABOVE + 1]):
        above, below = rows[:index], rows[index + 1 :]
        if len(row.filled) >= min(2, widest) and _is_header(row, above, below, wanted):
            if below and _continues_header(below[0], row):
                row, below = _both_rows(row, below[0]), below[1:]
            return row, [other for other in below if other.filled != row.filled]
    rows = _below_lone_heading(rows)
    for _ in range(_MOST_ABOVE):
        if len(rows) > 1 and _is_title(rows[0], rows[1:]):
            rows = rows[1:]
    return None, rows


def _continues_header(row: Row, header: Row) -> bool:
    """Whether the row is a second line of headings, as "First, Last" is under a wide "Name"."""
    return row.filled != header.filled and {FIRST, LAST} <= set(map(heading_type, row.filled))


def _both_rows(upper: Row, lower: Row) -> Row:
    pairs = zip_longest(upper.fields, lower.fields, fillvalue="")
    return Row(lower.line, [below or above for above, below in pairs])


def _below_lone_heading(rows: list[Row]) -> list[Row]:
    """The rows below a single heading that spans two columns, as "Name" does over "Lee, Ann"."""
    for index, row in enumerate(rows[: _MOST_ABOVE + 1]):
        is_lone = len(row.filled) == 1 and not could_be_a_name(row.filled[0])
        if is_lone and _is_header(row, rows[:index], [], None):
            return rows[index + 1 :]
    return rows


def _is_header(row: Row, above: list[Row], below: list[Row], wanted: str | None) -> bool:
    known = _headings_in(row, above + below[:_MOST_ABOVE])
    asked = bool(wanted) and {*map(folded, str(wanted).split("+"))} <= {*map(folded, row.filled)}
    beneath = _beneath_words(row, below)
    is_over_numbers = any(map(_are_numbers, beneath))
    is_over_counting = len(below) > 1 and [str(n + 1) for n in range(len(below))] in beneath
    if not (known or is_over_counting or (asked and is_over_numbers)) or _is_preface(row, below):
        return False
    unexplained = [r for r in above if len(r.filled) >= len(row.filled) and not looks_like_title(r)]
    if all(map(could_be_a_name, known)) and not is_over_numbers:
        if unexplained:
            return False
        if len(known) < min(2, len(row.filled)) and not asked:
            if wanted:  # chosen by number, so the user does not take this row for headings
                return False
            raise InputError("names_headings_or_child", "name_column", row=row)
    if len(unexplained) > (_MOST_UNEXPLAINED if len(row.filled) == 1 else 0):
        raise InputError("names_child_above_headings", "names", row=row, child=unexplained[0])
    return True


def _beneath_words(row: Row, below: list[Row]) -> list[list[str]]:
    """For each of the row's fields that is a word, the column of fields below it."""
    wordy = (column for column, field in enumerate(row.fields) if is_wordy(field))
    return [[other.field(column) for other in below] for column in wordy]


def _headings_in(row: Row, nearby: list[Row]) -> list[str]:
    """The row's known headings. "Student" is not one if its whole column holds such words."""
    others = [other for other in nearby if other.filled != row.filled]
    return [
        field
        for column, field in enumerate(row.fields)
        if heading_type(field)
        and not (others and all(heading_type(r.field(column)) for r in others))
    ]


def _is_preface(row: Row, below: list[Row]) -> bool:
    """Whether the row is like "Teacher, Mrs Fox", above another that is more like headings."""

    def headings(some: Row) -> int:
        return sum(heading_type(field) not in (None, OTHER) for field in some.filled)

    return not headings(row) and any(
        headings(other) and not all(map(could_be_a_name, filter(heading_type, other.filled)))
        for other in below[:_MOST_ABOVE]
    )


def _are_numbers(column: list[str]) -> bool:
    return any(column) and all(re.fullmatch(r"[\d.,/:% -]*", field) for field in column)


def _is_title(row: Row, rest: list[Row]) -> bool:
    """Whether the top row of a list without headings is its title."""
    first = row.filled[0]
    if len(row.filled) > 1:
        return first.endswith(":")
    is_table = sum(len(other.filled) > 1 for other in rest) > len(rest) / 2
    if (
        not is_table
        and looks_like_title(rest[-1])
        and sum(map(looks_like_title, rest)) > len(rest) / 2
    ):
        return False  # so that is what the names are like
    is_code = not re.search(r"[^\W\d_]{2}", first) and not is_wordy(first)
    if looks_like_title(row) or (is_code and is_wordy(rest[0].filled[0])):
        return True
    if rest[0].filled[0].startswith("1") and all(map(_is_numbered, rest)) and not _is_numbered(row):
        return True
    stands_apart = rest[0].line > row.line + 1 or len(row.fields) > 1
    if hints_at_label(first) or (is_table and stands_apart):
        raise InputError("names_title_or_child", "names", row=row)
    return False


def _is_numbered(row: Row) -> bool:
    return unnumbered(row.filled[0]) != row.filled[0]
