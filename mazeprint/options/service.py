"""How many processes share a job, and the limits that the web service's operator can set."""

import os

from mazeprint.options.fields import Options, option


class Workers(Options):
    workers: int = option(
        min(os.cpu_count() or 1, 8),
        "NUMBER",
        "Processes that share the work. Default: one a core, up to 8.",
        ge=1,
        le=256,
    )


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
