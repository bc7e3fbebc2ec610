import subprocess
import tarfile
from dataclasses import replace

import pandas as pd
import pytest

from discrel import cache
from discrel.corpora.sources import Source
from discrel.errors import DiscrelError, UnreachableError

PINNED = {"data/a.txt": b"one\r\ntwo\n", "data/b é.txt": b"three\n"}
OTHERS = {"data/deeper/c.txt": b"no", "README": b"no"}
DIGEST = r"find . -type f -printf '%P\n' | LC_ALL=C sort | xargs -d '\n' sha256sum | sha256sum"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def shell(command, folder):
    return subprocess.run(command, shell=True, cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("DISCREL_MIRROR", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Pinned to the first of two commits of a local repository."""
    monkeypatch.delenv("DISCREL_OFFLINE")
    repository = write(tmp_path / "repository", PINNED | OTHERS)
    commit = "git -c core.autocrlf=false add . && git -c user.name=T -c user.email=t@example.org commit -qm."
    shell(f"git init -q && git config uploadpack.allowFilter true && {commit}", repository)
    # A plain checkout would now change the line endings.
    write(repository, {".gitattributes": b"*.txt eol=crlf\n"})
    pinned = shell(f"{commit.replace('add .', 'add .gitattributes')} && git rev-parse HEAD", repository)
    shell(f"echo later > data/a.txt && {commit}", repository)
    digest = shell(DIGEST, write(tmp_path / "pinned", PINNED)).split()[0]
    return Source("tiny", repository.as_uri(), pinned.strip(), ["data/*.txt"], 2, 15, digest)


@pytest.fixture
def archive(source, tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "tiny.tar.xz", "w:xz") as file:
        file.add(tmp_path / "pinned" / "data", "data")
    monkeypatch.setenv("DISCREL_MIRROR", str(tmp_path))
    monkeypatch.setenv("DISCREL_OFFLINE", "1")
    return tmp_path / "tiny.tar.xz"


def test_git_fetches_the_pinned_files_once(source, monkeypatch):
    assert contents(source.folder()) == PINNED
    monkeypatch.setenv("DISCREL_OFFLINE", "1")
    assert contents(source.folder()) == PINNED


def test_the_users_default_object_format_does_not_matter(source, monkeypatch):
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    assert contents(source.folder()) == PINNED


def test_the_mirror_gives_the_same_files(source, archive):
    assert contents(source.folder()) == PINNED


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[::-1]]
)
def test_a_damaged_archive_is_named_and_caches_nothing(source, archive, own_cache, damage):
    archive.write_bytes(damage(archive.read_bytes()))
    with pytest.raises(DiscrelError, match=r"tiny\.tar\.xz is damaged"):
        source.folder()
    assert not list(own_cache.iterdir())


def test_other_content_is_refused(source, own_cache):
    with pytest.raises(DiscrelError, match="not the pinned ones"):
        replace(source, paths=["data/a.txt"]).folder()
    assert not list(own_cache.iterdir())


def test_a_failed_fetch_says_why_and_caches_nothing(source, own_cache, tmp_path):
    with pytest.raises(UnreachableError, match=r"Cannot fetch tiny.*not appear to be a git repository"):
        replace(source, repository=(tmp_path / "gone").as_uri()).folder()
    assert not list(own_cache.iterdir())


def test_offline_forbids_the_download(source, monkeypatch):
    monkeypatch.setenv("DISCREL_OFFLINE", "1")
    with pytest.raises(UnreachableError, match="DISCREL_OFFLINE"):
        source.folder()


def test_an_interrupted_entry_leaves_nothing(own_cache):
    def interrupted(draft):
        (draft / "half").write_text("…")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.entry("thing", "key", interrupted)
    assert not list(own_cache.iterdir())


def test_the_first_of_two_runs_wins_an_entry():
    def overtaken(draft):
        (draft / "by").write_text("slow")
        cache.entry("thing", "key", lambda other: (other / "by").write_text("quick"))

    assert (cache.entry("thing", "key", overtaken) / "by").read_text() == "quick"


def test_a_key_sees_every_cell_of_a_long_table():
    table = pd.DataFrame({"text": [str(number) for number in range(1000)]})
    assert cache.key(table) == cache.key(table.copy())
    assert (
        len(
            {
                cache.key(table),
                cache.key(table.replace("500", "x")),
                cache.key(table, 1),
                cache.key(table[::-1]),
            }
        )
        == 4
    )
