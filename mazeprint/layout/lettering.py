"""Text that is set to suit a box: a title as large as it goes, and paragraphs."""

from mazeprint.errors import InputError
from mazeprint.layout.items import BLACK, Box, Text
from mazeprint.layout.look import LEFT, Look, Role
from mazeprint.typeset.shaping import Line
from mazeprint.typeset.wrapping import keeps_words_whole, wrap, wrap_evenly

_LEADING = 1.5
_BETWEEN_LINES = 0.16  # ems of clear paper, in a title
_STEP = 0.95


def display(text: str, role: Role, box: Box, look: Look, color: str = BLACK) -> list[Text]:
    """In the middle of the box, as large as fits, up to the role's size."""
    if not text:
        return []
    size = look.size(role)
    while True:
        lines = wrap_evenly(text, look.style(role), box.width / size - 0.1)
        baselines, height = _stacked(lines)
        is_whole = keeps_words_whole(lines, text) or size < look.size(role) / 4
        if (height * size <= box.height and is_whole) or size <= look.smallest:
            break
        size = max(look.smallest, size * _STEP)
    x, top = box.centre[0], box.centre[1] - height * size / 2
    return [
        Text(line, x - size * (line.ink[0] + line.ink[2]) / 2, top + size * y, size, color)
        for line, y in zip(lines, baselines, strict=True)
    ]


def _stacked(lines: list[Line]) -> tuple[list[float], float]:
    """The baselines below the top of the ink, evenly spaced, and its height."""
    rise, drop = max(-line.ink[1] for line in lines), max(line.ink[3] for line in lines)
    leading = max(rise + drop + _BETWEEN_LINES, 0.95)
    baselines = [row * leading - lines[0].ink[1] for row in range(len(lines))]
    return baselines, baselines[-1] + lines[-1].ink[3]


def prose(
    text: str, role: Role, box: Box, look: Look, field: str, sink: float, align: float = LEFT
) -> list[Text]:
    """Paragraphs, as large as fit. `sink` is the share of the spare height that goes above."""
    size, broken = look.size(role), wrap if align == LEFT else wrap_evenly
    while True:
        lines = [
            line
            for paragraph in text.split("\n")
            for line in broken(paragraph, look.style(role), box.width / size - 0.2)
        ]
        if (spare := box.height - len(lines) * _LEADING * size) >= 0:
            break
        if size <= look.smallest:
            raise InputError("this is more text than its place holds; shorten it", field)
        size = max(look.smallest, size * 0.92)
    first, inner = box.top + sink * spare + 1.1 * size, box.grown(-0.1 * size)
    return [
        Text(
            line,
            inner.left + align * (inner.width - size * line.width),
            first + row * _LEADING * size,
            size,
        )
        for row, line in enumerate(lines)
    ]
