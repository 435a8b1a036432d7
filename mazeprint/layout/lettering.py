"""Text that is set to suit a box: a line, a centred block, a large title, or paragraphs."""

import re
from dataclasses import replace

from mazeprint.boxes import Box
from mazeprint.errors import InputError
from mazeprint.layout.items import BLACK, Text
from mazeprint.layout.look import LEFT, MIDDLE, Look, Role, aligned
from mazeprint.typeset.shaping import Line
from mazeprint.typeset.wrapping import keeps_words_whole, wrap, wrap_evenly

_LEADING = 1.5
_BETWEEN_LINES = 0.16  # ems of clear paper, in a title
_STEP = 0.95
_OWN_BREAKS = 0.5  # of a title's size: more than this is not given up to keep its lines as typed
_QUOTED = re.compile(r"(?<!\w)'(?!(?:n|em|tis|twas|til)\b)([^\W\d].*?)'(?!\w)", re.I | re.S)
_DOUBLE_QUOTED = re.compile(r'(?<!\w)"([^"]+)"')


def typographic(text: str, lang: str) -> str:
    """With a printer's apostrophes and pairs of quotes, in place of a typewriter's."""
    single, double = (r"‚\1‘", r"„\1“") if lang == "de" else (r"‘\1’", r"“\1”")
    return _DOUBLE_QUOTED.sub(double, _QUOTED.sub(single, text)).replace("'", "’")


def one_line(text: str) -> str:
    return re.sub(" *\n[ \n]*", " ", text).strip()


def _as_printed(text: str, role: Role, look: Look) -> str:
    """Only titles and headings change. An answer or an ID must stay as it was typed."""
    return typographic(text, look.lang) if role.is_heading else text


def fitted_line(text: str, role: Role, space: Box, look: Look, align: float = LEFT) -> Text:
    """One line along the bottom of `space`: smaller if need be, and at last cut short."""
    text = _as_printed(text, role, look)
    line, kept = look.line(text, role), len(text)
    while kept and line.ink.width * look.smallest > space.width:
        kept -= 1
        line = look.line(text[:kept].rstrip() + "…", role)
    size = min(look.size(role), space.width / max(line.ink.width, 0.01))
    return aligned(
        line, size, space.left + align * space.width, space.bottom, align, look.color_of(role)
    )


def text_block(
    text: str, role: Role, box: Box, look: Look, lines: int = 1
) -> tuple[list[Text], float]:
    """Centred text from the top of a box, and its height. Long text shrinks, then wraps."""
    if not text:
        return [], 0
    text = _as_printed(text, role, look)
    for shrink in (1, 0.9, 0.8, 0.7, 0.6):
        size = max(look.smallest, look.size(role) * shrink)
        wrapped = wrap_evenly(text, look.style(role), box.width / size - 0.3)
        if len(wrapped) <= lines:
            break
    placed, y = [], box.top
    for line in wrapped:
        y += size * max(0.92, -line.ink.top)
        placed.append(aligned(line, size, box.centre[0], y, MIDDLE, look.color_of(role)))
        y += size * max(0.3, line.ink.bottom)
    return placed, y - box.top


def text_block_at_foot(
    text: str, role: Role, box: Box, look: Look, lines: int
) -> tuple[list[Text], float]:
    """As `text_block`, along the bottom of the box."""
    placed, height = text_block(text, role, box, look, lines)
    return [replace(line, y=line.y + box.height - height) for line in placed], height


def large_text(text: str, role: Role, box: Box, look: Look, color: str = BLACK) -> list[Text]:
    """A title in the middle of the box, as large as fits, up to the role's size.

    It breaks where it has a line break, and then nowhere else unless that would make it tiny.
    """
    typed = [part.strip() for part in typographic(text, look.lang).split("\n") if part.strip()]
    if not typed:
        return []
    lines, size = _wrapped(typed, role, box, look)
    if 1 < len(typed) < len(lines):
        own = [look.line(part, role) for part in typed]
        fitting = min(size, box.width / (max(line.width for line in own) + 0.1))
        if fitting >= max(look.smallest, _OWN_BREAKS * size):
            lines, size = own, fitting
    baselines, height = _stacked(lines)
    x, top = box.centre[0], box.centre[1] - height * size / 2
    return [
        Text(line, x - size * (line.ink.left + line.ink.right) / 2, top + size * y, size, color)
        for line, y in zip(lines, baselines, strict=True)
    ]


def _wrapped(parts: list[str], role: Role, box: Box, look: Look) -> tuple[list[Line], float]:
    """The lines and the size at which they fit, if possible with no word broken."""
    size, style = look.size(role), look.style(role)
    while True:
        wrapped = [wrap_evenly(part, style, box.width / size - 0.1) for part in parts]
        lines = [line for some in wrapped for line in some]
        is_whole = all(map(keeps_words_whole, wrapped, parts)) or size < look.size(role) / 4
        if (_stacked(lines)[1] * size <= box.height and is_whole) or size <= look.smallest:
            return lines, size
        size = max(look.smallest, size * _STEP)


def _stacked(lines: list[Line]) -> tuple[list[float], float]:
    """The baselines below the top of the ink, evenly spaced, and its height."""
    rise, drop = max(-line.ink.top for line in lines), max(line.ink.bottom for line in lines)
    leading = max(rise + drop + _BETWEEN_LINES, 0.95)
    baselines = [row * leading - lines[0].ink.top for row in range(len(lines))]
    return baselines, baselines[-1] + lines[-1].ink.bottom


def paragraphs(
    text: str, role: Role, box: Box, look: Look, field: str, sink: float, align: float = LEFT
) -> list[Text]:
    """Paragraphs, as large as fit. `sink` is the share of the spare height that goes above."""
    size = look.size(role)
    break_lines = wrap if align == LEFT else wrap_evenly
    while True:
        lines = [
            line
            for paragraph in typographic(text, look.lang).split("\n")
            for line in break_lines(paragraph, look.style(role), box.width / size - 0.2)
        ]
        if (spare := box.height - len(lines) * _LEADING * size) >= 0:
            break
        if size <= look.smallest:
            raise InputError("text_too_long_for_place", field)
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
