"""The XML files inside an .xlsx or .ods workbook, read a piece at a time and within limits."""

from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZipFile

from mazeprint.errors import InputError

MAX_UNPACKED = 100_000_000  # bytes
_MOST_ELEMENTS = 3_500_000  # a cell takes up to three
_PIECE = 1 << 16  # bytes


class Archive:
    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(BytesIO(data))
        self.members = set(self._zip.namelist())
        self._unpacked = self._elements = 0

    def elements(self, member: str, *names: str) -> Iterator[Element]:
        """The member's elements with these names, without namespaces. Each is emptied after use."""
        xml, builder, found = self._read(member), TreeBuilder(), list[Element]()

        def start(tag: str, attributes: dict[str, str]) -> None:
            builder.start(_local(tag), {_local(name): text for name, text in attributes.items()})

        def end(tag: str) -> None:
            if (element := builder.end(_local(tag))).tag in names:
                found.append(element)

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, _refuse_entity
        for at in range(0, len(xml), _PIECE):
            parser.Parse(xml[at : at + _PIECE], at + _PIECE >= len(xml))
            for element in found:
                yield element
                element.clear()
            found.clear()

    def _read(self, member: str) -> bytes:
        self._unpacked += self._zip.getinfo(member).file_size
        if self._unpacked > MAX_UNPACKED:
            raise InputError("workbook_too_large", megabytes=MAX_UNPACKED // 10**6)
        with self._zip.open(member) as file:
            xml = file.read(MAX_UNPACKED)
        self._elements += xml.count(b"<") - xml.count(b"</")
        if self._elements > _MOST_ELEMENTS:
            raise InputError("workbook_too_many_elements", limit=_MOST_ELEMENTS)
        return xml


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_entity(*_declaration: object) -> None:
    raise InputError("workbook_has_entities")
