"""The public names: what Python, a type checker and the API page each see of them."""

import inspect
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import discrel
from discrel.cache.code import source_digest

ROOT = Path(__file__).parents[1]
MISTAKES = """\
from discrel import trian
from discrel import train
train(1, nonsense=3)
train("en").predcit
"""


def documented_names():
    """The dotted names on the API page, with the members of the modules that it shows whole."""
    text = (ROOT / "book/guide/api.md").read_text(encoding="utf-8")
    names = re.findall(r"^\.\. auto(?:function|class|exception):: (\S+)", text, re.M)
    for module in re.findall(r"^\.\. automodule:: (\S+)", text, re.M):
        names += [f"{module}.{name}" for name in pkgutil.resolve_name(module).__all__]
    # The page includes a generated list of the methods.
    return names + [f"discrel.adaptation.{name}" for name in discrel.adaptation.__all__]


def test_importing_the_package_imports_no_library():
    script = "import sys, discrel; assert not {'numpy', 'pandas', 'sklearn'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("name", discrel.__all__)
def test_the_cache_follows_a_lazy_name_to_its_definition(name):
    value = getattr(discrel, name)
    assert source_digest(f"discrel.{name}") == source_digest(f"{value.__module__}.{value.__qualname__}")


def test_mypy_sees_every_public_name_and_rejects_mistakes(tmp_path):
    (tmp_path / "right.py").write_text(f"from discrel import {', '.join(discrel.__all__)}\ntrain('en')\n")
    (tmp_path / "wrong.py").write_text(MISTAKES)
    command = [sys.executable, "-m", "mypy", *tmp_path.glob("*.py")]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert set(re.findall(r"(\w+\.py:\d+): error: .*\[([\w-]+)\]$", printed, re.M)) == {
        ("wrong.py:1", "attr-defined"),
        ("wrong.py:3", "arg-type"),
        ("wrong.py:3", "call-arg"),
        ("wrong.py:4", "attr-defined"),
    }, printed


def test_the_api_page_has_every_public_name():
    documented = [pkgutil.resolve_name(name) for name in documented_names()]
    assert [name for name in discrel.__all__ if getattr(discrel, name) not in documented] == []


def test_every_function_on_the_api_page_gives_its_parameters_and_an_example():
    lacking = []
    for name in documented_names():
        value = pkgutil.resolve_name(name)
        if inspect.isfunction(value) and not re.search(
            r"Parameters\n-+\n.*>>> ", inspect.getdoc(value), re.S
        ):
            lacking.append(name)
    assert lacking == []
