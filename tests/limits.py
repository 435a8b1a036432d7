"""Running a command under a cap on its memory, so that a small file cannot ask for much."""

import sys


def memory_cap(megabytes):
    """For `preexec_fn`. Only Linux enforces such a cap, so elsewhere there is none."""
    if sys.platform != "linux":
        return None
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)
