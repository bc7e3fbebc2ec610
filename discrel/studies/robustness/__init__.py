"""The papers' claims again, with one of our choices changed at a time."""

from discrel.studies.robustness.evidence import evidence
from discrel.studies.robustness.setup import CHOICES, Setup

__all__ = ["CHOICES", "Setup", "evidence"]
