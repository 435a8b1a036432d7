from pathlib import Path

import pytest

import mazeprint
from mazeprint.options.book import BookOptions
from mazeprint.readers.names import read_children

CLASS = ["Hélène Roy", "Iñigo Muñoz", "Ann Lee"]
LISTS = [
    "Hélène Roy\nIñigo Muñoz\nAnn Lee",
    "Class 3B\n\nHélène Roy\r\n\r\nIñigo  Muñoz \r\nAnn Lee\r\n",
    "1. Hélène Roy\n2. Iñigo Muñoz\n3. Ann Lee\n",
    "NAME\nHélène Roy\nIñigo Muñoz\nAnn Lee\n",
    "Roy, Hélène\nMuñoz, Iñigo\nLee, Ann\n",
    'Student Name,ID\n"Roy, Hélène",1\n"Muñoz, Iñigo",2\n"Lee, Ann",3\n',
    "Last Name,First Name\nRoy,Hélène\nMuñoz,Iñigo\nLee,Ann\nTotal,3\n",
    "Spring term;;\n;;\nNr;Name;Vorname\n1;Roy;Hélène\n2;Muñoz;Iñigo\n;;\n3;Lee;Ann\n",
    "sep=;\nNombre;Apellidos\nHélène;Roy\nIñigo;Muñoz\nAnn;Lee\n",
    "Nom\tPrénom\tClasse\nRoy\tHélène\tCE2\nMuñoz\tIñigo\tCE2\nLee\tAnn\tCE2\n",
    "17;Roy, Hélène;h@example.org\n18;Muñoz, Iñigo;i@example.org\n19;Lee, Ann;a@example.org\n",
    "Hélène Roy, Iñigo Muñoz, Ann Lee\n",
]


def read(content, **options):
    Path("class.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_children(BookOptions.read({"names": "class.csv", **options}))[0]


def names(content, **options):
    return [child.name for child in read(content, **options)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", LISTS, ids=range(len(LISTS)))
def test_lists_as_schools_export_them(text, encoding):
    assert names(text.encode(encoding)) == CLASS


@pytest.mark.parametrize("name", ["Hélène", "Muñoz", "Iñigo", "Zoë", "Søren", "Noé"])
def test_a_short_windows_list_survives(name):
    assert names(f"{name}\nBo\n".encode("cp1252")) == [name, "Bo"]


def test_other_code_pages():
    assert names("姓,名\n李,小龍\n王,美玲\n".encode("cp950"), lang="zh-TW") == ["李小龍", "王美玲"]
    assert names("Иван\nОля\n".encode("cp1251"), encoding="Windows-1251") == ["Иван", "Оля"]


def test_own_levels():
    assert [child.level for child in read("name,Level\nAnn,3\nBo,\nCy,10.0\n")] == [3, None, 10]
    with pytest.raises(mazeprint.InputError, match=r"line 3.*level"):
        read("name,level\nAnn,3\nBo,easy\n")


def test_an_ambiguous_column_is_asked_for():
    text = "Ann\tSmith\tRed\nBo\tJones\tBlue\n"
    with pytest.raises(mazeprint.InputError, match=r"1 \(Ann\), 2 \(Smith\).*--name-column"):
        read(text)
    assert names(text, name_column="1+2") == ["Ann Smith", "Bo Jones"]
    assert names("Kid,Parent\nAnn,Cy\nBo,Di\n", name_column="kid") == ["Ann", "Bo"]
    with pytest.raises(mazeprint.InputError, match="no column"):
        read(text, name_column="9")


@pytest.mark.parametrize(
    "content",
    [b"", b"Name\n\n", b"Last Name,First Name,Level\n---\n", b"PK\x03\x04\x00\x00\x81\x8d"],
)
def test_a_list_without_names(content):
    with pytest.raises(mazeprint.InputError, match=r"empty|no names|not text"):
        read(content)
