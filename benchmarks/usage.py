"""CPU time and peak memory, read from Linux's /proc, of work done on one thread in a process of its own."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def usage_of(pid: int) -> Usage:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    kilobytes = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    return Usage((int(user) + int(system)) / os.sysconf("SC_CLK_TCK"), int(kilobytes) / 1024)


def in_child(work: Callable[..., Result], *arguments: object) -> Result:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", LOKY_MAX_CPU_COUNT="1")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()
