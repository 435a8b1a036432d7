"""The options of a poster, as those of the one large page that its sheets make up."""

from mazeprint.errors import InputError
from mazeprint.jobs.designs import page_setup
from mazeprint.layout.page.poster import Tiling
from mazeprint.options import values
from mazeprint.options.printing import PrintOptions

_MARGIN = "8mm"  # the outer sheets have borders of their own


def tiling_of(options: PrintOptions) -> Tiling | None:
    if not options.poster:
        return None
    sheet = page_setup(options.model_copy(update={"margin": None})).paper
    tiling = Tiling(sheet, *values.poster(options.poster))
    if min(tiling.trimmed.width, tiling.trimmed.height) < values.MIN_PAPER:
        raise InputError("poster_sheets_too_small", "paper", paper=options.paper)
    if max(tiling.whole) > values.MAX_PAPER:
        raise InputError("poster_too_large", "poster", limit=values.MAX_PAPER)
    return tiling


def as_one_page(options: PrintOptions) -> PrintOptions:
    if not (tiling := tiling_of(options)):
        return options
    whole = {"paper": "{:.3f}x{:.3f}mm".format(*tiling.whole), "landscape": None, "poster": None}
    return options.model_copy(update=whole | {"margin": options.margin or _MARGIN})
