"""Keys follow content, and the cache survives damage and killed runs."""

import ast
import json
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

import pandas as pd
import pytest

from discrel import cache
from discrel.cache import code, libraries, syntax
from discrel.drafts import draft_folder
from discrel.features.annotation import describe_all
from discrel.languages import get_language
from discrel.text.normalise import words

ROOT = Path(__file__).parents[1]
KEYS = """
import json
import os, nbformat
from discrel import NatW, LinInt, MaxEnt, cache, evaluate
from discrel.datasets import pool
from discrel.features import annotation
from discrel.runner.chapters import CHAPTERS
from discrel.runner.computing import package_digest
keys = {name: package_digest(nbformat.read(each.notebook, 4)) for name, each in CHAPTERS.items()}
stages = {"NatW": NatW(MaxEnt()), "LinInt": LinInt(MaxEnt()), "engine": evaluate}
stages |= {"pool": pool._draw, "parses": annotation._parse}
print(json.dumps(keys | {name: cache.key(each) for name, each in stages.items()}))
"""


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path))
    return tmp_path


def test_only_what_uses_a_change_gets_a_new_key(tmp_path):
    for name in ("discrel", "notebooks"):
        shutil.copytree(ROOT / name, tmp_path / name)

    def keys():
        copy = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, "-c", KEYS], cwd=tmp_path, env=copy, capture_output=True, check=True
        )
        return json.loads(done.stdout)

    def edit(name, old, new):
        text = (path := tmp_path / "discrel" / name).read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    before = keys()
    assert all(before.values())
    for path in [*(tmp_path / "discrel").rglob("*.py"), *(tmp_path / "discrel").rglob("*.yml")]:
        text = re.sub(r'^( *""")(?=\w)', r"\1Reworded. ", path.read_text(encoding="utf-8"), flags=re.M)
        path.write_text(f"# A comment.\n{text}", encoding="utf-8")
    edit("report/figures.py", "WIDTH = 4.4", "WIDTH = 6")
    edit("report/tables.py", 'justify="left"', 'justify="right"')
    edit("adaptation/nat_w.py", "min_val=0", "min_val=1")
    after = keys()
    with_natw = {"NatW", "nat_w", "confidence_selection", "comparison", "comparison-en", "gain_audit"}
    with_natw |= {"robustness", "confirmation"}
    assert {name for name in before if before[name] != after[name]} == with_natw

    edit("mining/residue.py", "FEWEST_WORDS = 3", "FEWEST_WORDS = 4")
    mined = keys()
    assert {name for name in ("pool", "parses", "engine", "union") if mined[name] != after[name]} == {
        "pool",
        "union",
    }


@pytest.mark.parametrize(
    ("library", "user"),
    [
        ("spacy", "discrel.features.annotation._parse"),
        ("sentencex", "discrel.mining.miner.mine"),
        ("scikit-learn", "discrel.MaxEnt"),
        ("scikit-learn", "sklearn.svm.LinearSVC"),
        ("PyYAML", "discrel.languages.get_language"),
    ],
)
def test_a_key_covers_the_versions_of_the_libraries_that_its_code_uses(library, user, monkeypatch):
    def keys():
        libraries.library_version.cache_clear()
        return cache.key(pkgutil.resolve_name(user)), cache.key(words)

    before, version = keys(), metadata.version
    with monkeypatch.context() as patch:
        patch.setattr(metadata, "version", lambda name: "0" if name == library else version(name))
        changed, unrelated = keys()
    assert keys() == before
    assert changed not in (None, before[0])
    assert unrelated == before[1]


@pytest.mark.parametrize("is_installed", [False, True])
def test_a_users_own_code_has_no_key(is_installed, tmp_path):
    (tmp_path / "own_method.py").write_text("class Method: pass")
    if is_installed:
        # As `pip install --editable` leaves it.
        (tmp_path / "own_method-1.0.dist-info").mkdir()
        (tmp_path / "own_method-1.0.dist-info/METADATA").write_text("Name: own-method\nVersion: 1.0\n")
        (tmp_path / "own_method-1.0.dist-info/top_level.txt").write_text("own_method\n")
    script = """
from importlib import metadata
from discrel import cache
from own_method import Method
print("own_method" in metadata.packages_distributions(), cache.key(Method), cache.key(Method()))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == [str(is_installed), "None", "None"]


def test_a_source_digest_covers_no_version(monkeypatch):
    before = code.source_digest("discrel.MaxEnt"), code.code_digest("discrel.MaxEnt")
    monkeypatch.setattr(code, "library_version", lambda library: f"{library} 0")
    assert code.source_digest("discrel.MaxEnt") == before[0] != code.source_digest("discrel.Probe")
    assert code.code_digest("discrel.MaxEnt") != before[1]


def test_a_statements_text_has_no_docstring_no_signature_type_and_nothing_of_pythons_version():
    def text(source):
        return syntax.without_docstrings(ast.parse(source).body[0])

    assert text("def f(x: int = None) -> str:\n 'Do.'\n return x") == (
        "FunctionDef(name=['f'],args=[arguments(args=[arg(arg=['x'])],defaults=[None])],"
        "body=[Return(value=[Name(id=['x'],ctx=[Load()])])])"
    )
    assert len({text(f"x = {value}") for value in ("0", "0.0", "False", "None", "''", "[]", "()")}) == 7


def test_an_import_of_a_submodule_binds_its_package():
    assert syntax.imports(ast.parse("import scipy.sparse, os.path as paths").body[0]) == {
        "scipy": "scipy",
        "paths": "os.path",
    }


def test_code_that_was_edited_after_its_import_has_no_key(monkeypatch):
    assert cache.key(words)
    monkeypatch.setitem(code._MODIFIED_AT_IMPORT, code.PACKAGE / "text" / "normalise.py", 0)
    assert cache.key(words) is None


def test_another_function_gives_other_features():
    examples, language = pd.DataFrame({"left": ["It rained"], "right": ["We stayed in"]}), get_language("en")
    found = [describe_all(examples, language, lambda *spans, at=at: {"n": len(spans[at])}) for at in (0, 1)]
    assert [table["n"].item() for table in found] == [3, 4]


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(path.read_bytes()[:-1]),
        lambda path: path.write_bytes(path.read_bytes()[::-1]),
        lambda path: path.write_bytes(b""),
        Path.unlink,
    ],
)
@pytest.mark.parametrize("file", ["checksum", "value.zst"])
def test_a_damaged_entry_is_computed_again(own_cache, damage, file):
    cached = cache.stage("words")(words)
    assert cached("a b") == ["a", "b"]
    (path,) = own_cache.rglob(file)
    whole = path.read_bytes()
    damage(path)
    assert (cached("a b"), path.read_bytes()) == (["a", "b"], whole)


def test_a_killed_runs_draft_is_removed_and_a_live_ones_is_not(own_cache):
    waiting = "from discrel import cache; cache.entry('slow', 'key', lambda _: print(flush=True) or input())"
    run = subprocess.Popen([sys.executable, "-c", waiting], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    run.stdout.readline()
    (live,) = own_cache.glob(".draft-*")
    # The first release's drafts have no lock.
    for name in ("old", "new"):
        (own_cache / f".draft-{name}").mkdir()
    os.utime(own_cache / ".draft-old", (0, 0))
    with draft_folder(own_cache):
        pass
    assert {path.name for path in own_cache.iterdir()} == {live.name, ".draft-new"}
    run.kill()
    run.wait()
    cache.store("thing", "key", 1)
    assert {path.name for path in own_cache.iterdir()} == {"thing-key", ".draft-new"}


def test_runs_that_share_a_folder_leave_each_others_drafts_alone(tmp_path):
    def work(number):
        with draft_folder(tmp_path) as draft:
            (draft / "value").write_text(str(number))
            return int((draft / "value").read_text())

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(work, range(600))) == list(range(600))
