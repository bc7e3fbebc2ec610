"""Pretrained encoders, an optional extra: their vectors as features, frozen or tuned on mined examples."""

import shlex
import sys
import warnings
from importlib.util import find_spec

from discrel.errors import DiscrelError

# After `make book`, a bare pip is another environment's, and would seek discrel in a registry.
HOW_TO_INSTALL = shlex.join([sys.executable, "-m", "pip", "install", "discrel[encoders]"])

# Transformers looks for a notebook widget, for progress bars that we turn off.
warnings.filterwarnings("ignore", "IProgress not found")


def has_encoders() -> bool:
    """Tell whether the extra is installed, without importing it."""
    return all(find_spec(library) for library in ("torch", "transformers"))


def require_encoders() -> None:
    """Raise an error that says how to install the extra, unless it is installed."""
    if not has_encoders():
        raise DiscrelError(f"An encoder needs the encoders extra. To add it: {HOW_TO_INSTALL}")
