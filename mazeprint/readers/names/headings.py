"""What schools call the columns of a class list."""

import re
import unicodedata

FULL, FIRST, LAST, LEVEL, OTHER = "full", "first", "last", "level", "other"
_HEADINGS = {
    FULL: "name names fullname student students pupil pupils child children learner nom noms "
    "nomcomplet nomprenom nometprenom eleve eleves nomdeleleve schuler schulerin kind namen nombre "
    "nombres nombrecompleto nombreyapellidos apellidosynombre alumno alumna alumnos estudiante "
    "lastfirst namelastfirst 姓名 學生 学生 學生姓名 学生姓名",
    FIRST: "first firstname given givenname forename fname prenom vorname 名 名字",
    LAST: "last lastname surname family familyname lname nomdefamille nachname familienname "
    "apellido apellidos 姓 姓氏",
    LEVEL: "level mazelevel difficulty niveau stufe nivel 等級 等级 級別 级别 難度 难度",
    OTHER: "id no nr number email class grade year age gender sex dob dateofbirth notes teacher "
    "classe klasse clase curso 座號 學號 学号 班級 班级",
}
_KINDS = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split()}


def folded(text: str) -> str:
    """Only its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def kind_of(heading: str) -> str | None:
    bare = re.sub("^((student|pupil|child|learner|legal|preferred)s?)+(?=.)", "", folded(heading))
    return _KINDS.get(folded(heading)) or _KINDS.get(bare)
