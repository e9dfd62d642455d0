"""The README's picture of the page, before and after a fill: ``python -m scripts.figures.paint``."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from scripts.browser import Painter, chromium, painting
from scripts.figures.saving import IMAGES

_WIDTH, _HEIGHT, _DENSITY = 1000, 660, 1.5

# A brush stroke over the fir of the demo photo.
_STROKE = [
    *((317, 153), (312, 176), (304, 200), (300, 222), (288, 240), (284, 256), (266, 260), (296, 263)),
    *((300, 240), (320, 226), (333, 207), (325, 185), (318, 165), (316, 208)),
]


def main() -> None:
    with TemporaryDirectory() as folder, painting(cwd=Path(folder)) as (url, _), chromium() as browser:
        page = browser.new_page(
            viewport={"width": _WIDTH, "height": _HEIGHT}, device_scale_factor=_DENSITY, color_scheme="dark"
        )
        user = Painter(page, url)
        user.press("]", "]")
        user.drag(_STROKE)
        page.mouse.move(*user.on_screen(*_STROKE[0]))
        marked = Image.open(BytesIO(page.screenshot(animations="disabled")))
        user.click("Fill")
        filled = Image.open(BytesIO(page.screenshot(animations="disabled")))

    gap = 24
    sheet = Image.new("RGB", (2 * marked.width + gap, marked.height), "white")
    corners = Image.new("L", marked.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, marked.width - 1, marked.height - 1), 16, fill=255)
    sheet.paste(marked, (0, 0), corners)
    sheet.paste(filled, (marked.width + gap, 0), corners)
    sheet.thumbnail((2000, 2000), Image.Resampling.LANCZOS)
    sheet.save(IMAGES / "paint.jpg", quality=85, subsampling=0, optimize=True)
    print("wrote docs/images/paint.jpg")


if __name__ == "__main__":
    main()
