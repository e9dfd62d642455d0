"""Priority belief propagation (BP) with dynamic label pruning (Eqs. 2-4 and section 2.2).

This code knows nothing of images: it runs on any MRF. Read mrf.py, messages.py, priority.py, pruning.py,
state.py and passes.py in that order.
"""
