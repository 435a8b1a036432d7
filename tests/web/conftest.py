import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import lacking
from tests.web.browsing import QUIET, settled

# The page's seeds, which are the same in every run and others after a reload.
_SAME_LUCK = """{
    let luck = (window.name += "x").length;
    Math.random = () => (luck = (luck * 48271) % 2147483647) / 2147483647;
}"""


@contextmanager
def serving(*options, program="mazeprint", logs="", hides=None, **how):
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
        assert not hides or hides not in log


@pytest.fixture(scope="session")
def client():
    with serving("--workers", "2") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    """For one module, since its driver's event loop would be in the way of other tests."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or lacking("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, client):
    """Opens an address in a fresh profile, or in a tab `beside` another page.

    No script may fail, or ask another host.
    """
    origin, pages, problems = str(client.base_url).rstrip("/"), [], []

    def opened(address="", beside=None, **how):
        profile = beside.context if beside else browser.new_context(**{"locale": "en-GB"} | how)
        pages.append(page := profile.new_page())
        page.add_init_script(_SAME_LUCK)
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and problems.append(line.text)
        )
        page.on("request", lambda asked: origin in asked.url or problems.append(asked.url))
        page.goto(address if address.startswith("http") else f"{origin}/{address}")
        settled(page)
        return page

    yield opened
    for page in pages:
        page.context.close()
    assert not problems
