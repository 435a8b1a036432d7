"""Small image-processing operations. A component is a set of 8-connected pixels."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints

EIGHT_CONNECTED = np.ones((3, 3), bool)
STRIDE = 0.5  # pixels between the samples of a line
_ALL_LIGHT = 160  # of 255; a drawing with nothing darker was made for a dark page
_LUMINANCE = (0.3, 0.59, 0.11)
_ONE_SHADE = 0.6  # of the paper; grain leaves no shade with as much
_RIDGE_SLACK = 0.3  # pixels; a slanting corridor's middle falls between them


def flatten_alpha(picture: Image.Image) -> Image.Image:
    """The picture on a white background, or on a black one if all that it shows is light."""
    if picture.mode != "RGBA":
        return picture
    alpha = picture.getchannel("A")
    darkest = next((light for light, n in enumerate(picture.convert("L").histogram(alpha)) if n), 0)
    ground = Image.new("RGB", picture.size, "black" if darkest > _ALL_LIGHT else "white")
    ground.paste(picture, mask=alpha)
    return ground


def luminance(channels: Sequence[Ints] | Floats) -> Floats:
    weights = np.array(_LUMINANCE if len(channels) == 3 else (1,), np.float32)
    return np.asarray(sum(map(np.multiply, weights, channels)))


def otsu_threshold(light: Ints) -> int:
    """The grey level that best splits the pixels into dark and light, by Otsu's method."""
    counts = np.array(Image.fromarray(light).histogram(), float)
    below, moment = counts.cumsum(), (counts * np.arange(256)).cumsum()
    above = below[-1] - below
    imbalance = moment[-1] * below / max(1, below[-1]) - moment
    spread = imbalance**2 / np.maximum(below * above, 1)  # the variance between the two tones
    best = np.flatnonzero(np.isclose(spread, spread.max(), 1e-9))
    return int(best[len(best) // 2])


def is_synthetic(picture: Image.Image) -> bool:
    """Whether the background is one exact shade, as it is if a program drew the picture."""
    light = np.asarray(picture.convert("L"))
    paper = np.bincount(light[light > otsu_threshold(light)], minlength=1)
    return bool(paper.max() > _ONE_SHADE * paper.sum())


def dilate(pixels: Flags, by: int) -> Flags:
    """Dilate by a square of this radius. Doubled shifts are ten times as fast as a filter."""
    more, done = pixels.copy(), 0
    while (shift := min(done + 1, by - done)) > 0:
        more[shift:] |= more[:-shift]
        more[:-shift] |= more[shift:]
        more[:, shift:] |= more[:, :-shift]
        more[:, :-shift] |= more[:, shift:]
        done += shift
    return more


def erode(pixels: Flags, by: int) -> Flags:
    return ~dilate(~pixels, by)


def blurred(pixels: Floats, reach: float) -> Floats:
    return np.asarray(ndimage.gaussian_filter(pixels, reach))


def scaled(pixels: Floats | Flags, size: Iterable[float]) -> Floats:
    """The pixels at about this many rows and columns."""
    rows, cols = map(round, size)
    picture = Image.fromarray(pixels.astype(np.float32))
    return np.asarray(picture.resize((cols, rows), Image.Resampling.BILINEAR))


def max_pool(ink: Flags, step: int) -> Flags:
    """Shrink by `step`. A block is set if any of its pixels is, so that no wall breaks."""
    padded = np.pad(ink, [(0, -side % step) for side in ink.shape])
    rows = np.asarray(padded.reshape(-1, step, padded.shape[1]).any(axis=1))
    return np.asarray(rows.reshape(len(rows), -1, step).any(axis=2))


def distance_to(pixels: Flags) -> Floats:
    """Each pixel's Euclidean distance to the nearest of these pixels."""
    if not pixels.any():
        return np.full(pixels.shape, sum(pixels.shape), np.float32)
    return np.asarray(ndimage.distance_transform_edt(~pixels), np.float32)


def apart_from(point: Iterable[float], shape: tuple[int, ...]) -> Floats:
    """Each pixel's distance from the point."""
    (row, col), (rows, cols) = point, np.ogrid[: shape[0], : shape[1]]
    return np.asarray(np.hypot(rows - row, cols - col))


def spread(values: np.ndarray, known: Flags) -> np.ndarray:
    """For each pixel, the value at the nearest known one."""
    nearest = ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True)
    return np.asarray(values[tuple(nearest)])


def ridge(distance: Floats) -> Flags:
    """The local maxima of a distance map, which are the pixels midway between two walls."""
    top = (distance >= ndimage.maximum_filter(distance, 3) - _RIDGE_SLACK) & (distance > 1)
    top[[0, -1], :] = top[:, [0, -1]] = False
    return np.asarray(top)


def perimeter(pixels: Flags) -> int:
    down, across = pixels[1:] != pixels[:-1], pixels[:, 1:] != pixels[:, :-1]
    return int(np.count_nonzero(down) + np.count_nonzero(across))


def stroke(pixels: Flags) -> float:
    """The mean width of their lines."""
    return max(1, 2 * np.count_nonzero(pixels) / max(perimeter(pixels), 1))


def border_pixels(pixels: np.ndarray) -> np.ndarray:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def count_components(pixels: Flags) -> int:
    return int(ndimage.label(pixels, EIGHT_CONNECTED)[1])


def touching(pixels: Flags, other: Flags, gap: int = 0) -> Flags:
    """The components of `pixels` that come within `gap` of `other`."""
    labels, count = ndimage.label(pixels, EIGHT_CONNECTED)
    is_met = np.bincount(labels[dilate(other, gap) & pixels], minlength=count + 1) > 0
    return np.asarray(is_met[labels])


def labels_and_extents(pixels: Flags) -> tuple[Ints, Ints]:
    """The components' labels, and for each label the longer side of its box."""
    labels, _ = ndimage.label(pixels, EIGHT_CONNECTED)
    boxes = bounding_boxes(labels)
    return labels, (boxes[:, 2:] - boxes[:, :2]).max(axis=1)


def longer_components(pixels: Flags, length: float) -> Flags:
    labels, extents = labels_and_extents(pixels)
    return np.asarray((extents > length)[labels])


def bounding_boxes(labels: Ints) -> Ints:
    """Top, left, bottom and right for each label. Row 0, the background's, is empty."""
    boxes = [(r.start, c.start, r.stop, c.stop) for r, c in ndimage.find_objects(labels)]
    return np.array([(0, 0, 0, 0), *boxes])


def pixels_of_each(pixels: Flags, least: float = 1, most: float = np.inf) -> Iterator[Ints]:
    """The rows and columns of each component that has between so many pixels."""
    labels, _ = ndimage.label(pixels, EIGHT_CONNECTED)
    boxes, areas = ndimage.find_objects(labels), np.bincount(labels[pixels])[1:]
    for index in np.flatnonzero((areas >= least) & (areas <= most)).tolist():
        yield np.argwhere(labels[boxes[index]] == index + 1) + [span.start for span in boxes[index]]


def convex_hull(pixels: Flags, corner: tuple[int, int] = (0, 0)) -> shapely.Polygon:
    rows = np.flatnonzero(pixels.any(axis=1))
    firsts, lasts = pixels.argmax(axis=1), pixels.shape[1] - 1 - pixels[:, ::-1].argmax(axis=1)
    points = np.r_[np.c_[rows, firsts[rows]], np.c_[rows, lasts[rows]]] + corner
    return shapely.multipoints(points).convex_hull


def filled(outline: shapely.Polygon, shape: tuple[int, ...]) -> Flags:
    mask, corners = Image.new("1", (shape[1], shape[0])), shapely.get_coordinates(outline)
    ImageDraw.Draw(mask).polygon(corners[:, ::-1].ravel().tolist(), 1)
    return np.asarray(mask) > 0


def roundness(points: Ints) -> float:
    """The points' minor axis over their major axis: 0 for a line, and 1 for a disc."""
    within_a_pixel = 1 / 12  # the variance of a unit square
    across, along = np.linalg.eigvalsh(np.cov(points.T, bias=True)) + within_a_pixel
    return float(np.sqrt(across / along))


def nearest_pixels(points: Floats | Ints, shape: tuple[int, ...]) -> Ints:
    return np.asarray(np.rint(points).astype(int).clip(0, np.array(shape) - 1))


def sample_points(points: Floats | Ints, pixels: np.ndarray) -> np.ndarray:
    """The value of `pixels` at each point."""
    rows, cols = nearest_pixels(points, pixels.shape[:2]).T
    return np.asarray(pixels[rows, cols])


def sample_line(line: Floats, pixels: Flags) -> Flags:
    """The value of `pixels` at every `STRIDE` along a line."""
    return sample_points(resample(line), pixels)


def resample(line: Floats) -> Floats:
    """Points at even steps along the line."""
    along = np.r_[0, np.hypot(*np.diff(line, axis=0).T).cumsum()]
    steps = np.arange(0, along[-1] + STRIDE, STRIDE)
    return np.column_stack([np.interp(steps, along, axis) for axis in line.T])
