"""What the operator of the web service can set."""

from mazeprint.options.fields import option
from mazeprint.options.workers import Workers


class Limits(Workers):
    max_queue: int = option(64, "NUMBER", "Requests that may wait for a worker. Default: 64.", ge=0)
    timeout: float = option(
        120, "SECONDS", "The time that one request may take. Default: 120.", gt=0, le=86_400
    )
    max_cells: int = option(250_000, "NUMBER", "Cells in one maze. Default: 250000.", ge=1)
    max_book_mazes: int = option(500, "NUMBER", "Mazes in one book. Default: 500.", ge=1)
    max_book_cells: int = option(2_000_000, "NUMBER", "Cells in one book. Default: 2000000.", ge=1)
    max_pixels: int = option(
        50_000_000, "NUMBER", "Pixels of a picture, in or out. Default: 50000000.", ge=1
    )
    max_memory: int = option(1000, "MB", "The memory of a worker. Default: 1000.", ge=300)
    max_body: int = option(20_000_000, "BYTES", "The size of a request. Default: 20000000.", ge=1)
