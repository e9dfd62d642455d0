"""The speed and memory of ``qmrf paint``, through a real browser: ``python -m scripts.benchmark.paint``.

The memory is read from /proc, so that table needs Linux.
"""

import math
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from quaternion_mrf import complete
from scripts.benchmark.cases import mosaic
from scripts.benchmark.timing import duration, seconds, times
from scripts.browser import Painter, chromium, painting
from scripts.tables import print_table

_HOLE_SHARE = 0.01

# From the key press to the frame after the one in which the last tile was drawn, by the browser's clock.
_TIME_THE_NEXT_KEY = """() => {
    window.elapsed = new Promise((resolve) => addEventListener("keydown", (key) => {
        const stage = document.querySelector("#stage");
        const check = () => stage.ariaBusy === "false" &&
            requestAnimationFrame(() => resolve((performance.now() - key.timeStamp) / 1000));
        new MutationObserver(check).observe(stage, { attributeFilter: ["aria-busy"] });
    }, { once: true, capture: true }));
}"""


def main() -> None:
    parser = ArgumentParser("python -m scripts.benchmark.paint", description=__doc__)
    parser.add_argument("table", choices=["speed", "memory"])
    parser.add_argument("--photo", type=Path, help="resized as needed (default: the demo photo, tiled)")
    parser.add_argument("--holes", type=int, help="how many (default: 3 for speed, 50 for memory)")
    options = parser.parse_args()
    if options.table == "speed":
        header = ("Hole", "The fill alone", "Key to picture", "Ratio", "Target", "Sent to the page")
        print_table(header, speed(options.photo, options.holes or 3))
    else:
        print_table(("Removals", "Peak memory of the server"), memory(options.photo, options.holes or 50))


def speed(photo: Path | None, holes: int) -> Iterator[list[str]]:
    """Each hole in a 12 MP photo is filled once on the page, and at best of two by ``complete``."""
    with _opened(photo, 4000, 3000) as (user, file, _):
        pixels = np.array(Image.open(file))
        for number, loop in enumerate(_loops(4000, 3000, holes), 1):
            user.drag(loop)
            user.page.evaluate("performance.clearResourceTimings()")
            user.page.evaluate(_TIME_THE_NEXT_KEY)
            user.page.keyboard.press("Enter")
            on_page = user.page.evaluate("window.elapsed")
            sent = user.page.evaluate("performance.getEntriesByType('resource').map((r) => r.transferSize)")

            user.click("Save mask")
            mask = file.with_name("photo.mask.png")
            hole = np.array(Image.open(mask)) > 0
            mask.unlink()
            alone = min(seconds(partial(complete, pixels, hole)) for _ in range(2))
            user.click("Clear")
            name = f"{number}: {hole.mean():.1%}"
            yield [
                name,
                duration(alone),
                duration(on_page),
                times(on_page / alone),
                duration(2 * alone + 0.2),
                f"{sum(sent) / 1e6:.1f} MB",
            ]


def memory(photo: Path | None, removals: int) -> Iterator[list[str]]:
    """Removals one after another from a 24 MP photo, and then a save."""
    with _opened(photo, 6000, 4000) as (user, _, pid):
        for number, loop in enumerate(_loops(6000, 4000, removals), 1):
            user.drag(loop)
            user.press("Enter")
            user.click("Keep")
            if number in (1, 10, removals):
                yield [str(number), _peak_memory(pid)]
        user.click("Save")
        yield [f"{removals}, saved", _peak_memory(pid)]


@contextmanager
def _opened(photo: Path | None, width: int, height: int) -> Iterator[tuple[Painter, Path, int]]:
    """The page with the lasso chosen, in a laptop's window; the photo's file; and the server's process id."""
    image = Image.open(photo).resize((width, height)) if photo else Image.fromarray(mosaic(height, width))
    with TemporaryDirectory() as folder:
        image.convert("RGB").save(file := Path(folder, "photo.jpg"), quality=92)
        with painting(file) as (url, process), chromium() as browser:
            user = Painter(browser.new_page(viewport={"width": 1440, "height": 900}), url)
            user.click("Lasso")
            yield user, file, process.pid


def _loops(width: int, height: int, count: int) -> Iterator[list[list[float]]]:
    """Round lassos at seeded places."""
    radius = math.sqrt(_HOLE_SHARE * width * height / math.pi)
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    circle = 1.013 * radius * np.column_stack([np.cos(angles), np.sin(angles)])  # a 16-gon of the same area
    for centre in np.random.default_rng(0).uniform(radius, (width - radius, height - radius), (count, 2)):
        yield (centre + circle).tolist()


def _peak_memory(pid: int) -> str:
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return f"{int(kibibytes) * 1024 / 1e6:.0f} MB"


if __name__ == "__main__":
    main()
