"""Work spread over the cores or a cluster, in order and with a progress bar."""

import os
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

Task = TypeVar("Task")
Result = TypeVar("Result")

# The variable that holds the address of a Dask scheduler.
SCHEDULER = "DISCREL_SCHEDULER"
# The variable that tells a kernel whether its progress goes to a log.
PLAIN_PROGRESS = "DISCREL_PLAIN_PROGRESS"
SECONDS_BETWEEN_LINES = 30
# Starting worker processes costs more than this many tasks do.
FEWEST_TASKS = 5
# How many results may wait for each core, when their reader is the slower side.
BACKLOG = 32

_in_worker = ContextVar("in_worker", default=False)

# joblib takes a loaded parser for a leak, and replaces its worker between tasks. No work is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs were given to the executor")


class _LogLines:
    """A stand-in for the terminal, which prints a bar's state as a plain line now and then."""

    def __init__(self) -> None:
        self.due = 0.0

    def write(self, text: str) -> None:
        if text.strip() and time.monotonic() >= self.due:
            self.due = time.monotonic() + SECONDS_BETWEEN_LINES
            print(text.strip(), file=sys.stderr, flush=True)


def progress(
    items: Iterable[Task] | None, title: str, total: int | None = None, **style: object
) -> "tqdm[Task]":
    """Return a progress bar that appears only once a step has proved long. `style` goes to tqdm."""
    if _goes_to_a_log():
        done = "{percentage:.0f}%" if total else "{n_fmt}{unit}"
        style |= {"file": _LogLines(), "position": 0, "bar_format": f"{{desc}}: {done} after {{elapsed}}"}
    return tqdm(items, title, total, leave=False, delay=3, mininterval=1, **style)


def _goes_to_a_log() -> bool:
    if PLAIN_PROGRESS in os.environ:
        return bool(os.environ[PLAIN_PROGRESS])
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return not (sys.stderr.isatty() or is_notebook)


def stream(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Yield `work(task)` for each task, from other processes. Only a window of tasks is in memory at once."""
    remaining = iter(tasks)
    while True:
        # A look at the first few tasks tells whether workers are worth starting.
        first = list(islice(remaining, FEWEST_TASKS))
        if not first:
            return
        window = chain(first, islice(remaining, BACKLOG * cpu_count()))
        if _has_cluster():
            from discrel.cluster import on_cluster

            yield from on_cluster(os.environ[SCHEDULER], partial(_as_worker, work), window)
        elif len(first) < FEWEST_TASKS or _in_worker.get():
            yield from map(work, first)
        else:
            workers = Parallel(n_jobs=-1, return_as="generator")
            yield from workers(delayed(_as_worker)(work, task) for task in window)


def spread(
    work: Callable[[Task], Result], tasks: Sequence[Task], title: str, *, threads: bool = False
) -> Iterator[Result]:
    """Yield `work(task)` for each task, with a progress bar.

    Threads suit work that shares large inputs and releases the GIL.
    """
    if _in_worker.get():
        return map(work, tasks)
    if threads:
        workers = Parallel(n_jobs=-1, prefer="threads", return_as="generator")
        results = workers(delayed(work)(task) for task in tasks)
    else:
        results = stream(work, tasks)
    return iter(progress(results, title, len(tasks)))


def spread_folds(work: Callable[[Task], Result], tasks: Sequence[Task], title: str) -> Iterator[Result]:
    """Yield `work(task)` for each task, from the cluster if there is one, or else from threads."""
    return spread(work, tasks, title, threads=not _has_cluster())


def _has_cluster() -> bool:
    return bool(os.environ.get(SCHEDULER)) and not _in_worker.get()


def _as_worker(work: Callable[[Task], Result], task: Task) -> Result:
    """Do a task without spreading any of it further, since a worker has one core."""
    token = _in_worker.set(True)
    try:
        return work(task)
    finally:
        _in_worker.reset(token)
