"""How many processes share the work, of a long book or of the service."""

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
