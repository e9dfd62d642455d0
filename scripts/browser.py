"""Use the page of ``qmrf paint`` in a real browser. The tests, its benchmark and its picture share this."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)

_NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@contextmanager
def chromium() -> Iterator[Browser]:
    """The installed Chromium, headless: the one that ``CHROMIUM`` names, or else the one on the path."""
    if not CHROMIUM:
        raise SystemExit("Chromium was not found: install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_NO_BACKGROUND_NETWORKING)


@contextmanager
def painting(*arguments: object, cwd: Path | None = None) -> Iterator[tuple[str, "subprocess.Popen[str]"]]:
    """Run ``qmrf paint``, and give the page's address and the process."""
    command = [sys.executable, "-m", "quaternion_mrf", "paint", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=cwd) as process:
        try:
            assert process.stdout
            yield re.findall(r"http://\S+", process.stdout.readline())[0], process
        finally:
            process.terminate()


class Painter:
    """A user of the page, who aims at the picture's own coordinates."""

    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        page.goto(url)
        self.wait()

    def wait(self) -> None:
        """Wait until every action is answered and its result is drawn."""
        self.page.wait_for_selector("#stage[aria-busy=false]", timeout=120_000)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def click(self, name: str) -> None:
        """Click the button with this label."""
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait()

    def view(self) -> tuple[float, float, float]:
        """The x and y of the picture's top-left corner in the window, and the zoom."""
        left, top, zoom = self.page.evaluate(
            """() => {
                const stage = document.querySelector("#stage"), { left, top } = stage.getBoundingClientRect();
                const [x, y, zoom] = stage.dataset.view.split(" ").map(Number);
                return [left + x, top + y, zoom];
            }"""
        )
        return left, top, zoom

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the picture is in the window."""
        left, top, zoom = self.view()
        return left + x * zoom, top + y * zoom

    def drag(self, points: Iterable[Sequence[float]]) -> None:
        """Draw through the points with the mouse."""
        first, *others = (self.on_screen(*point) for point in points)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in others:
            self.page.mouse.move(*point)
        self.page.mouse.up()
        self.wait()
