"""A path as the operators of a PDF."""

import numpy as np

from mazeprint.layout.items import Path
from mazeprint.render.numbers import joined, spelled, steps
from mazeprint.render.pdf.cubics import codes_of, in_cubics

_OPERATORS = np.full(128, " ", object)
_OPERATORS[list(b"MLcZ")] = " m\n", " l\n", " c\n", "h\n"


def path_operators(path: Path, decimals: int) -> str:
    path = in_cubics(path)
    verbs = codes_of(path.verbs.replace("C  ", "  c"))  # an operator comes after its points
    x, y = steps(path.points, decimals).T
    first, second = spelled(x, decimals), spelled(y, decimals, before=" ")
    first[verbs == ord("Z")] = second[verbs == ord("Z")] = ""
    return joined(first, second, _OPERATORS[verbs])
