"""The service on loopback, under requests made up from its own description.

Run from the checkout, after `pip install schemathesis`: python -m benchmarks.service
Its speed under load is a row of `benchmarks.speed`.
"""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import runs

CLIENTS, REQUESTS_EACH = 16, 20
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


class Server(NamedTuple):
    port: int
    pid: int


@contextmanager
def serving() -> Iterator[Server]:
    command = runs.ours("serve --port 0 --workers 2")
    with runs.start(command, Path.cwd(), subprocess.PIPE) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stderr.readline())[1])
            ThreadPoolExecutor(1).submit(sys.stderr.writelines, server.stderr)
            seconds_a_pdf(port, requests_each=1)  # until the workers are up
            yield Server(port, server.pid)
        finally:
            server.terminate()


def seconds_a_pdf(port: int, requests_each: int = REQUESTS_EACH) -> float:
    """With all the clients asking at once. Any other answer than a PDF ends the run."""

    def fetch(_client: int) -> None:
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        for _ in range(requests_each):
            connection.request("GET", "/api/maze.pdf?level=5")
            reply = connection.getresponse()
            if not reply.read().startswith(b"%PDF"):
                raise SystemExit(f"the service answered {reply.status}")

    with ThreadPoolExecutor(CLIENTS) as clients:
        start = time.perf_counter()
        list(clients.map(fetch, range(CLIENTS)))
        return (time.perf_counter() - start) / (CLIENTS * requests_each)


def main() -> None:
    program = Path(sys.executable).with_name("schemathesis")
    options = f"--checks {','.join(CHECKS)} --max-examples 100 --seed 1 --request-timeout 120"
    with serving() as server, TemporaryDirectory() as folder:
        description = f"http://127.0.0.1:{server.port}/openapi.json"
        done = subprocess.run([program, "run", description, *options.split()], cwd=folder)
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()
