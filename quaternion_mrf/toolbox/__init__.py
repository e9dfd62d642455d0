"""Signal processing from the paper's references, which the paper itself does not use. A port can skip it.

docs/signals.md shows each function on a photo.
"""
