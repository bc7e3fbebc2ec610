"""A command replaces only what discrel wrote."""

import shutil
import time
from pathlib import Path

import pandas as pd
import pytest

from discrel import parallel
from discrel.runner.chapters import choose_chapters
from discrel.runner.destination import PLACES, PUBLISHED, STYLE, check_destination, move_pages

TEXT = Path(__file__).parent / "data" / "ordinary" / "sentence-ends.txt"
MINE = f"mine {TEXT} --language en --out"


def write(path, text="the user's own"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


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
        ("build --out out", "out/html/index.html"),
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


@pytest.mark.parametrize("change", [{"checked": "yes"}, {"left": "Corrected by hand"}])
def test_mined_examples_that_were_worked_on_are_the_users(discrel, tmp_path, change):
    discrel(f"{MINE} mined.csv")
    pd.read_csv("mined.csv").assign(**change).to_csv("mined.csv", index=False)
    assert discrel(f"{MINE} mined.csv")[0] == 1


def test_the_published_chapters_pass_for_our_own(tmp_path):
    for folder in ("results", "chapters"):
        shutil.copytree(PUBLISHED / folder, tmp_path / folder)
    chapters = choose_chapters([], {})
    assert all((tmp_path / PLACES["results.csv"].format(each.name)).exists() for each in chapters)
    check_destination(tmp_path, chapters)


def test_a_new_build_removes_only_the_pages_of_the_last(tmp_path):
    html = tmp_path / "html"
    theirs = [write(html / ".git" / "HEAD"), write(html / "CNAME")]
    for page in ("old.html", "new.html"):
        check_destination(tmp_path)
        for name in (page, STYLE):
            write(tmp_path / "built" / name)
        move_pages(tmp_path / "built", html)
    assert all(path.exists() for path in theirs)
    assert [path.name for path in html.glob("*.html")] == ["new.html"]


def test_a_log_gets_a_plain_line_now_and_then(capsys):
    with parallel.progress(None, "Parsing", 4, disable=False) as bar:
        bar.delay = bar.mininterval = 0
        for _ in range(4):
            time.sleep(0.001)
            bar.update()
    assert capsys.readouterr().err == "Parsing: 25% after 00:00\n"
