"""Colours, as #rrggbb."""

from mazeprint.layout.items import BLACK, WHITE

RED, BLUE, GREY = "#e3262e", "#1c5fd6", "#8a8a8a"
ARROW = "#f0592b"  # at a hero, in a scene
_LEAST_INK = 0.11


def route_beside(accent: str | None) -> str:
    """The route's colour: red, or blue if red would pass for the outline."""
    red, green, blue = bytes.fromhex((accent or BLACK)[1:])
    return BLUE if red > 1.8 * max(green, blue) and red > 150 else RED


def mixed(color: str, other: str, share: float) -> str:
    """Mix `share` of the other colour into this one."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (added - own)) for own, added in pairs).hex()


def paler(color: str, share: float) -> str:
    """That share of the colour on white, or as much more as a press needs to print it."""
    return mixed(WHITE, color, max(share, share_for(color, _LEAST_INK)))


def shade_of(color: str, darkness: float) -> str:
    """As much of the colour on white, up to all, as is that dark."""
    return mixed(WHITE, color, darkness / max(1 - lightness(color), darkness))


def darkened(color: str, most: float) -> str:
    """The colour, with as much black as leaves it no lighter than that."""
    return mixed(BLACK, color, most / max(most, lightness(color)))


def share_for(color: str, ink: float) -> float:
    """How much of the colour it takes, up to all, for its strongest ink to cover that much."""
    return ink / max(ink, 1 - min(bytes.fromhex(color[1:])) / 255)


def lightness(color: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = bytes.fromhex(color[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255
