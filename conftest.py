"""Set up before anything is imported, so that it holds in the notebooks' kernels too."""

import os
import shutil
import tempfile

import pytest

IS_WORKER = "PYTEST_XDIST_WORKER" in os.environ
if not IS_WORKER:
    # With a warm cache, nbval would pass without computing. The workers inherit this empty one.
    os.environ["DISCREL_CACHE"] = tempfile.mkdtemp(prefix="discrel-tests-")
CACHE = os.environ["DISCREL_CACHE"]
os.environ |= {"DISCREL_OFFLINE": "1", "TQDM_DISABLE": "1"}
# The tests fill the cores themselves. One that is about several workers asks for them.
ONE_CORE = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT"]
os.environ |= dict.fromkeys(ONE_CORE, "1")
for name in ("DISCREL_RESULTS", "DISCREL_SCHEDULER"):
    os.environ.pop(name, None)

ENCODER_NOTEBOOKS = ("encoders.ipynb", "encoder_trials.ipynb", "budget.ipynb")


def pytest_configure():
    import nbval.kernel
    from jupyter_client import KernelManager

    from discrel.runner.notebooks import kernel_address

    nbval.kernel.KernelManager = lambda **settings: KernelManager(**settings | kernel_address())


def pytest_collectstart(collector):
    # Tuning magnifies the last bits, in which processors differ. So nbval only checks that these run.
    if collector.path.name in ENCODER_NOTEBOOKS:
        collector.compare_outputs = False
    # As with other images, a figure's table is compared in its place.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.name in ENCODER_NOTEBOOKS:
            item.add_marker(pytest.mark.extended)
        # A notebook's cells share a kernel, and a module's tests their fixtures.
        if not item.get_closest_marker("on_any_worker"):
            item.add_marker(pytest.mark.xdist_group(item.path.name))


def pytest_unconfigure():
    if not IS_WORKER:
        shutil.rmtree(CACHE, ignore_errors=True)
