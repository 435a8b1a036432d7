"""Each view's main job in WebKit, Safari's engine, through the WebDriver of Debian's WebKitGTK."""

import os
import shutil
import signal
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import suppress

import httpx
import pytest

import mazeprint
from tests.conftest import lacking
from tests.ink import ID, texts
from tests.web.browsing import ids_in

pytestmark = pytest.mark.slow

_SHOWN = "*[not(ancestor-or-self::*[@hidden])]"
_END, _BACKSPACE = "\ue010", "\ue003"
# Its browser has no folder for downloads, so the file is taken from the link that would save it.
_CATCH_DOWNLOADS = """HTMLAnchorElement.prototype.click = function () {};
    const addressOf = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        if (blob.type === "application/pdf") window.pdf = blob;
        return addressOf(blob);
    };"""
_LAST_PDF = """const reader = new FileReader();
    reader.onload = () => arguments[0](reader.result.split(",")[1]);
    reader.readAsDataURL(window.pdf);"""


class WebKit:
    def __init__(self, driver):
        self._driver = driver
        asked = {"capabilities": {"alwaysMatch": {"timeouts": {"implicit": 30_000}}}}
        self._session = driver.post("/session", json=asked).json()["value"]["sessionId"]

    def send(self, command, **body):
        address = f"/session/{self._session}/{command}"
        reply = self._driver.request("POST" if body else "GET", address, json=body or None)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def find(self, test):
        (element,) = self.send("element", using="xpath", value=f"//{_SHOWN}[{test}]").values()
        return f"element/{element}"

    def click(self, test):
        self.send(f"{self.find(test)}/click", button=0)

    def type_into(self, label, text):
        control = self.find(f"@id=//{_SHOWN}[@for and .='{label}']/@for")
        self.send(f"{control}/value", text=_END + 3 * _BACKSPACE + text)

    def downloaded(self):
        """The PDF, and what the bar said of it."""
        self.click("self::button and .='Download PDF'")
        said = self.send(self.find("@role='status' and contains(., 'Saved as')") + "/text")
        return b64decode(self.send("execute/async", script=_LAST_PDF, args=[])), said


@pytest.fixture
def webkit(tmp_path):
    programs = [shutil.which(name) or lacking(name) for name in ("xvfb-run", "WebKitWebDriver")]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [programs[0], "--auto-servernum", programs[1], f"--port={port}"]
    own = {"HOME": str(tmp_path), "LANG": "C.UTF-8", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    how = {"env": os.environ | own, "start_new_session": True, "stderr": subprocess.DEVNULL}
    address = f"http://127.0.0.1:{port}"
    with (
        subprocess.Popen(command, **how) as process,
        httpx.Client(base_url=address, timeout=60, trust_env=False) as driver,
    ):
        try:
            for _ in range(300):
                with suppress(httpx.ConnectError):
                    driver.get("/status")
                    break
                time.sleep(0.1)
            yield WebKit(driver)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def test_a_worksheet_a_book_and_a_key(webkit, client):
    webkit.send("url", url=str(client.base_url))
    webkit.send("execute/sync", script=_CATCH_DOWNLOADS, args=[])
    webkit.click("self::input and @value='farm'")
    webkit.click(f"@id=//{_SHOWN}[@for and .='Hero']/@for")
    webkit.click("@aria-label='🐷'")
    pdf, said = webkit.downloaded()
    assert "Hungry pig" in texts(pdf)[0] and ids_in(pdf)[0] == ID.search(said)[1]
    assert ids_in(pdf)[0] in webkit.send("url")

    webkit.click("self::a and .='Book'")
    webkit.type_into("Number of mazes", "2")
    pdf, said = webkit.downloaded()
    assert len(set(ids_in(pdf))) == 2 and f"{len(texts(pdf))} pages" in said
    webkit.find("@alt='Page 2' and @src")

    webkit.click("self::a and .='Answer key'")
    maze = mazeprint.generate(level=2, seed=1)
    webkit.type_into("The sheet’s ID", maze.id)
    pdf, _ = webkit.downloaded()
    assert ids_in(pdf) == [maze.id] and "Answer key" in texts(pdf)[0]
