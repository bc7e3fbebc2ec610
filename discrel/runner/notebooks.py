"""Execute a notebook with papermill, and strip what would differ from one run to the next.

`python -m discrel.runner.notebooks` refreshes the outputs that the source notebooks store for nbval.
"""

import logging
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

import nbformat
import papermill
from joblib import Parallel, delayed
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError

from discrel.errors import DiscrelError
from discrel.parallel import PLAIN_PROGRESS
from discrel.report.results import RESULTS_FOLDER
from discrel.runner.chapters import STUDY
from discrel.runner.computing import code_cells, has_tag
from discrel.runner.parameters import Value
from discrel.runner.relay import Relay

# Sums come out the same on any number of cores. The work is spread over the cores at a higher level.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# papermill would log a second copy of what a cell writes to the terminal.
logging.getLogger("papermill").addHandler(logging.NullHandler())
_FIRST_LINES = (
    "__import__('importlib').import_module('discrel.runner.relay').mark_warnings()",
    # A user's modules in the working folder come last, so that a csv.py there shadows nothing.
    "__import__('sys').path.append('')",
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def kernel_address() -> dict[str, str]:
    """Return a socket name for one kernel, where Linux has those.

    Kernels that start together can otherwise pick the same TCP port.
    """
    if sys.platform != "linux":
        return {}
    return {"transport": "ipc", "ip": f"@discrel-{uuid4()}"}


def execute(
    source: Path | nbformat.NotebookNode,
    parameters: Mapping[str, Value],
    results: Path | None = None,
    name: str = "notebook",
) -> nbformat.NotebookNode:
    """Execute a notebook in a kernel of its own, and return it with its outputs.

    Parameters
    ----------
    source
        The notebook, or its file.
    parameters
        The values that replace those of its parameters cell.
    results
        The folder that it leaves its tables in, if they are to be kept.
    name
        What messages call a notebook that is not given as a file.
    """
    if isinstance(source, Path):
        name = source.name
    try:
        notebook = papermill.execute_notebook(
            source,
            None,
            dict(parameters),
            extra_arguments=[f"--IPKernelApp.exec_lines={line}" for line in _FIRST_LINES],
            kernel_name="python3",
            kernel_manager_class=_manager_with(_kernel_environment(results)),
            stderr_file=Relay(),
            progress_bar={"desc": name, "leave": False} if sys.stderr.isatty() else False,
        )
    except papermill.PapermillExecutionError as error:
        raise DiscrelError(f"{name} failed in code cell {error.exec_count}: {_cause(error)}") from error
    except DeadKernelError as error:
        raise DiscrelError(f"The kernel of {name} died. It may have run out of memory.") from error
    _strip(notebook)
    return notebook


def _kernel_environment(results: Path | None) -> dict[str, str]:
    return {
        **os.environ,
        **ONE_THREAD,
        RESULTS_FOLDER: str(results) if results else "",
        PLAIN_PROGRESS: "" if sys.stderr.isatty() else "1",
        "PYTHONSAFEPATH": "1",
    }


def _manager_with(environment: dict[str, str]) -> type[AsyncKernelManager]:
    """Make the class that starts a kernel. papermill takes no instance, and passes on no environment."""

    class OwnInterpreter(AsyncKernelManager):
        def __init__(self, **settings: object) -> None:
            # With nowhere to look for kernels, "python3" is this interpreter.
            settings["kernel_spec_manager"] = KernelSpecManager(kernel_dirs=[])
            settings.update(kernel_address())
            super().__init__(**settings)

        async def start_kernel(self, **settings: object) -> None:  # type: ignore[override]
            # The kernel's own start-up notices are not the user's concern. A cell's errors come by message.
            settings.update(env=environment, stderr=subprocess.DEVNULL)
            await super().start_kernel(**settings)

    return OwnInterpreter


def _cause(error: papermill.PapermillExecutionError) -> str:
    """Return the message of an error of ours, and the whole traceback of any other."""
    our_errors = {kind.__name__ for kind in [DiscrelError, *DiscrelError.__subclasses__()]}
    if error.ename in our_errors:
        return error.evalue
    traceback = "\n".join(error.traceback)
    return "\n" + _COLOUR_CODE.sub("", traceback)


def _strip(notebook: nbformat.NotebookNode) -> None:
    """Remove what would differ between two runs: times, random ids, versions and progress bars."""
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    number_cells(notebook)
    for cell in notebook.cells:
        cell.metadata = {name: cell.metadata[name] for name in ("tags", "mystnb") if cell.metadata.get(name)}
    for cell in code_cells(notebook):
        if has_tag(cell, "injected-parameters"):
            cell.metadata["tags"].append("remove-cell")
            cell.source = cell.source.rstrip()
        # Warnings and progress bars have gone to the terminal, and are not for the page.
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]


def number_cells(notebook: nbformat.NotebookNode) -> None:
    """Give the cells ids that follow from their order."""
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"


def _refresh(path: Path) -> None:
    nbformat.write(execute(path, {}), path)
    print(f"Refreshed {path.name}")


if __name__ == "__main__":
    named = [Path(argument) for argument in sys.argv[1:]]
    paths = named or sorted((STUDY / "notebooks").glob("*.ipynb"))
    Parallel(2, prefer="threads")(delayed(_refresh)(path) for path in paths)
