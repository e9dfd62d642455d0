"""Release 0.1.0 wrote the files in version_1/: a JSON report for each preset, and the fill of ``paper``."""

import json
from pathlib import Path

import numpy as np
import pytest

from quaternion_mrf.parameters import definitions
from tests.samples import HEIGHT, WIDTH, load, qmrf, save

STORED = Path(__file__).with_name("version_1")


def repeated(preset):
    """The stored report, the report of a run with its parameters, and that run's standard error."""
    y, x = np.indices((HEIGHT, WIDTH))
    save("photo.png", (np.stack([y * x, 7 * y + x * x, y * y * x], -1) % 256).astype(np.uint8))
    stored = json.loads((STORED / f"{preset}.json").read_text())
    Path("parameters.json").write_text(json.dumps(stored["results"][0]["parameters"]))
    options = f"--mask mask.png -o filled.png --preset {preset} --params parameters.json --json"
    ran = qmrf("complete", "photo.png", *options.split())
    assert ran.code == 0, ran.err
    return stored, json.loads(ran.out), ran.err


@pytest.mark.parametrize("preset", ["photo", "paper"])
def test_a_report_still_has_every_key_of_a_stored_one(folder, preset):
    stored, report, _ = repeated(preset)
    (before,), (after,) = stored.pop("results"), report.pop("results")
    assert stored.items() <= report.items()
    for key, value in before.items():
        assert key in after
        assert key in ("seconds", "parameters") or after[key] == value


def test_stored_parameters_of_paper_give_the_stored_pixels(folder):
    stored, report, err = repeated("paper")
    assert (report["results"][0]["parameters"], err) == (stored["results"][0]["parameters"], "")
    assert np.array_equal(load("filled.png"), load(STORED / "filled.png"))


def test_each_stored_parameter_of_photo_is_used_or_named_in_a_note(folder):
    stored, report, err = repeated("photo")
    assert err.startswith("note: ")
    assert err.count("\n") == 1
    for name, value in stored["results"][0]["parameters"].items():
        if name in definitions():
            assert report["results"][0]["parameters"][name] == value
        else:
            assert name in err
