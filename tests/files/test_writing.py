import os
from pathlib import Path

import pytest

from quaternion_mrf import InputError
from quaternion_mrf.files.writing import check_output, free_name, make_folder, replacing
from tests.samples import names, noise, write_image

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(os.name != "posix", reason="uses links, signals and resource limits"),
]


@pytest.mark.parametrize("error", [KeyboardInterrupt, SystemExit, RuntimeError])
def test_a_failure_leaves_the_earlier_file_and_no_temporary_file(folder, error):
    before = Path("photo.png").read_bytes()
    with pytest.raises(error), replacing(Path("photo.png")) as temporary:
        temporary.write_bytes(b"half")
        raise error
    assert Path("photo.png").read_bytes() == before
    assert names(folder) == ["mask.png", "photo.png"]


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".tif", ".webp", ".bmp", ".ppm", ".exr"])
@pytest.mark.parametrize("share", [0, 0.5, 0.999])
def test_a_full_disk_leaves_the_earlier_file_and_no_temporary_file(folder, suffix, share):
    import resource

    path, pixels = Path(f"out{suffix}"), noise((60, 80, 3), "float32" if suffix == ".exr" else "uint8")
    write_image(path, pixels)
    before = path.read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(InputError, match="cannot write"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(share * len(before)), limits[1]))
        try:
            write_image(path, pixels)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == before
    assert names(folder) == ["mask.png", path.name, "photo.png"]


def test_a_free_name_avoids_files_and_broken_links():
    assert free_name(Path("new.png")) == Path("new.png")
    os.symlink("absent.png", "photo-2.png")
    assert free_name(Path("photo.png")) == Path("photo-3.png")


def test_only_force_allows_an_existing_file():
    check_output(Path("photo.png"), force=True)
    with pytest.raises(InputError, match="already exists"):
        check_output(Path("photo.png"), force=False)


def test_a_folder_is_made_with_its_parents_but_not_over_a_file():
    make_folder(Path("a/b"))
    assert Path("a/b").is_dir()
    with pytest.raises(InputError, match="cannot make the folder"):
        make_folder(Path("photo.png"))
