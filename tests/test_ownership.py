"""A file is ours to replace only while its bytes are those that we wrote."""

import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from discrel import DiscrelError, parallel
from discrel.cli import main
from discrel.corpora.sample import sample_examples
from discrel.files.ownership import RECORD, is_ours, replacing, require_replaceable
from discrel.runner import executions
from discrel.runner.chapters import CHAPTERS
from discrel.runner.destination import PUBLISHED, STYLE, Destination, chapter_places

PACKAGE = Path(parallel.__file__).parent
TEXT = Path(__file__).parent / "data" / "ordinary" / "sentence-ends.txt"
MINE = f"mine {TEXT} --language en --out"


def write(path, text="the user's own"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_as_ours(path, text="ours", **settings):
    with replacing(path, **settings) as draft:
        draft.write_text(text)
    return path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_refused(discrel, command, name, cause="--force"):
    """The command names the file and the cause, and changes nothing in the working folder."""
    before = contents(Path())
    status, printed = discrel(command)
    assert (status, name in printed, cause in printed) == (1, True, True), printed
    assert contents(Path()) == before


def test_any_changed_byte_makes_a_file_the_users(tmp_path):
    path = write_as_ours(tmp_path / "a b\né.csv")
    for position in range(len("ours")):
        write(path, "ours"[:position] + "X" + "ours"[position + 1 :])
        assert not is_ours(path)
    assert is_ours(write(path, "ours"))


def test_a_copy_under_another_name_is_the_users(tmp_path):
    assert not is_ours(Path(shutil.copy(write_as_ours(tmp_path / "a.csv"), tmp_path / "kept.csv")))


def test_a_file_that_is_edited_while_its_successor_is_written_stays(tmp_path):
    path = write_as_ours(tmp_path / "a.csv")
    with pytest.raises(DiscrelError, match="--force"), replacing(path) as draft:
        draft.write_text("new")
        write(path)
    assert path.read_text() == "the user's own"


def test_not_even_force_replaces_a_folder(tmp_path):
    with pytest.raises(DiscrelError, match="is a folder"):
        require_replaceable(tmp_path, force=True)


def test_simultaneous_writers_leave_every_file_ours(tmp_path):
    paths = [tmp_path / f"{number % 5}.csv" for number in range(100)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write_as_ours, paths, map(str, range(100))))
    assert all(map(is_ours, paths))


@pytest.mark.parametrize("last_step", ["os._exit(9)", "(os.replace(*paths), os._exit(9))"])
def test_a_run_that_is_killed_before_or_after_the_move_leaves_the_file_ours(tmp_path, last_step):
    path = write_as_ours(tmp_path / "a.csv")
    program = f"""
import os, pathlib, sys
from discrel.files.ownership import replacing
pathlib.Path.replace = lambda *paths: {last_step}
with replacing(sys.argv[1]) as draft:
    draft.write_text("new")
"""
    assert subprocess.run([sys.executable, "-c", program, path], check=False).returncode == 9
    assert path.read_text() == ("new" if "replace" in last_step else "ours")
    assert is_ours(path)


def test_a_damaged_record_costs_one_force(tmp_path):
    path = write_as_ours(tmp_path / "a.csv")
    (tmp_path / RECORD).write_bytes(b"\xff cut sh")
    assert not is_ours(path)
    assert is_ours(write_as_ours(path, force=True))


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (f"{MINE} notes.csv", "notes.csv"),
        (f"{MINE} notes.parquet", "notes.parquet"),
        ("audit export --language en --profile sample --out notes.csv", "notes.csv"),
        ("run union --profile sample --out out", "out/results/union.csv"),
        ("run union --profile sample --out out", "out/results/claims.csv"),
        ("run union --profile sample --out out", "out/results/predictions/union.csv"),
        ("run union --profile sample --out out", "out/chapters/union.ipynb"),
        ("run union --profile sample --out out", "out/html/index.html"),
        ("run union --profile sample --out out", "out/results/notes/union.json"),
        ("run union --profile sample --out out --sweep seed 1 2", "out/sweep.csv"),
        ("build --out out", "out/html/index.html"),
        ("build --out out --pdf", "out/discrel.pdf"),
    ],
)
def test_a_users_file_stops_the_command_before_any_work(discrel, tmp_path, command, name):
    theirs = write(tmp_path / name)
    status, printed = discrel(command)
    assert (status, name in printed, "--force" in printed) == (1, True, True), printed
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [theirs]
    assert theirs.read_text() == "the user's own"


@pytest.mark.parametrize("name", ["mined.csv", "mined.parquet"])
def test_mine_replaces_an_empty_file_or_its_own_or_any_by_force(discrel, tmp_path, name):
    write(tmp_path / name, "")
    assert [discrel(f"{MINE} {name}")[0] for _ in range(2)] == [0, 0]
    write(tmp_path / name)
    assert "Wrote 4 examples" in discrel(f"{MINE} {name} --force")[1]


@pytest.mark.parametrize(
    "edit",
    [
        lambda table: table.assign(checked="yes"),
        lambda table: table.assign(left="Corrected by hand"),
        lambda table: table.head(2),
    ],
    ids=["a column added", "a span corrected", "rows deleted"],
)
@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_mined_examples_that_were_worked_on_are_the_users(discrel, kind, edit):
    assert discrel(f"{MINE} mined.{kind}")[0] == 0
    assert is_ours(Path(f"mined.{kind}"))
    table = getattr(pd, f"read_{kind}")(f"mined.{kind}")
    getattr(edit(table), f"to_{kind}")(f"mined.{kind}", index=False)
    assert_refused(discrel, f"{MINE} mined.{kind}", f"mined.{kind}")


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("text.csv --language en", "text.csv"),
        ("texts --language en", "texts/new.csv"),
        ("text.csv --language en", "hard.csv"),
        ("text.csv --language en", "symbolic.csv"),
        ("symbolic.csv --language en", "text.csv"),
        ("texts --language en", "text.csv"),
        (f"{TEXT} --language en --connectives text.csv", "text.csv"),
        (f"{TEXT} --language language.yml", "language.csv"),
    ],
)
def test_not_even_force_lets_mine_replace_an_input(discrel, tmp_path, arguments, name):
    text = write(tmp_path / "text.csv")
    (tmp_path / "hard.csv").hardlink_to(text)
    (tmp_path / "symbolic.csv").symlink_to(text)
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "linked.txt").symlink_to(text)
    (tmp_path / "language.csv").hardlink_to(shutil.copy(PACKAGE / "languages" / "en.yml", "language.yml"))
    assert_refused(discrel, f"mine {arguments} --force --out {name}", name, "also be an input")


def test_a_folder_with_the_name_of_the_language_is_no_input(discrel, tmp_path):
    (tmp_path / "en").mkdir()
    assert discrel(f"{MINE} en/mined.csv")[0] == 0


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("-p natural out/results/baselines.csv", "out/results/baselines.csv"),
        ("-p natural out/sweep.csv --sweep seed 1 2", "out/sweep.csv"),
        ("-p natural mine.csv -p mapping out/results/claims.csv", "out/results/claims.csv"),
    ],
)
def test_not_even_force_lets_a_run_replace_an_input(discrel, tmp_path, options, name):
    examples = sample_examples("fr")[["left", "right", "relation"]]
    mapping = pd.DataFrame(dict.fromkeys(["label", "relation"], examples["relation"].unique()))
    write(tmp_path / "mine.csv", examples.to_csv(index=False))
    write(tmp_path / name, (mapping if "mapping" in options else examples).to_csv(index=False))
    command = f"run baselines --profile sample --out out --force {options}"
    assert_refused(discrel, command, name, "also be an input")


RUN = "run natural --profile sample --out run"
SWEEP = "run natural --profile sample --sweep seed 0 --out sweep"


@pytest.fixture(scope="module")
def first_runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PYTHONSAFEPATH", "")
        assert [main(command.split()) for command in (RUN, SWEEP)] == [0, 0]
    return folder


@pytest.fixture
def moved_runs(first_runs, tmp_path):
    """A run and a sweep, in another folder than the one that they were written to."""
    shutil.copytree(first_runs, tmp_path, dirs_exist_ok=True)


@pytest.mark.usefixtures("moved_runs")
def test_an_unchanged_rerun_needs_no_flag_in_a_moved_folder(discrel):
    assert discrel(SWEEP)[0] == 0
    assert discrel(RUN)[0] == 0


@pytest.mark.usefixtures("moved_runs")
def test_a_run_is_ours_without_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path / "empty"))
    written = [path for path in contents(tmp_path) if not path.name.startswith(".discrel")]
    assert len(written) > 50
    assert all(map(is_ours, written))


@pytest.mark.usefixtures("moved_runs")
@pytest.mark.parametrize("command", [RUN, "redraw --out run"])
def test_a_cell_added_to_a_runs_notebook_stays(discrel, command):
    notebook = nbformat.read("run/chapters/natural.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("My own thought."))
    nbformat.write(notebook, "run/chapters/natural.ipynb")
    assert_refused(discrel, command, "run/chapters/natural.ipynb")


@pytest.mark.usefixtures("moved_runs")
def test_a_column_added_to_a_sweeps_table_stays_until_it_is_forced(discrel):
    pd.read_csv("sweep/sweep.csv").assign(note="mine").to_csv("sweep/sweep.csv", index=False)
    assert_refused(discrel, SWEEP, "sweep/sweep.csv")
    assert discrel(f"{SWEEP} --force")[0] == 0
    assert "note" not in pd.read_csv("sweep/sweep.csv")
    assert is_ours(Path("sweep/sweep.csv"))


@pytest.mark.usefixtures("moved_runs")
@pytest.mark.parametrize(
    ("command", "name"),
    [
        (RUN, "run/results/natural.csv"),
        (RUN, "run/results/claims.csv"),
        (RUN, "run/html/chapters/natural.html"),
        (RUN, f"run/html/{STYLE}"),
        ("redraw --out run", "run/results/natural.csv"),
        ("run union --profile sample --out run", "run/html/_sources/chapters/natural.ipynb"),
        (SWEEP, "sweep/sweep.svg"),
        (SWEEP, "sweep/index.html"),
        (SWEEP, "sweep/1-0/results/natural.csv"),
    ],
)
def test_a_line_added_to_any_file_of_a_run_stays(discrel, command, name):
    Path(name).write_bytes(Path(name).read_bytes() + b"mine\n")
    assert_refused(discrel, command, name)


@pytest.mark.usefixtures("moved_runs")
def test_a_notebook_that_is_edited_during_a_redraw_stays(discrel, monkeypatch):
    notebook = Path("run/chapters/natural.ipynb")

    def execute_while_the_user_edits(source, *_):
        write(notebook)
        return source

    monkeypatch.setattr(executions, "execute", execute_while_the_user_edits)
    status, printed = discrel("redraw --out run")
    assert (status, "--force" in printed, notebook.read_text()) == (1, True, "the user's own")


def test_an_earlier_releases_run_needs_force(tmp_path):
    for folder in ("results", "chapters"):
        shutil.copytree(PUBLISHED / folder, tmp_path / folder)
    places = chapter_places(CHAPTERS.values())
    with pytest.raises(DiscrelError, match="--force"):
        Destination(tmp_path).check(places)
    Destination(tmp_path, force=True).check(places)


def test_publishing_leaves_no_record_to_commit(tmp_path):
    write(tmp_path / "results" / "claims.csv")
    with Destination(tmp_path, is_published=True).writing("results/claims.csv") as draft:
        draft.write_text("new")
    assert contents(tmp_path) == {tmp_path / "results" / "claims.csv": b"new"}


def build_with(page, destination):
    for name in (page, STYLE):
        write(destination.folder / "built" / name, "built")
    destination.move_pages_in(destination.folder / "built")


def test_a_new_build_removes_only_the_pages_of_the_last(tmp_path):
    html, destination = tmp_path / "html", Destination(tmp_path)
    theirs = [write(html / ".git" / "HEAD"), write(html / "CNAME")]
    for page in ("old.html", "new.html"):
        destination.check(destination.page_places())
        build_with(page, destination)
    assert all(path.exists() for path in theirs)
    assert [path.name for path in html.glob("*.html")] == ["new.html"]


@pytest.mark.parametrize("next_page", ["old.html", "new.html"])
def test_a_page_that_is_edited_during_a_build_is_neither_replaced_nor_removed(tmp_path, next_page):
    build_with("old.html", Destination(tmp_path))
    write(tmp_path / "html" / "old.html")
    before = contents(tmp_path / "html")
    with pytest.raises(DiscrelError, match=r"old\.html exists"):
        build_with(next_page, Destination(tmp_path))
    assert contents(tmp_path / "html") == before


def test_a_log_gets_a_plain_line_now_and_then(capsys):
    with parallel.progress(None, "Parsing", 4, disable=False) as bar:
        bar.delay = bar.mininterval = 0
        for _ in range(4):
            time.sleep(0.001)
            bar.update()
    assert capsys.readouterr().err == "Parsing: 25% after 00:00\n"
