"""The page in a real browser, judged by the pixels on the screen and in the saved files."""

import base64
import re
from io import BytesIO
from threading import Event

import numpy as np
import pytest
from playwright.sync_api import expect

from quaternion_mrf import complete
from quaternion_mrf.events import Progress
from quaternion_mrf.paint.document import Document
from quaternion_mrf.paint.editor import Editor
from quaternion_mrf.paint.server import Server
from scripts.browser import Painter, painting
from tests.paint.scene import FIRST, SECOND, corners, inside, is_red, photo_with_objects
from tests.samples import load, save

ORIGINAL = photo_with_objects()
expect.set_options(timeout=30_000)


@pytest.fixture
def page(browser):
    """A tab that must raise no script error, and ask nothing of any other server."""
    page = browser.new_page(viewport={"width": 1000, "height": 640}, has_touch=True)
    errors, origins = [], set()
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("request", lambda request: origins.add(request.url.split("/")[2]))
    yield page
    page.close()
    assert errors == []
    assert len(origins) == 1


@pytest.fixture
def user(server, page):
    return Painter(page, server.url)


def on_canvas(user, canvas, x, y):
    """The RGBA that a canvas shows at the centres of these pixels of the picture."""
    address = user.page.evaluate(f"document.querySelector('#{canvas}').toDataURL()")
    pixels = load(BytesIO(base64.b64decode(address.partition(",")[2])))
    stage = user.page.locator("#stage").bounding_box()
    across, down = user.on_screen(np.add(x, 0.5), np.add(y, 0.5))
    return pixels[(down - stage["y"]).astype(int), (across - stage["x"]).astype(int)]


def seen(user):
    return on_canvas(user, "picture", *np.indices(ORIGINAL.shape[:2])[::-1])[..., :3]


def seen_marks(user):
    return on_canvas(user, "marks", *np.indices(ORIGINAL.shape[:2])[::-1])[..., 3] > 0


def remove(user, rect):
    user.press("l")
    user.drag(corners(rect))
    user.press("Enter")


def test_a_user_marks_fills_undoes_and_saves_with_the_real_command(page, photo):
    with painting(photo) as (url, process):
        user = Painter(page, url)
        assert np.array_equal(seen(user), ORIGINAL)
        user.press(*"]]]]]]]")
        user.drag([(28, 28), (36, 28), (36, 36), (28, 36)])
        hole = seen_marks(user)
        user.click("Fill")
        first = complete(ORIGINAL, hole)
        assert not is_red(first[inside(FIRST)]).any()
        assert np.array_equal(seen(user), first)

        remove(user, SECOND)
        assert not is_red(seen(user)).any()
        user.click("Undo")
        assert np.array_equal(seen(user), first)
        assert np.array_equal(seen_marks(user), inside(SECOND))
        user.press("Control+z", "Control+s")
        expect(page.locator("#message")).to_contain_text(str(photo.with_name("photo.filled.png")))
        user.press("Control+Shift+z", "Control+y")
        user.click("Save")
        user.click("Save mask")

        process.terminate()
        expect(page.get_by_text("qmrf paint has stopped")).to_be_visible()

    saved = load(photo.with_name("photo.filled-2.png"))
    assert np.array_equal(load(photo.with_name("photo.filled.png")), first)
    assert np.array_equal(saved, complete(first, inside(SECOND)))
    assert np.array_equal(load(photo.with_name("photo.mask.png")) > 0, hole | inside(SECOND))
    assert np.array_equal(saved[~(hole | inside(SECOND))], ORIGINAL[~(hole | inside(SECOND))])
    assert np.array_equal(load(photo), ORIGINAL)


def test_the_eraser_guides_and_do_not_copy_steer_the_fill(user):
    user.press("l")
    user.drag(corners(FIRST))
    user.press("e")
    user.drag([(24, 24)])
    hole = seen_marks(user)
    assert 0 < (inside(FIRST) & ~hole).sum() < 10
    user.click("Don’t copy")
    user.drag([(45, 10), (45, 60)])
    avoided = seen_marks(user) & ~hole
    user.click("Guide")
    user.drag([(-9, 30.5), (55.5, 35.5)])  # it starts beside the picture
    user.click("Fill")
    expected = complete(ORIGINAL, hole, source=~avoided, lines=[(-0.5, 30, 55, 35)])
    assert np.array_equal(seen(user), expected)


def test_attempts_are_offered_side_by_side_and_one_is_picked(user):
    remove(user, FIRST)
    user.click("Try again")
    expect(user.page.locator(".card:enabled")).to_have_count(4)
    for image in user.page.locator(".card img").all():
        expect(image).not_to_have_js_property("naturalWidth", 0)
    user.click("Attempt 3")
    assert np.array_equal(seen(user), complete(ORIGINAL, inside(FIRST), seed=2))
    user.press("Control+z")
    assert np.array_equal(seen(user), complete(ORIGINAL, inside(FIRST)))


def test_holding_a_key_shows_the_original(user):
    remove(user, FIRST)
    user.page.keyboard.down("o")
    user.wait()
    assert np.array_equal(seen(user), ORIGINAL)
    user.page.keyboard.up("o")
    user.wait()
    assert np.array_equal(seen(user), complete(ORIGINAL, inside(FIRST)))


def test_the_patches_toggle_draws_over_the_hole(user):
    remove(user, FIRST)
    user.click("Patches")
    assert on_canvas(user, "overlay", [32], [32])[0, 3] > 0
    user.press("p")
    assert on_canvas(user, "overlay", [32], [32])[0, 3] == 0


def test_a_reload_loses_nothing(user):
    remove(user, FIRST)
    user.drag(corners(SECOND))
    user.press("ArrowLeft")
    before = seen(user), user.on_screen(0, 0)
    user.page.reload()
    user.wait()
    assert user.on_screen(0, 0) == before[1]
    assert np.array_equal(seen(user), before[0])
    assert np.array_equal(seen_marks(user), inside(SECOND))
    user.press("Control+z", "Control+z")
    assert np.array_equal(seen(user), ORIGINAL)


def test_a_pen_and_a_finger_draw_and_two_fingers_zoom(user, editor):
    devtools = user.page.context.new_cdp_session(user.page)

    def touch(kind, *places):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    for kind, place in ("Pressed", (10, 10)), ("Moved", (30, 10)), ("Released", (30, 10)):
        x, y = user.on_screen(*place)
        pen = {"pointerType": "pen", "button": "left", "buttons": int(kind != "Released"), "clickCount": 1}
        devtools.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", "x": x, "y": y, **pen})
    touch("Start", user.on_screen(10, 60))
    touch("Move", user.on_screen(30, 60))
    touch("End")
    user.wait()
    assert seen_marks(user)[[10, 35, 60], 20].tolist() == [True, False, True]

    zoom = user.view()[2]
    touch("Start", (450, 300), (550, 300))
    touch("Move", (400, 300), (600, 300))
    touch("End")
    user.wait()
    assert user.view()[2] == pytest.approx(2 * zoom)
    assert len(editor.step.marks) == 2


def test_zoom_reaches_one_pixel_of_a_large_photo_and_a_fill_fetches_one_tile(page, tmp_path):
    pixels = np.tile(ORIGINAL, (25, 25, 1))
    editor = Editor(Document(save(tmp_path / "large.bmp", pixels)))
    with Server(editor) as server:
        user = Painter(page, server.url)
        page.mouse.move(*user.on_screen(2345, 1234))
        for _ in range(12):
            page.mouse.wheel(0, -500)
        user.page.locator("#size").fill("0")
        user.wait()
        assert np.array_equal(on_canvas(user, "picture", [2345], [1234])[0, :3], pixels[1234, 2345])
        user.drag([(2345.2, 1234.9)])
        user.press("0")
        with page.expect_request(re.compile("/picture/")):
            tiles = []
            page.on("request", lambda request: tiles.extend(re.findall("/picture/.*", request.url)))
            user.click("Fill")
        assert editor.step.fill.rect == (2345, 1234, 2346, 1235)
        user.press("Control+z", "Control+y")
        assert len(tiles) == 1


def test_a_long_fill_shows_progress_survives_a_reload_and_can_be_cancelled(user, editor, monkeypatch):
    def endless(*arguments, observer, **options):
        while True:
            observer(Progress(2, 5))
            Event().wait(0.01)

    monkeypatch.setattr(editor.document, "complete", endless)
    user.drag([(30, 30)])
    user.page.keyboard.press("Enter")
    expect(user.page.get_by_role("progressbar")).to_have_attribute("value", "0.4")
    user.page.reload()
    expect(user.page.get_by_role("progressbar")).to_have_attribute("value", "0.4")
    user.click("Cancel")
    expect(user.page.get_by_role("progressbar")).to_be_hidden()
    expect(user.page.locator("#fill")).to_be_enabled()
    assert seen_marks(user)[30, 30]


def test_a_failed_save_is_a_sentence_and_the_work_is_kept(page, photo):
    (folder := photo.with_name("out")).mkdir()
    with Server(Editor(Document(photo, folder))) as server:
        user = Painter(page, server.url)
        remove(user, FIRST)
        folder.rmdir()
        user.click("Save")
        expect(page.get_by_role("alert")).to_have_text(re.compile(r"^Cannot write .* no folder .*\.$"))
        folder.mkdir()
        user.click("Save")
    assert np.array_equal(load(folder / "photo.filled.png"), complete(ORIGINAL, inside(FIRST)))


def test_a_file_name_is_shown_as_text(page, photo):
    name = "<img src=x onerror=alert(1)>é&amp;.png"
    with Server(Editor(Document(photo.rename(photo.with_name(name))))) as server:
        user = Painter(page, server.url)
        remove(user, FIRST)
        user.click("Save")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        expect(page.locator("#message")).to_contain_text(name.replace(".png", ".filled.png"))


def test_tab_reaches_every_control_and_each_has_a_name_and_fits_a_narrow_window(user):
    remove(user, FIRST)
    user.drag(corners(SECOND))
    user.page.set_viewport_size({"width": 360, "height": 640})
    controls = user.page.locator(":is(button, input):visible")
    for control in controls.all():
        expect(control).to_have_accessible_name(re.compile(r"\w"))
        expect(control).to_be_in_viewport(ratio=0.99)
    user.page.evaluate("addEventListener('focusin', (event) => event.target.classList.add('reached'))")
    for _ in range(controls.count() + 3):
        user.page.keyboard.press("Tab")
    expect(user.page.locator(":is(button, input):visible:enabled:not(.reached)")).to_have_count(0)
    user.page.get_by_role("button", name="Eraser").press("Enter")
    expect(user.page.get_by_role("button", name="Eraser")).to_have_attribute("aria-pressed", "true")
