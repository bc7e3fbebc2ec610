"""Tasks on a Dask cluster, an optional extra. Its workers need this package, and none of the user's files."""

import shlex
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import TypeVar

from joblib import Parallel, delayed, parallel_config

from discrel.errors import DiscrelError

try:
    import cloudpickle
    from distributed import Client, KilledWorker
except ImportError as error:
    _install = shlex.join([sys.executable, "-m", "pip", "install", "discrel[cluster]"])
    raise DiscrelError(f"A scheduler needs Dask: {_install}") from error

Task = TypeVar("Task")
Result = TypeVar("Result")

CONNECT_SECONDS = 10

warnings.filterwarnings("ignore", "Sending large graph")


@cache
def connect(address: str) -> Client:
    """Connect to a scheduler, once for each process."""
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DiscrelError(f"No Dask scheduler answers at {address}: {error}") from error


def on_cluster(address: str, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Yield `work(task)` for each task, in order, from the workers of the scheduler at `address`."""
    with parallel_config("dask", client=connect(address)):
        parallel = Parallel(-1, return_as="generator", batch_size=1)
    # We send bytes, since joblib would scatter other objects, and scattered data dies with its worker.
    shared = cloudpickle.dumps(work)
    try:
        yield from parallel(delayed(_call)(shared, cloudpickle.dumps(task)) for task in tasks)
    except KilledWorker as error:
        raise DiscrelError(f"A task keeps killing its worker, which may lack memory: {error}") from error


def _call(work: bytes, task: bytes) -> object:
    return _unpickled(work)(cloudpickle.loads(task))


# A worker's tasks share one copy of the work, and so all that it derives from the artificial examples.
_unpickled = lru_cache(maxsize=1)(cloudpickle.loads)
