"""Quaternions (Eqs. 5-9), their parts parallel and perpendicular to an axis (10, 11), and colours (12).

To follow the paper, read quaternion.py, split.py and colour.py. You can skip extras/.
docs/equations.md lists the function for each equation, and spec/errata.md each change to the printed text.
"""
