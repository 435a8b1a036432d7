"""Pictures to use as shapes."""

from functools import partial
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw


def encoded(pixels, kind="PNG", **how):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file := BytesIO(), kind, **how)
    return file.getvalue()


def ring(inner, outer=250):
    y, x = np.indices((601, 601)) - 300
    return (inner**2 <= x * x + y * y) & (x * x + y * y <= outer**2)


def ring_picture(kind):
    """`solid` keeps its hole. `outline` is line art, and is filled."""
    return encoded(np.where(ring({"solid": 110, "outline": 244}[kind]), 0, 255))


def _distance(side):
    """From the middle, in whole pixels, and the coordinates that it was measured with."""
    y, x = np.indices((side, side)) - side // 2
    return np.sqrt(x * x + y * y).astype(int), x, y


def _soft():
    """Its edge fades over many pixels, so that any change of threshold moves it."""
    distance, x, _ = _distance(480)
    return np.clip(distance + x // 3 - 10, 30, 235)


def _faint():
    """Barely darker than its paper, with a few pixels far darker and far lighter than both."""
    pixels = np.where(ring(110), 159, 200)
    pixels[:14, :], pixels[100:112, 290:302] = 255, 0
    return pixels


def _soft_cut_out():
    distance, _, y = _distance(480)
    return np.dstack([np.full(y.shape, 240)] * 3 + [np.clip(330 - distance - y // 4, 0, 255)])


def _framed_window():
    """Opaque round just over half of its rim, so what counts is its dark part."""
    distance, x, y = _distance(400)
    light = np.where(distance < 150, 20, 250)
    return np.dstack([light] * 3 + [np.where((abs(x) + abs(y) < 60) | (x > 10), 0, 255)])


def _colours():
    """Each channel alone is dark in one part."""
    distance, x, y = _distance(400)
    parts = (x < -40, abs(x) <= 40, (x > 40) & (y < 90))
    return np.dstack([np.where(part & (distance < 180), 60, 250) for part in parts])


def _large():
    """Reduced in blocks that do not divide its sides, with a hair and a soft edge."""
    distance, x, y = _distance(1501)
    pixels = np.clip(distance // 2 - 60 + (x * y) % 23, 0, 255)
    pixels[750, :] = 0
    return pixels[:1403]


def _specked():
    """Loose blots and holes, of sizes on both sides of what is kept."""
    pixels = np.full((500, 500), 255)
    pixels[100:400] = 0
    for place, side in enumerate(range(22, 28)):
        pixels[200 : 200 + side, 30 + 70 * place :][:, :side] = 255
    for place, side in enumerate(range(51, 58)):
        pixels[20 : 20 + side, 70 * place :][:, :side] = 0
    return pixels


def _broken_lines():
    """Line art: boxes whose breaks run from those that are closed to those that are not."""
    pixels = np.full((130, 500), 255)
    for place, gap in enumerate(range(18, 24)):
        box = pixels[5:125, 84 * place : 84 * place + 80]
        box[:] = 0
        box[3:-3, 3:-3] = box[:3, 30 : 30 + gap] = 255
    return pixels


def _graded():
    """Every share of its darkest and lightest pixels has a tone of its own."""
    pixels = _soft() // 2 + 70
    pixels[:24] = 255 - np.arange(24)[:, None] * 2
    pixels[240, :250] = np.arange(250) // 3
    return pixels


def _veiled():
    """Half transparent, in an opaque frame: the veil is not ink."""
    distance, x, _ = _distance(400)
    light = np.where(distance < 90, 20, 250)
    return np.dstack([light] * 3 + [np.where((distance < 180) & (x > 0), 130, 255)])


def _box(line):
    pixels = np.zeros((500, 500))
    pixels[line:-line, line:-line] = 255
    return pixels


def _turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return encoded(_soft()[150:, 130:], exif=exif)


def _saved(picture, **how):
    picture.save(file := BytesIO(), "PNG", **how)
    return file.getvalue()


def _palette():
    picture = Image.fromarray((_soft() // 16).astype(np.uint8))
    picture.putpalette([tone for index in range(16) for tone in (255 - 9 * index, 200, 255)])
    return _saved(picture, transparency=14)


def face(skin):
    """Black lines round a face of this colour, with two eyes and a mouth."""
    picture = Image.new("RGB", (500, 400), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((40, 40, 459, 359), skin, "black", 8)
    for box in ((130, 120, 169, 159), (330, 120, 369, 159), (190, 260, 309, 279)):
        pen.rectangle(box, "black")
    return picture


def _card():
    """A cross on white, inside a transparent border."""
    pixels = np.zeros((400, 400, 4))
    pixels[30:370, 30:370] = 255
    pixels[140:260, 60:340, :3] = pixels[60:340, 140:260, :3] = 0
    return encoded(pixels)


# Printed IDs were made from these and the next, so they never change.
DRAWINGS = {
    "line-art": lambda: _saved(face("white")),
    "cartoon": lambda: _saved(face("orange")),
    "card": _card,
}
PICTURES = {
    "solid": partial(ring_picture, "solid"),
    "outline": partial(ring_picture, "outline"),
    "thick-outline": lambda: encoded(np.where(ring(222), 0, 255)),
    "thin-solid": lambda: encoded(np.where(ring(221), 0, 255)),
    "soft": lambda: encoded(_soft()),
    "faint": lambda: encoded(_faint()),
    "soft-cut-out": lambda: encoded(_soft_cut_out()),
    "framed-window": lambda: encoded(_framed_window()),
    "colours": lambda: encoded(_colours()),
    "large": lambda: encoded(_large()),
    "tiny": lambda: encoded(_soft()[::11, ::11]),
    "specked": lambda: encoded(_specked()),
    "broken-lines": lambda: encoded(_broken_lines()),
    "graded": lambda: encoded(_graded()),
    "veiled": lambda: encoded(_veiled()),
    "thick-box": lambda: encoded(_box(32)),
    "palette": _palette,
    "1-bit": lambda: _saved(Image.fromarray(_soft() > 120)),
    "16-bit": lambda: _saved(Image.fromarray((_soft() * 256 + 99).astype(np.uint16))),
    **{f"turned-{number}": partial(_turned, number) for number in range(2, 9)},
}
