"""A small photo with an object to remove: a fir at the edge of a meadow.

The photo is by Aitzol Berasategi, from Debian's lomiri-wallpapers-16.04, under CC BY 4.0
(https://creativecommons.org/licenses/by/4.0/). It is cropped and reduced. The mask is model-drawn.
"""

from pathlib import Path

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.files.images import read_image
from quaternion_mrf.files.masks import Marking, marked_hole

PHOTO = Path(__file__).with_name("fir.png")
MASK = Path(__file__).with_name("fir.mask.png")
CREDIT = "Photo by Aitzol Berasategi, CC BY 4.0, cropped and reduced"


def load() -> tuple[Array, Mask]:
    """The photo as an RGB uint8 array, and the hole.

    >>> image, hole = load()
    >>> image.shape, hole.shape
    ((320, 480, 3), (320, 480))
    """
    picture = read_image(PHOTO)
    return picture.pixels, marked_hole(picture, [MASK], Marking())
