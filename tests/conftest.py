import shlex

import pytest

from discrel.cli import main


@pytest.fixture
def discrel(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and returns its status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    # The command sets it for its own process, which here is pytest's.
    monkeypatch.setenv("PYTHONSAFEPATH", "")

    def call(command):
        status = main(shlex.split(command))
        return status, "".join(capsys.readouterr())

    return call
