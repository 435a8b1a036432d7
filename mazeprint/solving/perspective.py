"""Undoes a camera's tilt, from a rectangle in the picture. Points are rows and columns."""

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from mazeprint.frozen.arrays import Floats
from mazeprint.solving.pictured.imaging import border_pixels, convex_hull

_SAME_OUTLINE = 0.04  # the share of their area by which two outlines that match may differ
_UPRIGHT = 0.87  # the cosine of 30 degrees; a maze that is turned further is a diamond
_FORESHORTENED = 2.2  # opposite sides that differ more are those of a triangle
_FOCAL_LENGTH = 1.1  # of a phone's camera, over its picture's longer side
_COARSE_SIDE, _EDGE = 300, 1.22  # the paper's edge changes the light more sharply than a shadow's


def straightening(maze: shapely.Polygon, photograph: Image.Image) -> Floats:
    """A matrix that squares up the maze's outline, or else the sheet's, or else does nothing."""
    for outline in (maze, _sheet(maze, photograph)):
        if (corners := _four_corners(outline)) is not None:
            return _squared(corners, photograph.size[::-1])
    return np.eye(3)


def projected(points: Floats, matrix: Floats) -> Floats:
    moved = np.c_[points, np.ones(len(points))] @ matrix.T
    return np.asarray(moved[:, :2] / moved[:, 2:])


def _sheet(maze: shapely.Polygon, photograph: Image.Image) -> shapely.Polygon:
    """The outline of the paper, if the light steps all round it. Otherwise the maze's."""
    step = max(1, max(photograph.size) // _COARSE_SIDE)
    light = np.asarray(photograph.reduce(step)) + 1.0
    is_even = ndimage.morphological_gradient(np.log(light), (3, 3)) < np.log(_EDGE)
    labels, _ = ndimage.label(is_even)
    labels[np.isin(labels, border_pixels(labels))] = 0  # the table
    sheet = labels == np.bincount(labels.ravel(), (light * (labels > 0)).ravel()).argmax()
    outline = shapely.transform(convex_hull(sheet), lambda points: points * step)
    return outline if outline.contains(maze) else maze


def _four_corners(outline: shapely.Polygon) -> Floats | None:
    """Clockwise from the top left, if the outline has four sides and stands about upright."""
    points = shapely.get_coordinates(outline)
    corners = points[(points @ [(-1, -1, 1, 1), (-1, 1, 1, -1)]).argmax(axis=0)]
    across = corners[1] - corners[0] + corners[2] - corners[3]
    is_four_sided = shapely.Polygon(corners).area > (1 - _SAME_OUTLINE) * outline.area
    sides = np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)
    is_in_view = (sides < _FORESHORTENED * np.roll(sides, 2)).all()
    is_upright = across[1] > _UPRIGHT * np.hypot(*across)
    return corners if is_four_sided and is_in_view and is_upright else None


def _squared(corners: Floats, shape: tuple[int, ...]) -> Floats:
    """The matrix that takes a rectangle's corners in the picture to its true proportions."""
    rays = np.c_[corners, np.ones(4)]
    # The depths at which the rays through the corners make a parallelogram.
    depths = np.linalg.solve(np.column_stack([rays[1], -rays[2], rays[3]]), rays[0])
    to_picture = np.column_stack([depths[2] * rays[3] - rays[0], depths[0] * rays[1] - rays[0]])
    centred = to_picture[:2] - np.outer(np.divide(shape, 2), to_picture[2])
    sides = np.linalg.norm([*centred, _FOCAL_LENGTH * max(shape) * to_picture[2]], axis=0)
    sides *= np.sqrt(shapely.Polygon(corners).area / sides.prod())
    return np.linalg.inv(np.column_stack([to_picture / sides, rays[0]]))
