"""Tuned twins of the plain functions. Each gives the same results as its plain form."""

from quaternion_mrf.paper import complete_paper

__all__ = ["complete_paper"]
