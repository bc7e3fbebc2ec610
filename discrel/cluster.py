"""Tasks on a Dask cluster, an optional extra. Its workers need this package, and none of the user's files."""

import warnings
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

from discrel.errors import DiscrelError

try:
    import cloudpickle
    from distributed import Client, Future, KilledWorker
except ImportError as error:
    raise DiscrelError("A scheduler needs Dask: pip install 'discrel[cluster]'.") from error

CONNECT_SECONDS = 10
TASKS_PER_THREAD = 4

warnings.filterwarnings("ignore", "Sending large graph")


@cache
def connect(address: str) -> Client:
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DiscrelError(f"No Dask scheduler answers at {address}: {error}") from error


def on_cluster(address: str, work: Callable[[Any], Any], tasks: Iterator[Any]) -> Iterator[Any]:
    """`work(task)` for each task, in order."""
    client = connect(address)
    # Scattered data dies with its worker. The result of a task is computed again.
    shared = client.submit(bytes, cloudpickle.dumps(work), pure=False)
    ahead = TASKS_PER_THREAD * max(sum(client.nthreads().values()), 1)
    pending: deque[Future] = deque()
    try:
        for task in tasks:
            pending.append(client.submit(_call, shared, cloudpickle.dumps(task), pure=False))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except KilledWorker as error:
        raise DiscrelError(f"A task keeps killing its worker, which may lack memory: {error}") from error


def _call(work: bytes, task: bytes) -> Any:
    return _unpickled(work)(cloudpickle.loads(task))


# A worker's tasks share one copy of the work, and so all that it derives from the artificial examples.
_unpickled = lru_cache(maxsize=1)(cloudpickle.loads)
