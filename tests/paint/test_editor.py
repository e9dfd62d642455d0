"""The editor's actions give the pixels that ``complete`` gives for the same marks."""

import numpy as np
import pytest

from quaternion_mrf import complete
from quaternion_mrf.errors import InputError
from quaternion_mrf.paint.editor import CancelledError
from quaternion_mrf.paint.fills import with_fills
from tests.paint.scene import FIRST, SECOND, inside, is_red, lasso, mark, photo_with_objects
from tests.samples import load

ORIGINAL = photo_with_objects()


def shown(editor):
    return with_fills(ORIGINAL, editor.step.fills, editor.bounds)


def remove(editor, rect):
    editor.draw(lasso(rect))
    editor.fill()


def test_corrected_marks_are_filled_again_from_the_original(editor):
    remove(editor, FIRST)
    assert np.array_equal(shown(editor), complete(ORIGINAL, inside(FIRST)))
    remove(editor, (30, 30, 50, 36))
    assert np.array_equal(shown(editor), complete(ORIGINAL, inside(FIRST, (30, 30, 50, 36))))


@pytest.mark.parametrize(("is_kept", "second"), [(True, (30, 30, 50, 50)), (False, SECOND)])
def test_the_next_removal_starts_from_the_result(editor, is_kept, second):
    """A mark away from the fill keeps it without being asked."""
    remove(editor, FIRST)
    if is_kept:
        editor.keep()
    remove(editor, second)
    assert np.array_equal(shown(editor), complete(complete(ORIGINAL, inside(FIRST)), inside(second)))


def test_guides_and_do_not_copy_reach_the_fill(editor):
    editor.draw(mark("avoid", [[60, -99], [60, 199]], 30))
    editor.draw(mark("guide", [[10.5, 30.5], [32.5, 32.5]]))
    editor.draw(mark("guide", [[32.5, 32.5], [44.5, 30.5]]))
    remove(editor, FIRST)
    steering = {"source": ~inside((45, 0, 75, 80)), "lines": [[(10, 30), (32, 32), (44, 30)]]}
    assert np.array_equal(shown(editor), complete(ORIGINAL, inside(FIRST), **steering))
    assert not np.array_equal(shown(editor), complete(ORIGINAL, inside(FIRST)))


def test_the_eraser_removes_only_the_guide_that_it_crosses(editor):
    for y in 10, 50:
        editor.draw(mark("guide", [[0, y], [100, y + 20]]))
    editor.draw(mark("eraser", [[50, 15], [50, 25]], 4))
    assert editor.describe()["guides"] == [[[0, 50], [100, 70]]]


def test_undo_and_redo_pass_through_every_mark_and_fill(editor):
    seen = [editor.step]
    for action in lambda: editor.draw(lasso(FIRST)), editor.fill, editor.discard:
        action()
        seen.append(editor.step)
    assert (editor.step.marks, editor.step.fills) == ((), ())
    for move, steps in (editor.undo, [*seen[-2::-1], seen[0]]), (editor.redo, [*seen[1:], seen[-1]]):
        for step in steps:
            move()
            assert editor.step is step
    editor.undo()
    editor.keep()
    assert not editor.describe()["canRedo"]


def test_attempts_use_new_seeds_and_the_picked_one_becomes_the_fill(editor):
    remove(editor, FIRST)
    for _ in range(3):
        editor.attempt()
    assert [fill.seed for fill in editor.attempts] == [0, 1, 2, 3]
    editor.attempt()
    assert [fill.seed for fill in editor.attempts] == [0, 4]
    editor.pick(editor.attempts[1].id)
    assert np.array_equal(shown(editor), complete(ORIGINAL, inside(FIRST), seed=4))


def test_a_cancelled_fill_changes_nothing(editor, monkeypatch):
    editor.draw(lasso(FIRST))
    before = editor.describe()
    with monkeypatch.context() as patched, pytest.raises(CancelledError):
        patched.setattr(editor.cancelled, "is_set", lambda: True)
        editor.fill()
    assert editor.describe() == before


@pytest.mark.parametrize(
    ("marks", "action", "cause"),
    [
        ([], "fill", "nothing is marked"),
        ([lasso(FIRST), mark("eraser", [[30, 30]], 99)], "fill", "nothing is marked"),
        ([lasso(FIRST), mark("avoid", [[30, 30]], 999)], "fill", "nothing to copy"),
        ([lasso(FIRST)], "attempt", "no fill"),
        ([lasso(FIRST)], "save", "nothing has been removed"),
        ([], "save_mask", "empty"),
    ],
)
def test_an_impossible_action_is_refused_and_changes_nothing(editor, marks, action, cause):
    for drawn in marks:
        editor.draw(drawn)
    before = editor.describe()
    with pytest.raises(InputError, match=cause):
        getattr(editor, action)()
    assert editor.describe() == before


def test_saving_writes_what_is_shown_and_a_mask_of_every_removal(editor, photo):
    remove(editor, FIRST)
    remove(editor, SECOND)
    assert editor.is_unsaved
    assert str(photo.with_name("photo.filled.png")) in editor.save()
    assert not editor.is_unsaved
    saved = load(photo.with_name("photo.filled.png"))
    assert np.array_equal(saved, shown(editor))
    assert not is_red(saved).any()
    editor.save_mask()
    assert np.array_equal(load(photo.with_name("photo.mask.png")) > 0, inside(FIRST, SECOND))
