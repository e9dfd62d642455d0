"""Parameters of earlier releases are dropped with a note, wherever they are given."""

import numpy as np
import pytest

from quaternion_mrf import InputError, complete
from quaternion_mrf.errors import Note
from quaternion_mrf.parameters import resolve
from quaternion_mrf.parameters.overrides import parse_settings, read_parameters
from tests.samples import BOX, HOLE, load, noise, qmrf, save

# Every parameter that the photo preset had in version 1, with its value there.
RELEASED = {
    "region_length": 32,
    "least_radius": 16,
    "margin": 2,
    "bold_contrast": 55,
    "finest_radius": 64,
    "coarsest_radius": 12,
    "coarsest_area": 9000,
    "gap": 3,
    "texture_weight": 4,
    "known_weight": 10,
    "noise": 1.5,
    "masking": 0.5,
    "distance_cost": 0.15,
    "distance_limit": 25,
    "grain_weight": 12,
    "grain_reach": 0.5,
    "outside_cost": 3000,
    "coarse_work": 12,
    "least_labels": 150,
    "kept": 5,
    "wave": 0.6,
    "rounds": 3,
    "full_size_rounds": 1,
    "proposals": 8,
    "sweeps": 6,
    "seed": 0,
    "sharpness": 3,
    "poisson_iterations": 6,
    "fade": 2,
}
CURRENT = {key: value for key, value in RELEASED.items() if key in resolve("photo", {})}
IMAGE = noise((*HOLE.shape, 3))


@pytest.fixture
def stored(tmp_path):
    path = tmp_path / "p.yaml"
    path.write_text("version: 1\n" + "".join(f"{key}: {value}\n" for key, value in RELEASED.items()))
    return path


def test_the_photo_preset_has_at_most_24_parameters():
    assert len(resolve("photo", {})) <= 24


def test_a_file_with_all_29_released_parameters_opens_with_one_note_that_names_the_retired(stored):
    assert len(RELEASED) == 29
    with pytest.warns(Note) as notes:
        overrides = read_parameters(stored)
    assert overrides == CURRENT and resolve("photo", overrides).items() >= CURRENT.items()
    (note,) = notes
    assert set(str(note.message).replace(",", " ").replace(":", " ").split()) & set(RELEASED) == (
        set(RELEASED) - set(CURRENT)
    )


def test_a_retired_setting_is_dropped_and_the_others_stay():
    with pytest.warns(Note, match="grain_weight"):
        assert parse_settings(["grain_weight=12 seed=3"]) == {"seed": 3}


def test_a_retired_keyword_changes_nothing():
    with pytest.warns(Note, match="grain_weight"):
        assert np.array_equal(complete(IMAGE, HOLE, grain_weight=50), complete(IMAGE, HOLE))


@pytest.mark.filterwarnings("error")
def test_current_parameters_give_no_note_and_a_mistyped_one_is_still_refused():
    assert resolve("photo", CURRENT).items() >= CURRENT.items()
    with pytest.raises(InputError, match="unknown parameter 'grain_wieght'"):
        resolve("photo", {"grain_wieght": 12})


@pytest.mark.parametrize("option", ["--params", "--set"])
def test_the_command_prints_one_note_and_fills_as_without_the_retired(stored, tmp_path, option):
    given = stored if option == "--params" else " ".join(f"{key}={value}" for key, value in RELEASED.items())
    ran = qmrf("complete", save(tmp_path / "in.png", IMAGE), *BOX, "-o", tmp_path / "out.png", option, given)
    assert ran.code == 0 and ran.err.startswith("note: ") and ran.err.count("\n") == 1
    assert "grain_weight" in ran.err
    assert np.array_equal(load(tmp_path / "out.png"), complete(IMAGE, HOLE, **CURRENT))
