"""The service under load on loopback, and then under requests made up from its own description.

Run from the checkout, on Linux: python -m benchmarks.service
The second part needs `pip install schemathesis`.
"""

import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

CLIENTS, ROUNDS, REQUESTS_A_ROUND = 16, 5, 400


def megabytes(pid: int) -> float:
    """Resident, of the server and its workers."""
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    kilobytes = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes[1]) / 1000 + sum(map(megabytes, children))


def fetch(port: int, times: int) -> Counter[int]:
    connection, statuses = HTTPConnection("127.0.0.1", port, timeout=60), Counter()
    for _ in range(times):
        connection.request("GET", "/api/maze.pdf?level=5")
        reply = connection.getresponse()
        statuses[reply.status if reply.read().startswith(b"%PDF") else 0] += 1
    return statuses


def load(port: int, pid: int) -> None:
    print("| Requests | A second | Errors | Memory, MB |\n|---|---|---|---|")
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(fetch, [port] * CLIENTS, [1] * CLIENTS))  # until the workers are up
        for done in range(REQUESTS_A_ROUND, ROUNDS * REQUESTS_A_ROUND + 1, REQUESTS_A_ROUND):
            start = time.perf_counter()
            shares = clients.map(fetch, [port] * CLIENTS, [REQUESTS_A_ROUND // CLIENTS] * CLIENTS)
            errors = REQUESTS_A_ROUND - sum(shares, Counter())[200]
            rate = REQUESTS_A_ROUND / (time.perf_counter() - start)
            print(f"| {done} | {rate:.0f} | {errors} | {megabytes(pid):.0f} |", flush=True)


def fuzz(port: int) -> int:
    kinds = ("status_code", "content_type", "response_schema")
    checks = ",".join(["not_a_server_error", *(f"{kind}_conformance" for kind in kinds)])
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"http://127.0.0.1:{port}/openapi.json",
    ]
    options = [
        "--checks",
        checks,
        "--max-examples",
        "100",
        "--seed",
        "1",
        "--request-timeout",
        "120",
    ]
    with TemporaryDirectory() as folder:
        return subprocess.run(command + options, cwd=folder).returncode


def main() -> None:
    command = [sys.executable, "-m", "mazeprint", "serve", "--port", "0", "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stderr.readline())[1])
            ThreadPoolExecutor(1).submit(sys.stderr.writelines, server.stderr)
            load(port, server.pid)
            sys.exit(fuzz(port))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
