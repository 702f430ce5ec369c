import os
import unicodedata

import pytest

from guard.actions.paths import MAX_FILE_BYTES, Workspace
from guard.actions.repos import canonical_repo


@pytest.mark.parametrize(
    "spelling",
    [
        "a/b c.py",
        "./a//b c.py",
        "x/../a/b c.py",
        "a\\b c.py",
        "{root}/a/b c.py",
        "file://{root}/a/b%20c.py",
        "~/a/b c.py",
    ],
)
def test_every_spelling_gives_one_path(tmp_path, monkeypatch, spelling):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert Workspace(tmp_path).locate(spelling.format(root=tmp_path)) == ("a/b c.py", None)


def test_a_path_outside_the_root_is_absolute(tmp_path):
    ws = Workspace(tmp_path / "app")
    assert ws.locate("../app-old/x") == (f"{tmp_path}/app-old/x", None)
    assert ws.locate("../" * 40) == ("/", None)
    assert ws.locate("c:\\work\\x") == ("C:/work/x", None)
    assert ws.locate("") == (".", None)


def test_relative_paths_follow_the_current_folder(tmp_path):
    assert Workspace(tmp_path, "a").at("b").at("../c").locate("x")[0] == "a/c/x"


def test_a_symlink_gives_both_names(tmp_path):
    (tmp_path / "deep/real").mkdir(parents=True)
    (tmp_path / "short").symlink_to("deep/real")
    (tmp_path / "dangling").symlink_to("deep/new.txt")
    ws = Workspace(tmp_path)
    assert ws.locate("short/x") == ("deep/real/x", "short/x")
    assert ws.locate("missing/../short/x") == ("deep/real/x", "short/x")
    assert ws.locate("short/../x") == ("deep/x", None)
    assert ws.locate("dangling") == ("deep/new.txt", "dangling")


@pytest.mark.parametrize("root", ["real", "alias"])
@pytest.mark.parametrize("spelled", ["real", "alias"])
def test_the_root_may_be_reached_by_a_symlink(tmp_path, root, spelled):
    (tmp_path / "real").mkdir()
    (tmp_path / "alias").symlink_to("real")
    assert Workspace(tmp_path / root).locate(f"{tmp_path}/{spelled}/x") == ("x", None)


def test_a_decomposed_name_is_composed_and_still_found(tmp_path):
    name = unicodedata.normalize("NFD", "café.txt")
    (tmp_path / name).write_text("menu")
    ws = Workspace(tmp_path)
    assert ws.locate(name)[0] == "café.txt"
    assert ws.read("café.txt") == "menu"


@pytest.mark.parametrize("name", ["pipe", "folder", "binary", "huge", "loop", "missing", "nul\0", "\ud800", "x" * 5000])
def test_only_regular_text_files_are_read(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "folder").mkdir()
    (tmp_path / "binary").write_bytes(b"\x89PNG\0\0")
    (tmp_path / "huge").write_text("a" * 9000)
    os.truncate(tmp_path / "huge", MAX_FILE_BYTES + 1)
    (tmp_path / "loop").symlink_to("loop")
    ws = Workspace(tmp_path)
    assert ws.read(ws.locate(name)[0]) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_read_alike(tmp_path, encoding):
    (tmp_path / "a").write_text("naïve", encoding)
    assert Workspace(tmp_path).read("a") == "naïve"


def test_the_origin_is_found_from_a_checkout_and_its_worktree(tmp_path):
    git = tmp_path / "main/.git"
    (git / "worktrees/side").mkdir(parents=True)
    (git / "worktrees/side/commondir").write_text("../..\n")
    (git / "config").write_text(
        '[remote "fork"]\n\turl = host:me/shop.git\n[remote "origin"]\n\turl = git@example.org:Acme/Shop.git\n'
    )
    (tmp_path / "side").mkdir()
    (tmp_path / "side/.git").write_text(f"gitdir: {git}/worktrees/side\n")
    assert Workspace(tmp_path / "main", "src").repo == Workspace(tmp_path / "side").repo == "acme/shop"
    (git / "config").write_text("[core]\n")
    assert Workspace(tmp_path / "main").repo is None


@pytest.mark.parametrize(
    "spelling",
    [
        "Acme/Shop",
        "github.com/acme/shop",
        "https://user:pw@github.com/acme/shop.git/",
        "ssh://git@example.org:22/acme/shop",
        "https://github.com/acme/shop/issues/4",
    ],
)
def test_every_spelling_gives_one_repo(spelling):
    assert canonical_repo(spelling) == "acme/shop"
