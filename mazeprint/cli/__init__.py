"""The command line. Exit status: 0 done, 2 the request is wrong, 1 it could not be done."""

import atexit
import gc
import os
import signal
import sys

from mazeprint.cli.commands import app
from mazeprint.cli.terminal import complain
from mazeprint.errors import InputError, MazeprintError


def main() -> None:
    gc.set_threshold(200_000)  # we make many objects and few cycles
    atexit.register(gc.freeze)  # or Python would search them all on its way out
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only spin
    _exit_on_signals()
    for stream in (sys.stdout, sys.stderr):  # a Windows pipe cannot carry every file name
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(_arguments(), prog_name="mazeprint", windows_expand_args=False)
    except MazeprintError as error:
        complain(error)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except (OSError, MemoryError) as error:
        told = MazeprintError("system_error", reason=str(error))
        complain(told if str(error) else MazeprintError("not_enough_memory"))
        sys.exit(1)


def _exit_on_signals() -> None:
    """Exit by an exception, so that unfinished files are cleared away. `nohup` is respected."""
    for number in signal.Signals:
        stops = number.name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
        if stops and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda number, _frame: sys.exit(128 + number))


def _arguments() -> list[str]:
    """Windows' shells leave ~/ to the program. A $, % or * is text, as it may be in a title."""
    homes = ("~/", "~\\") if os.name == "nt" else ()
    return [os.path.expanduser(word) if word.startswith(homes) else word for word in sys.argv[1:]]
