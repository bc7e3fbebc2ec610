"""Results as the reader sees them: beside the papers' figures, as tables, plots and verdicts.

This file imports nothing, so that a command can use `formats` without waiting for Matplotlib.
"""
