"""The command line. Exit status: 0 done, 2 the request is wrong, 1 it could not be done."""

import gc
import signal
import sys

from mazeprint.cli.commands import app
from mazeprint.cli.terminal import complain
from mazeprint.errors import InputError, MazeprintError


def main() -> None:
    gc.freeze()  # what was imported stays, so the collector need never look at it
    gc.set_threshold(50_000)  # we make many objects and few cycles
    # As an exception, so that unfinished files are cleared away.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):  # a Windows pipe cannot carry every file name
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="mazeprint")
    except MazeprintError as error:
        complain(error)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except (OSError, MemoryError) as error:
        complain(MazeprintError(str(error) or "there is not enough memory; use a smaller size"))
        sys.exit(1)
