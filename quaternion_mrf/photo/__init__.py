"""Beyond the paper: the same MRF, solved coarse to fine. Start at photo.py; docs/photo.md is the guide."""
