"""Colours, as #rrggbb."""

from mazeprint.layout.items import BLACK

RED, BLUE, GREY = "#e3262e", "#1c5fd6", "#8a8a8a"


def route_beside(accent: str | None) -> str:
    """Red, unless that would pass for the outline."""
    red, green, blue = bytes.fromhex((accent or BLACK)[1:])
    return BLUE if red > 1.8 * max(green, blue) and red > 150 else RED


def mixed(color: str, other: str, share: float) -> str:
    """With that share of the other."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (added - own)) for own, added in pairs).hex()


def lightness(color: str) -> float:
    """As a share of white."""
    red, green, blue = bytes.fromhex(color[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255
