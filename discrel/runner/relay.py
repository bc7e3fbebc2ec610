"""Pass a kernel's warnings on to the runner's own logger, so that the command can show each of them once."""

import json
import logging
import re
import sys

# A kernel's standard error also carries progress bars. A warning is one line there, which starts like this.
_MARK = "discrel warning: "
_WARNING = re.compile(rf"{_MARK}(.*)\n")


class _MarkedLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        sys.stderr.write(f"{_MARK}{json.dumps(record.getMessage())}\n")


def mark_warnings() -> None:
    """Make this kernel write its warnings in the form that `Relay` knows."""
    logging.getLogger("discrel").addHandler(_MarkedLines())


class Relay:
    """A file that takes a kernel's standard error, logs the warnings in it, and prints the rest."""

    def write(self, text: str) -> None:
        """Handle one message of the kernel."""
        sys.stderr.write(_WARNING.sub("", text))
        for warning in _WARNING.findall(text):
            logging.getLogger("discrel").warning(json.loads(warning))

    def flush(self) -> None:
        """Show what was printed at once."""
        sys.stderr.flush()
