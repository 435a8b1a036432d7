import json
import os
import re
import shutil
import subprocess
import sys
import warnings
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from mazeprint.options.service import Limits
from tests.conftest import lacking
from tests.web.browsing import QUIET, settled

# The page's seeds, which are the same in every run and others after a reload.
_SAME_LUCK = """{
    let luck = (window.name += "x").length;
    Math.random = () => (luck = (luck * 48271) % 2147483647) / 2147483647;
}"""
# Adds to the tables of menus.json. Playwright's own routing would slow every request.
_OTHER_MENUS = """{
    const json = Response.prototype.json;
    Response.prototype.json = async function () {
        const data = await json.call(this);
        if (this.url.endsWith("/menus.json"))
            for (const [name, more] of Object.entries(MORE))
                more.length ? data[name].push(...more) : Object.assign(data[name], more);
        return data;
    };
}"""


@contextmanager
def serving(*options, program="mazeprint", environment=(), may_fail=False, **how):
    """A real server on a free loopback port, and a client for it, with its `server` and `log`."""
    command = [sys.executable, "-m", program, "serve", "--port", "0", *options]
    env = {name: value for name, value in os.environ.items() if name != "MAZEPRINT_PAPER"}
    env |= {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONDONTWRITEBYTECODE": "1"}
    how |= {"stderr": subprocess.PIPE, "text": True, "env": env | dict(environment)}
    with subprocess.Popen(command, **how) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            log = []
            reader = Thread(target=lambda: [log.append(line) for line in server.stderr])
            reader.start()
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                client.server, client.log = server, log
                yield client
        finally:
            server.terminate()
        reader.join()
        assert may_fail or "Traceback" not in "".join(log)


@pytest.fixture(scope="session")
def client():
    """The server that all tests share. With one worker, each shape is drawn only once."""
    with serving("--workers", "1", program="tests.web.rigged") as client:
        yield client


@pytest.fixture
def app(monkeypatch):
    """A client of the application in this process, which runs each job at once and in place."""
    from mazeprint.web import server as service

    with warnings.catch_warnings(action="ignore"):  # Starlette would rather have httpx2
        from fastapi.testclient import TestClient

    async def run(job, *_):
        return job()

    scheduler = SimpleNamespace(slot=lambda **_: nullcontext(), run=run, close=lambda: None)
    monkeypatch.setattr(service, "Scheduler", lambda *_: scheduler)
    with TestClient(service.create_app(Limits(), lambda: False)) as client:
        yield client


@pytest.fixture(scope="package")
def browser():
    """For this package alone, since its driver's event loop would be in the way of other tests."""
    programs = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    program = next(filter(None, programs), None) or lacking("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def scripts(browser, client):
    """Opens a blank page in a language, from which to import the page's scripts."""
    with ExitStack() as pages:

        def opened(locale="en-GB"):
            page = pages.enter_context(closing(browser.new_page(locale=locale)))
            page.goto(str(client.base_url.join("healthz")))
            return page

        yield opened


@pytest.fixture
def visit(browser, client):
    """Opens an address in a fresh profile, or in a tab `beside` another page.

    No script may fail, or ask another host. Frames are small and few, to spare the CPU.
    """
    origin, pages, problems = str(client.base_url).rstrip("/"), [], []
    usual = {
        "locale": "en-GB",
        "viewport": {"width": 900, "height": 600},
        "device_scale_factor": 0.5,
        "reduced_motion": "reduce",
    }

    def opened(address="", beside=None, menus=None, **how):
        profile = beside.context if beside else browser.new_context(**usual | how)
        if menus:
            profile.add_init_script(_OTHER_MENUS.replace("MORE", json.dumps(menus)))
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
