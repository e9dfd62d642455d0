"""The ``photo`` preset: an extension that keeps the paper's lattice, SSD and Eq. 3. Start at preset.py."""
