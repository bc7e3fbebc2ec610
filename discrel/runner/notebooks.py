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
from typing import Any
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
    """A socket name of its own, where Linux has those. Kernels that start together can pick one TCP port."""
    return {"transport": "ipc", "ip": f"@discrel-{uuid4()}"} if sys.platform == "linux" else {}


def execute(
    source: Path | nbformat.NotebookNode,
    parameters: Mapping[str, Any],
    results: Path | None = None,
    name: str = "",
) -> nbformat.NotebookNode:
    """The executed notebook. It leaves its tables in the folder `results`."""
    name = source.name if isinstance(source, Path) else name
    environment = os.environ | ONE_THREAD | {RESULTS_FOLDER: str(results or "")}
    environment |= {PLAIN_PROGRESS: "" if sys.stderr.isatty() else "1", "PYTHONSAFEPATH": "1"}

    class OwnInterpreter(AsyncKernelManager):
        def __init__(self, **settings: Any) -> None:
            settings |= kernel_address()
            # With nowhere to look for kernels, "python3" is this interpreter.
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **settings)

        async def start_kernel(self, **settings: Any) -> None:  # type: ignore[override]
            # The kernel's own start-up notices are not the user's concern. A cell's errors come by message.
            await super().start_kernel(**settings | {"env": environment, "stderr": subprocess.DEVNULL})

    try:
        notebook = papermill.execute_notebook(
            source,
            None,
            dict(parameters),
            extra_arguments=[f"--IPKernelApp.exec_lines={line}" for line in _FIRST_LINES],
            kernel_name="python3",
            kernel_manager_class=OwnInterpreter,
            stderr_file=Relay(),
            progress_bar=sys.stderr.isatty() and {"desc": name, "leave": False},
        )
    except papermill.PapermillExecutionError as error:
        is_ours = error.ename in {kind.__name__ for kind in (DiscrelError, *DiscrelError.__subclasses__())}
        cause = error.evalue if is_ours else "\n" + _COLOUR_CODE.sub("", "\n".join(error.traceback))
        raise DiscrelError(f"{name} failed in code cell {error.exec_count}: {cause}") from error
    except DeadKernelError as error:
        raise DiscrelError(f"The kernel of {name} died. It may have run out of memory.") from error
    return _stripped(notebook)


def _stripped(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {name: cell.metadata[name] for name in ("tags", "mystnb") if cell.metadata.get(name)}
        if "injected-parameters" in cell.metadata.get("tags", ()):
            cell.metadata["tags"].append("remove-cell")
            cell.source = cell.source.rstrip()
        # Warnings and progress bars have gone to the terminal, and are not for the page.
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    return notebook


def _refresh(path: Path) -> None:
    nbformat.write(execute(path, {}), path)
    print(f"Refreshed {path.name}")


if __name__ == "__main__":
    paths = [*map(Path, sys.argv[1:])] or sorted((STUDY / "notebooks").glob("*.ipynb"))
    Parallel(2, prefer="threads")(map(delayed(_refresh), paths))
