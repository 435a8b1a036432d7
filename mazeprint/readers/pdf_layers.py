"""Which of a PDF's layers are printed, and a drawing's operations without the others."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import groupby
from typing import Any

from pypdf.generic import ByteStringObject

from mazeprint.errors import InputError
from mazeprint.readers.pdf_objects import entry

Operation = tuple[Any, bytes]  # as pypdf has it: the operands, and then the operator

_RULES: dict[str, Callable[[list[bool]], bool]] = {
    **dict.fromkeys(("/And", "/AllOn"), all),
    **dict.fromkeys(("/Or", "/AnyOn"), any),
    **dict.fromkeys(("/Not", "/AllOff"), lambda states: not any(states)),
    "/AnyOff": lambda states: not all(states),
}
_CLIPS = {b"W", b"W*"}
_PATH_STEPS = {b"m", b"l", b"c", b"v", b"y", b"h", b"re"} | _CLIPS
_PATH_ENDS = {b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*", b"n"}
_ON_THIS_LINE, _ON_NEXT_LINE = {b"Tj", b"TJ"}, {b"'", b'"'}
_TEXT_MOVES = {b"BT", b"Td", b"TD", b"Tm", b"T*"}
_PAINTS = {b"Do", b"sh", b"INLINE IMAGE"} | _ON_THIS_LINE


class Layers:
    def __init__(self, catalog: Any) -> None:
        settings = entry(catalog, "/OCProperties", "/D")
        starts_on = entry(settings, "/BaseState") != "/OFF"
        self._is_on: dict[int, bool] = dict.fromkeys(
            _ids(entry(catalog, "/OCProperties", "/OCGs")), starts_on
        )
        self._is_on |= dict.fromkeys(_ids(entry(settings, "/ON")), True)
        self._is_on |= dict.fromkeys(_ids(entry(settings, "/OFF")), False)
        for rule in _listed(entry(settings, "/AS")):
            for layer in _listed(entry(rule, "/OCGs")):
                state = entry(layer, "/Usage", "/Print", "/PrintState")
                if state and entry(rule, "/Event") == "/Print":
                    self._is_on[id(layer)] = state == "/ON"

    def prints(self, item: Any) -> bool:
        """Of a form, picture or annotation."""
        return self.allows(entry(item, "/OC"))

    def allows(self, condition: Any) -> bool:
        """It is a layer, a policy over several, a formula of them, or nothing."""
        if isinstance(condition, list):
            operator, *operands = _listed(condition)
            states = [self.allows(operand) for operand in operands]
            return _RULES[operator](states)
        if formula := entry(condition, "/VE"):
            return self.allows(formula)
        if states := [self.allows(layer) for layer in _listed(entry(condition, "/OCGs"))]:
            return _RULES[entry(condition, "/P") or "/AnyOn"](states)
        return self._is_on.get(id(condition), True)


def _listed(item: Any) -> list[Any]:
    """A list of one may be written without its brackets."""
    return [
        found for part in (item if isinstance(item, list) else [item]) if (found := entry(part))
    ]


def _ids(layers: Any) -> Iterator[int]:
    return map(id, _listed(layers))


def without_hidden(
    operations: Iterable[Operation], layers: Collection[str], objects: Collection[str]
) -> Iterator[Operation]:
    """Less what these layers and objects paint. They are given by their names in the drawing."""
    told = _checked(_told_if_hidden(operations, layers, objects))
    for is_hidden, run in groupby(told, key=lambda pair: pair[0]):
        part = (operation for _, operation in run)
        yield from _lasting(part) if is_hidden else part


def _told_if_hidden(
    operations: Iterable[Operation], layers: Collection[str], objects: Collection[str]
) -> Iterator[tuple[bool, Operation]]:
    marks: list[bool] = []  # of each stretch of marked content that is open: whether it hides
    for operands, operator in operations:
        if operator in (b"BMC", b"BDC"):
            marks.append(operands[:1] == ["/OC"] and str(operands[-1]) in layers)
        elif operator == b"EMC":
            del marks[-1:]
        else:
            yield any(marks) or (operator == b"Do" and operands[0] in objects), (operands, operator)


def _checked(told: Iterable[tuple[bool, Operation]]) -> Iterator[tuple[bool, Operation]]:
    """Words that go on from hidden ones would move, if those were taken out."""
    follows_hidden = False
    for is_hidden, (operands, operator) in told:
        if operator in _ON_THIS_LINE and follows_hidden and not is_hidden:
            raise InputError("pdf_hidden_layer_in_text")
        if operator in _ON_THIS_LINE | _ON_NEXT_LINE | _TEXT_MOVES:
            follows_hidden = is_hidden and operator not in _TEXT_MOVES
        yield is_hidden, (operands, operator)


def _lasting(hidden: Iterable[Operation]) -> list[Operation]:
    """A hidden layer paints nothing, but the colours, clips and moves that it leaves still hold."""
    kept: list[Operation] = []
    path: list[Operation] = []
    saves: list[int] = []
    for operands, operator in hidden:
        if operator == b"q":
            saves.append(len(kept))
        if operator == b"Q" and saves:
            del kept[saves.pop() :]
        elif operator in _PATH_STEPS:
            path.append((operands, operator))
        elif operator in _PATH_ENDS:
            kept += [*path, ([], b"n")] if any(step in _CLIPS for _, step in path) else []
            path = []
        elif operator in _ON_NEXT_LINE:
            kept.append(([*operands[:-1], ByteStringObject()], operator))
        elif operator not in _PAINTS:
            kept.append((operands, operator))
    return kept
