"""Work spread over the cores, in order and with a progress bar on a terminal."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from joblib import Parallel, delayed
from tqdm import tqdm

Task = TypeVar("Task")
Result = TypeVar("Result")

# Starting worker processes costs more than this many tasks do.
FEWEST_TASKS = 5

# joblib takes a loaded parser for a leak, and replaces its worker between tasks. No work is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs were given to the executor")


def spread(
    work: Callable[[Task], Result], tasks: Sequence[Task], title: str, *, threads: bool = False
) -> Iterator[Result]:
    """`work(task)` for each task. Threads suit work that shares large inputs and releases the GIL."""
    run = Parallel(
        n_jobs=-1 if threads or len(tasks) >= FEWEST_TASKS else 1,
        prefer="threads" if threads else "processes",
        return_as="generator",
    )
    yield from tqdm(run(delayed(work)(task) for task in tasks), title, len(tasks), leave=False, disable=None)
