"""How to read a maze made elsewhere."""

from typing import Annotated

from pydantic import BeforeValidator

from mazeprint.options.fields import Options, Pages, Position, SheetName, option


class SolveOptions(Options):
    start: Position | None = option(
        None,
        "ROW,COL",
        "Where to start, from 0,0 at the top left. In a picture or PDF, count pixels down and then "
        "across, or click the two ends on the web page (mazeprint serve). Default: found in the "
        "maze.",
    )
    finish: Position | None = option(None, "ROW,COL", "Where to finish, counted the same way.")
    wall: Annotated[str, BeforeValidator(str)] | None = option(
        None, "VALUE", "The value that means wall; for a picture, dark or light.", max_length=40
    )
    page: Pages = option("1", "PAGES", "The page of a PDF, a range such as 2-9, or all.")
    sheet: SheetName | None = option(
        None, "NAME", "A workbook's sheet, by name or number. Default: the first."
    )
    dpi: int = option(300, "DPI", "The resolution at which a PDF is read, at most.", ge=10, le=2400)
