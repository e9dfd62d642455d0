"""Image completion as a Markov random field, or MRF (section 2.1), and its parameters (section 5).

Read lattice.py and potentials.py first. patch_size.py and thresholds.py choose the parameters, and
compositing.py turns the chosen labels into pixels.
"""
