"""Write the files of spec/vectors/: ``python -m scripts.vectors``."""
