"""Set up before anything is imported, so that it holds in the notebooks' kernels too."""

import os
import shutil
import tempfile

import pytest
from approximate import ApproximateOutput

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

ENCODER_CHAPTERS = ("budget", "coverage", "tuning", "borrowing", "benchmark", "encoders")


def pytest_addoption(parser):
    parser.addoption(
        "--download-corpora", action="store_true", help="let the check of accuracy fetch its corpora with git"
    )


def pytest_configure():
    import nbval.kernel
    from jupyter_client import KernelManager

    from discrel.runner.notebooks import kernel_address

    nbval.kernel.KernelManager = lambda **settings: KernelManager(**settings | kernel_address())


@pytest.fixture(autouse=True)
def doctests_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


def pytest_ignore_collect(collection_path, config):
    """Import a module for its doctests only if it has any, since some modules need an extra."""
    if collection_path.suffix == ".py" and collection_path.is_relative_to(config.rootpath / "discrel"):
        return ">>>" not in collection_path.read_text(encoding="utf-8")
    return None


def pytest_collectstart(collector):
    # As with other images, a figure's table is compared in its place.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb" and item.path.stem in ENCODER_CHAPTERS:
            item.add_marker(pytest.mark.extended)
            # nbval passes both the stored output and the new one through this, and then compares them.
            item.sanitize = ApproximateOutput
        # A notebook's cells share a kernel, and a module's tests their fixtures.
        if not item.get_closest_marker("on_any_worker"):
            item.add_marker(pytest.mark.xdist_group(item.path.name))


def pytest_unconfigure():
    if not IS_WORKER:
        shutil.rmtree(CACHE, ignore_errors=True)
