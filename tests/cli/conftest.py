from tests.samples import folder  # noqa: F401
