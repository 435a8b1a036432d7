"""What schools call the columns of a class list."""

import re
import unicodedata

FULL, FIRST, LAST, LEVEL, OTHER = "full", "first", "last", "level", "other"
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
    LEVEL: "level mazelevel difficulty niveau stufe nivel 等級 等级 級別 级别 難度 难度 レベル",
    OTHER: "id no nr number email class grade year age gender sex dob dateofbirth notes teacher "
    "parent guardian mother father reading group section room phone score "
    "classe klasse clase curso turma 座號 學號 学号 班級 班级 番号 出席番号",
}


def folded(text: str) -> str:
    """Only its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def words(text: str) -> list[str]:
    """Folded."""
    return [word for part in re.split(r"[\s_'’/,.()-]+", text) if (word := folded(part))]


_KINDS = {folded(word): kind for kind, headings in _HEADINGS.items() for word in headings.split()}
_LINKS = {*words("s of the legal preferred de du des del do da der l la")}
_FILLERS = {*words(_WHOSE), *_LINKS}  # without these, "Name of the student" is still a name
_ALSO_NAMES = {*words("child kind kid last first given no age year grade family nom klasse room")}


def kind_of(heading: str) -> str | None:
    telling = [word for word in words(heading) if word not in _FILLERS]
    unprefixed = re.sub("^((student|pupil|child|learner|legal|preferred)s?)+", "", folded(heading))
    for spelling in (folded(heading), "".join(telling), unprefixed):
        if spelling in _KINDS:
            return _KINDS[spelling]
    # "Parent name" and "Reading level" are headings too, but of nothing that we use.
    kinds = set(map(_KINDS.get, telling))
    return OTHER if OTHER in kinds and None not in kinds else None


def could_be_a_name(heading: str) -> bool:
    """As "Child" can, or "Da Kind"."""
    return all(word in _ALSO_NAMES | _LINKS for word in words(heading))
