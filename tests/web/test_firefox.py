"""Each view's main job in Debian's Firefox, which only Mozilla's own driver can work."""

import shutil
import socket
import time
from pathlib import Path

import pytest

import mazeprint
from tests.conftest import lacking
from tests.ink import ID, texts
from tests.web.browsing import ids_in

pytestmark = pytest.mark.slow

_SHOWN = "*[not(ancestor-or-self::*[@hidden])]"


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("firefox")
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:  # it needs telnetlib, which Python 3.13 lacks
        lacking("a working marionette-driver")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "browser.download.dir": str(tmp_path),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "intl.accept_languages": "en-GB",
        "pdfjs.disabled": True,
        # Fewer processes and no animation, which take most of the time otherwise.
        "fission.autostart": False,
        "dom.ipc.processPrelaunch.enabled": False,
        "browser.newtab.preload": False,
        "ui.prefersReducedMotion": 1,
    }
    driver = Marionette(bin=program, port=port, headless=True, prefs=settings, gecko_log="log.txt")
    try:
        driver.start_session()
        driver.timeout.implicit = 30
        yield driver
    finally:
        driver.cleanup()


def find(firefox, test):
    return firefox.find_element("xpath", f"//{_SHOWN}[{test}]")


def type_into(firefox, label, text):
    control = firefox.find_element(
        "id", find(firefox, f"@for and .='{label}'").get_attribute("for")
    )
    control.clear()
    control.send_keys(text)


def downloaded(firefox):
    """The PDF, and what the bar said of it."""
    find(firefox, "self::button and .='Download PDF'").click()
    said = find(firefox, "@role='status' and contains(., 'Saved as')").text
    file = Path(said.partition("Saved as ")[2])
    for _ in range(300):
        if file.exists() and b"%%EOF" in file.read_bytes():
            break
        time.sleep(0.1)
    return file.read_bytes(), said


@pytest.mark.filterwarnings("ignore:.telnetlib")
def test_a_worksheet_a_book_and_a_key(firefox, client):
    firefox.navigate(f"{client.base_url}?level=2")
    type_into(firefox, "Title", "Foxes")
    pdf, said = downloaded(firefox)
    assert "Foxes" in texts(pdf)[0] and ids_in(pdf)[0] == ID.search(said)[1]
    assert ids_in(pdf)[0] in firefox.get_url()

    find(firefox, "self::a and .='Book'").click()
    type_into(firefox, "Number of mazes", "2")
    pdf, said = downloaded(firefox)
    assert len(set(ids_in(pdf))) == 2 and f"{len(texts(pdf))} pages" in said
    find(firefox, "@alt='Page 2' and @src")

    find(firefox, "self::a and .='Answer key'").click()
    maze = mazeprint.generate(level=2, seed=1)
    type_into(firefox, "The sheet’s ID", maze.id)
    assert downloaded(firefox)[0] == mazeprint.worksheet(maze, key="only").to_bytes()
