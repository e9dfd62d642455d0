"""Experiments that test the claims of the paper. docs/experiments.md has the results and the commands."""
