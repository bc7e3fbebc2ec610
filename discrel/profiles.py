"""The three sizes at which the study runs. Each language's file says how much text each one mines."""

from typing import NamedTuple


class Profile(NamedTuple):
    """The size of a run."""

    name: str
    repeats: int
    """How many times a cross-validation is repeated on a new draw."""
    grid: str
    """The hyper-parameters that one nested cross-validation searches."""
    repeated_grid: str
    """Those that a repeated one searches."""
    encoded: int
    """How many mined examples an encoder reads."""

    @property
    def is_sample(self) -> bool:
        """Tell whether the run uses the model-written sample, whose numbers are not findings."""
        return self.name == "sample"


PROFILES = {
    "sample": Profile("sample", repeats=2, grid="tiny", repeated_grid="tiny", encoded=400),
    "quick": Profile("quick", repeats=3, grid="coarse", repeated_grid="coarse", encoded=2_000),
    "full": Profile("full", repeats=20, grid="paper", repeated_grid="coarse", encoded=12_000),
}
