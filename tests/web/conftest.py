import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest


@contextmanager
def serving(*options, program="mazeprint", logs="", **how):
    """A real server on a free loopback port, and a client for it."""
    command = [sys.executable, "-m", program, "serve", "--port", "0", *options]
    environment = {name: value for name, value in os.environ.items() if name != "MAZEPRINT_PAPER"}
    environment |= {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONDONTWRITEBYTECODE": "1"}
    how |= {"stderr": subprocess.PIPE, "text": True, "env": environment}
    with subprocess.Popen(command, **how) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                client.server = server
                yield client
        finally:
            server.terminate()
        log = server.stderr.read()
        assert logs in log if logs else "Traceback" not in log


@pytest.fixture(scope="session")
def client():
    with serving("--workers", "2") as client:
        yield client
