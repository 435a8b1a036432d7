"""Using the page as a person does, and reading what it shows from the screen."""

import tomllib
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import openpyxl
from PIL import Image
from playwright.sync_api import expect
from scipy import ndimage

from tests.ink import ID, raster, texts

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Chromium would draw its own address bar, as a web page, for every profile.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,RenderDocument,BackForwardCache,"
    "PaintHolding,Translate,OptimizationHints,MediaRouter,AutofillServerCommunication",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
]
_PAINTED = """(img, [height, width]) => {
    const canvas = Object.assign(document.createElement("canvas"), {width, height});
    const pen = canvas.getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, height);
    pen.drawImage(img, 0, 0, width, height);
    return canvas.toDataURL().split(",")[1];
}"""
_PASTE = """(control, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    control.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


def settled(page):
    """Waits for the redraw. Returns what the bar then says."""
    expect(page.locator(".stage[data-state]:not([data-state=busy])")).to_have_count(1)
    return page.get_by_role("status").last.inner_text()


def shown_id(page):
    return ID.search(settled(page))[1]


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true").first


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).first.check()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, title):
    page.locator("summary", has_text=title).locator("visible=true").last.click()


def upload(page, label, name, content):
    """From a real file, which is returned. Waits until the page has taken it."""
    (path := Path(name)).write_bytes(content)
    page.get_by_label(label).locator("visible=true").first.set_input_files(path)
    expect(page.locator(".chip", has_text=name)).to_be_visible()
    return path


def pick(page, label, picture):
    """From the dialog of pictures. One that it does not show at first is typed there."""
    field(page, label).click()
    dialog = page.get_by_role("dialog")
    shown = dialog.get_by_role("button", name=picture, exact=True)
    if shown.count():
        shown.click()
    else:
        dialog.get_by_role("textbox").fill(picture)
        press(dialog, "Use")


def paste(control, text):
    control.evaluate(_PASTE, text)


def workbook(**sheets):
    """An Excel file, from each sheet's rows."""
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def query_of(page):
    settled(page)
    return {name: value for name, (value,) in parse_qs(urlsplit(page.url).query).items()}


def plan_of(page):
    return tomllib.loads(downloaded(page, "Save the plan").decode())


def pinned(section):
    return [pin["id"] if isinstance(pin, dict) else pin for pin in section["ids"]]


def shown_ids(page):
    return pinned(plan_of(page)["section"][0])


def children(page):
    settled(page)
    names = page.locator(".children li:not(.removed) input")
    return names.evaluate_all("all => all.map(input => input.value)")


def downloaded(page, button="Download PDF"):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_bytes()


def speak(page, language):
    with page.expect_navigation():
        page.locator("header select").select_option(language)
    settled(page)


def alert(page):
    return page.get_by_role("alert")


def notes(page):
    return page.locator(".notes")


def preview(page):
    settled(page)
    return page.locator(".paper img")


def thumbnail(page, name):
    settled(page)
    leaf = page.locator(".thumbnails li", has=page.get_by_alt_text(name, exact=True))
    leaf.scroll_into_view_if_needed()
    expect(leaf).to_have_attribute("data-state", "ready")
    return leaf.locator("img")


def is_printed(img, pdf, page=0):
    """Whether a picture on the screen is that page of a PDF, but for how edges are softened."""
    printed = raster(pdf, page, dpi=60)
    painted = Image.open(BytesIO(b64decode(img.evaluate(_PAINTED, printed.shape[:2]))))
    difference = np.array(painted.convert("RGB"), float) - printed
    return np.abs(ndimage.gaussian_filter(difference, (3, 3, 0))).max() < 40  # a wall is over 100


def ids_in(pdf):
    """Each once, in the order of the pages."""
    return list(dict.fromkeys(ID.findall(" ".join(texts(pdf)))))
