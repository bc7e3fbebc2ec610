"""Set up before anything is imported, so that it holds in the notebooks' kernels too."""

import os
import shutil
import tempfile

import pytest

# With a warm cache, nbval would pass without computing.
CACHE = tempfile.mkdtemp(prefix="discrel-tests-")
os.environ |= {"DISCREL_CACHE": CACHE, "DISCREL_OFFLINE": "1", "TQDM_DISABLE": "1"}
os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
for name in ("DISCREL_RESULTS", "DISCREL_SCHEDULER"):
    os.environ.pop(name, None)

ENCODER_NOTEBOOKS = "encoder*.ipynb"


def pytest_collectstart(collector):
    # Tuning magnifies the last bits, in which processors differ. So nbval only checks that these run.
    if collector.path.match(ENCODER_NOTEBOOKS):
        collector.compare_outputs = False


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.match(ENCODER_NOTEBOOKS):
            item.add_marker(pytest.mark.extended)


def pytest_unconfigure():
    shutil.rmtree(CACHE, ignore_errors=True)
