import numpy as np
from PIL import Image

from quaternion_mrf import demo
from scripts.benchmark import fills
from scripts.benchmark.cases import Case, make_cases, read_cases
from scripts.benchmark.judge import Trial
from scripts.benchmark.sheet import draw_sheet


def test_cases_are_seeded_and_a_small_photo_gives_no_large_one():
    first, again = (list(make_cases([demo.PHOTO], "small", 3)) for _ in range(2))
    assert [case.truth.shape for case in first] == [(256, 256, 3)] * 3
    assert all((a.hole == b.hole).all() and a.hole.any() for a, b in zip(first, again, strict=True))
    assert list(make_cases([demo.PHOTO], "large")) == []


def test_a_folder_pairs_each_mask_with_its_picture():
    (case,) = read_cases(demo.PHOTO.parent)
    image, hole = demo.load()
    assert (case.truth == image).all()
    assert (case.hole == hole).all()


def test_a_view_stays_in_the_picture():
    case = Case("", np.zeros((10, 40, 3)), np.zeros((10, 40), bool))
    assert case.view((9, 38), (20, 8)) == np.s_[0:10, 32:40]


def trials(**distances):
    return {
        name: [
            Trial(np.full((64, 64, 3), 40 * n, np.uint8), 0.01 * 4**n * speed, d, 1)
            for n, d in enumerate(own)
        ]
        for speed, (name, own) in enumerate(distances.items(), 1)
    }


def test_the_table_gives_geometric_mean_times_and_the_worst_lag():
    rows = list(fills.comparison("small", trials(ours=[0.1, 0.5], peer=[0.4, 0.3])))
    assert rows[1] == ["small (2)", "peer", "40 ms", "2.00", "0.350", "1.00", "", "+0.20"]


def test_the_sheet_leads_with_the_worst_case(tmp_path):
    cases = [Case("", np.zeros((64, 64, 3), np.uint8), np.eye(64, dtype=bool))] * 2
    draw_sheet(cases, trials(ours=[0.1, 0.5], peer=[0.4, 0.3]), tmp_path / "sheet.png")
    assert Image.open(tmp_path / "sheet.png").getpixel((270, 100)) == (40, 40, 40)
