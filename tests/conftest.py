"""Properties are seeded. ``pytest --hypothesis-profile thorough`` tries a hundred times the examples."""

import os

from hypothesis import HealthCheck, settings

# Tests of batches fork this process, and OpenImageIO's thread pools do not survive a fork.
os.environ.update(OPENIMAGEIO_THREADS="1", OPENIMAGEIO_OPTIONS="threads=1,exr_threads=-1")

EXAMPLES = 25

settings.register_profile(
    "seeded",
    max_examples=EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=100 * EXAMPLES)
settings.load_profile("seeded")
