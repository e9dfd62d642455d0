"""The ``paper`` preset from end to end."""

import sys
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quaternion_mrf import (
    InputError,
    build_lattice,
    choose_patch_size,
    complete,
    composite,
    demo,
    energy,
    paper,
    solve,
)
from quaternion_mrf.conformance.trace import Tracer
from quaternion_mrf.model.thresholds import typical_ssd
from quaternion_mrf.parameters import resolve
from tests.algebra.strategies import generators
from tests.inference.definitions import as_lists
from tests.model.definitions import DirectMRF, random_scene, scenes

GEOMETRY = "w", "h", "gap_x", "gap_y"
PHOTO, HOLE = demo.load()[0][100:140, 100:146], np.pad(np.ones((6, 8), bool), ((14, 20), (18, 20)))


def geometry(lattice):
    return {key: getattr(lattice, key) for key in GEOMETRY}


def assert_all_paths_agree(image, hole, source=None, **parameters):
    """The plain path and the fast path give every visit, message, energy and pixel of direct sums."""
    by_sums = []
    expected = paper.complete_paper(
        image, hole, source, resolve("paper", parameters), by_sums.append, DirectMRF
    )
    for plain in True, False:
        events = []
        found = complete(
            image, hole, "paper", source=source, plain=plain, observer=events.append, **parameters
        )
        assert as_lists(events) == as_lists(by_sums) and np.array_equal(found, expected.image)


@settings(max_examples=settings().max_examples // 3)
@given(scenes.filter(lambda scene: len(scene.lattice.nodes) <= 20))  # the plain path is slow
def test_paper_by_qft_equals_paper_by_direct_sums(scene):
    assert_all_paths_agree(
        scene.rgb, scene.hole, scene.source, **geometry(scene.lattice), L_max=3, iterations=2
    )


def test_paper_by_qft_equals_paper_by_direct_sums_on_a_photo_with_the_defaults():
    assert_all_paths_agree(PHOTO, HOLE)


def functions_called(**options):
    """The functions of the package that a small completion calls, as "folder/file.py:name"."""
    package, codes = Path(paper.__file__).parent, set()
    sys.setprofile(lambda frame, event, argument: codes.add(frame.f_code))
    try:
        complete(PHOTO[:15, :19], HOLE[:15, :19], "paper", w=4, L_max=3, **options)
    finally:
        sys.setprofile(None)
    ours = [code for code in codes if Path(code.co_filename).is_relative_to(package)]
    return {f"{Path(code.co_filename).relative_to(package).as_posix()}:{code.co_name}" for code in ours}


def test_the_plain_path_runs_the_equations_and_nothing_in_fast():
    called = functions_called(plain=True)
    equations = {
        "algebra/quaternion.py": ["__mul__", "conjugate", "__abs__", "scalar"],
        "algebra/split.py": ["parallel", "perpendicular"],
        "algebra/colour.py": ["from_rgb"],
        "signals/fourier.py": ["qft", "iqft"],
        "signals/correlation.py": ["correlate"],
        "signals/ssd.py": ["ssd_surface", "first_term", "second_term"],
        "model/potentials.py": ["node_potential", "pairwise_potential", "distance"],
        "inference/messages.py": ["message", "belief"],
        "inference/mrf.py": ["energy"],
        "inference/pruning.py": ["prune"],
    }
    assert {f"{file}:{name}" for file, names in equations.items() for name in names} <= called
    assert [name for name in called if name.startswith(("fast/", "public/"))] == []


def test_the_default_path_runs_the_fast_twin():
    called = functions_called()
    assert "fast/potentials.py:ssd_with_labels" in called and "signals/ssd.py:ssd_surface" not in called


@given(generators, st.sampled_from([4, 5, 6, 8]), st.booleans())
def test_a_picture_tiled_with_distinct_pixels_is_restored_exactly(rng, size, grey):
    period = rng.integers(1, size, size=2)
    values = rng.permutation(256)[: period.prod() * 3].astype(np.uint8)
    tile = values.reshape(*period, 3)[..., 0] if grey else values.reshape(*period, 3)
    rows, columns = np.indices((4 * size + 1, 3 * size))
    truth = tile[rows % period[0], columns % period[1]]
    hole = np.zeros(rows.shape, bool)
    top, left = rng.integers([2 * size, 0], hole.shape)  # above it is a label of every phase
    hole[top : top + rng.integers(1, 2 * size), left : left + rng.integers(1, 2 * size)] = True
    spoiled = truth.copy()
    spoiled[hole] = 255 - truth[hole]
    result = solve(spoiled, hole, "paper", w=size)
    assert np.array_equal(result.image, truth) and result.energy == 0


@pytest.mark.parametrize("seed", range(3))
def test_the_result_accounts_for_its_picture_and_its_energy(seed):
    rgb, hole, source, lattice = scene = random_scene(np.random.default_rng(seed))
    result, mrf = solve(rgb, hole, "paper", source=source, **geometry(lattice)), DirectMRF(*scene)
    labelling = [mrf.labels.tolist().index(corner) for corner in result.labels.tolist()]
    assert result.energy == energy(mrf, labelling)
    assert np.array_equal(result.image, composite(rgb, hole, lattice, result.labels))
    assert np.array_equal(result.nodes, lattice.nodes) and sorted(result.order) == list(range(mrf.node_count))


def test_the_reported_parameters_repeat_the_run():
    first = solve(PHOTO, HOLE, "paper")
    again = solve(PHOTO, HOLE, "paper", **first.parameters)
    assert np.array_equal(first.image, again.image) and first.parameters == again.parameters


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ({"w": 7}, (7, 7, 3, 3)),
        ({"h": 6}, (6, 6, 3, 3)),
        ({"w": 8, "h": 5}, (8, 5, 4, 2)),
        ({"w": 8, "gap_y": 7}, (8, 8, 4, 7)),
    ],
)
def test_by_default_w_is_h_and_the_gap_is_half_of_it(chosen, expected):
    p = solve(PHOTO, HOLE, "paper", L_max=3, **chosen).parameters
    assert tuple(p[key] for key in GEOMETRY) == expected


def test_by_default_the_size_comes_from_the_entropies():
    p = solve(PHOTO, HOLE, "paper", size_min=4, size_max=10, size_step=2, entropy_bins=64, L_max=3).parameters
    assert p["w"] == p["h"] == choose_patch_size(PHOTO, ~HOLE, [4, 6, 8, 10], 64)


def test_the_thresholds_scale_from_the_typical_ssd_unless_they_are_given():
    def thresholds(**chosen):
        p = solve(PHOTO, HOLE, "paper", w=8, L_max=3, **chosen).parameters
        return p["b_conf"], p["b_prune"], p["SSD_similar"]

    SSD_0 = typical_ssd(PHOTO, ~HOLE, build_lattice(HOLE, 8, 8, 4, 4)) * 30 // 100
    assert SSD_0 > 0 and thresholds(SSD_0_percent=30) == (-SSD_0, -2 * SSD_0, SSD_0 // 2)
    assert thresholds(SSD_0=101) == (-101, -202, 50)
    assert thresholds(SSD_0=101, b_prune=-7) == (-101, -7, 50)


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"w": 32}, "no room for a 32×32 patch"),
        ({"w": 64, "h": 2}, "no room for a 64×2 patch"),
        ({"w": 4, "gap_x": 4}, "no overlap.*gap_x at most 3"),
        ({"w": 8, "h": 4, "gap_y": 4}, "no overlap.*gap_y at most 3"),
    ],
)
def test_patches_that_cannot_be_laid_are_a_clear_error(chosen, message):
    with pytest.raises(InputError, match=message):
        complete(PHOTO, HOLE, "paper", **chosen)


@pytest.mark.parametrize("plain", [True, False])
def test_the_pixels_and_the_trace_are_those_of_version_0_1_0(plain):
    lines = []
    image = complete(PHOTO, HOLE, "paper", plain=plain, observer=Tracer(lines.append))
    digests = [sha256(data).hexdigest()[:16] for data in (image.tobytes(), "".join(lines).encode())]
    assert digests == ["7228bd34decf8282", "cfdea7cbee2df35a"]
