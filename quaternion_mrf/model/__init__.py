"""Image completion as a Markov random field, or MRF (section 2.1), and its parameters (section 5).

The "hole" is the paper's target region T, and the "source" is its region S. An image has H rows and W
columns here, because M is the paper's mask. w and h are the width and height of a patch.

Read lattice.py and potentials.py first. patch_size.py and thresholds.py choose the parameters, and
compositing.py turns the chosen labels into pixels.
"""
