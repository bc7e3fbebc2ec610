"""The papers' claims again, with one of our choices changed at a time."""

from discrel.studies.robustness.evidence import CLAIMS_IN, evidence
from discrel.studies.robustness.setup import CHOICES, Setup

__all__ = ["CHOICES", "CLAIMS_IN", "Setup", "evidence"]
