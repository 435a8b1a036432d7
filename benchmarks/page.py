"""How soon the web page follows a change, in Chromium, with an idle server on loopback.

Run from the checkout: python -m benchmarks.page
"""

import shutil
from statistics import median

from playwright.sync_api import Page, expect, sync_playwright

from mazeprint.options.printing import THEMES
from tests.web.browsing import QUIET, field, press, settled, thumbnail
from tests.web.conftest import serving

TIMES = 9
FIRST_MAZE = ".thumbnails li:nth-child(2)"
# From the first event of a change to the frame in which its result is on the screen.
STOPWATCH = """(shown) => {
    let start;
    for (const kind of ["input", "click"]) {
        addEventListener(kind, ({ timeStamp }) => (start ??= timeStamp), true);
    }
    window.laps = [];
    new MutationObserver(([{ target }]) => {
        if (target.dataset.state !== "ready" || start === undefined) return;
        requestAnimationFrame(() => { laps.push(performance.now() - start); start = undefined });
    }).observe(document.querySelector(shown), { attributeFilter: ["data-state"] });
}"""


def another(page: Page, _turn: int) -> None:
    press(page, "Another maze")


def retitle(page: Page, turn: int) -> None:
    field(page, "Title").fill(f"Title {turn}")


def next_picture(page: Page, turn: int) -> None:
    page.locator(".gallery input").nth(turn + 1).check()


def next_theme(page: Page, turn: int) -> None:
    page.locator(".themes input").nth(turn + 1).check()


def swap(page: Page, _turn: int) -> None:
    press(page, "Swap maze 1")


CHANGES = [
    ("Another maze, level 5", "?level=5", another, TIMES),
    ("Another maze, level 8", "?level=8", another, TIMES),
    ("Another maze, level 10", "?level=10", another, TIMES),
    ("Another scene", "?scene=farm", another, TIMES),
    ("Another heart", "?shape=heart", another, TIMES),
    ("Another lesson", "?lesson=times:7", another, TIMES),
    ("Another maze of the same picture", "?shape_text=🐱", another, TIMES),
    ("A picture not drawn before", "?shape_text=🐱", next_picture, TIMES),
    ("A typed title", "?level=5", retitle, TIMES),
    ("A swap in a book of 20", "#book", swap, TIMES),
    ("A theme for a book of 20", "#book", next_theme, len(THEMES)),
]


def main() -> None:
    expect.set_options(timeout=60_000)
    print("| Change | Milliseconds: median | Most |\n|---|---|---|")
    with serving("--workers", "2") as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for name, address, change, times in CHANGES:
            page = browser.new_page(locale="en-GB")
            page.goto(f"{client.base_url}{address}")
            settled(page)
            page.evaluate(STOPWATCH, FIRST_MAZE if address == "#book" else ".stage")
            for turn in range(times):
                if address == "#book":
                    thumbnail(page, "Page 2")
                page.wait_for_timeout(500)
                change(page, turn)
                while len(laps := page.evaluate("laps")) <= turn:
                    page.wait_for_timeout(100)
            print(f"| {name} | {median(laps):,.0f} | {max(laps):,.0f} |", flush=True)
            page.close()


if __name__ == "__main__":
    main()
