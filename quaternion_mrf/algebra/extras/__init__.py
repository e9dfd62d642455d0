"""The parts of ``Quaternion`` that are not in the paper. A port can skip them.

container.py makes it behave as an array, and numpy_functions.py lets NumPy's functions take it.
division.py and polar.py add division, the polar form, logarithms and powers.
"""
