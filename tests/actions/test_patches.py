import pytest

from guard.actions import files
from guard.actions.patches import read_patch
from guard.actions.paths import Workspace


@pytest.fixture
def ws(tmp_path):
    (tmp_path / "app.py").write_text("start()\nstop()\n")
    return Workspace(tmp_path)


def summary(actions):
    return [(action.kind, action.path, action.added) for action in actions]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "patch",
    [
        "*** Begin Patch\n*** Add File: a/new.py\n+one\n+two\n*** End Patch\n",
        "  *** Begin Patch\n  *** Add File: a/new.py\n  +one\n  +two\n  *** End Patch\n",
        "--- /dev/null\n+++ b/a/new.py\t2026-01-01\n@@ -0,0 +1,9 @@\n+one\n+two\n",
        "diff --git a/a/new.py b/a/new.py\nnew file mode 100644\n@@ -0,0 +1 @@\n+one\n+two\n",
    ],
)
def test_a_patch_that_makes_a_file_is_a_write(ws, patch, ending):
    assert read_patch(ws, patch.replace("\n", ending)) == files.write(ws, "a/new.py", "one\ntwo\n")


@pytest.mark.parametrize(
    "patch",
    [
        "*** Begin Patch\n*** Update File: app.py\n@@\n start()\n-stop()\n+wait()\n*** End of File",
        "--- a/app.py\n+++ b/app.py\n@@ -1,7 +1,1 @@\n start()\n-stop()\n+wait()\n\\ No newline at end of file\n",
        "--- app.py.orig\n+++ app.py\n@@ -2 +2 @@\n-stop()\n+wait()\n",
        "```patch app.py\n<<<<<<< ORIGINAL\nstart()\nstop()\n=======\nstart()\nwait()\n>>>>>>> UPDATED\n```",
    ],
)
def test_a_patch_that_changes_a_file_is_an_edit(ws, patch):
    assert read_patch(ws, patch) == files.edit(ws, "app.py", "stop()", "wait()")


@pytest.mark.parametrize(
    "patch",
    [
        "*** Begin Patch\n*** Update File: app.py\n*** Move to: my app.py\n@@\n-stop()\n+wait()\n*** End Patch",
        "diff --git a/app.py b/my app.py\nrename from app.py\nrename to my app.py\n@@ -2 +2 @@\n-stop()\n+wait()\n",
    ],
)
def test_a_move_writes_the_new_place_and_deletes_the_old(ws, patch):
    expected = [("file.write", "my app.py", "start()\nwait()\n"), ("file.delete", "app.py", "")]
    assert summary(read_patch(ws, patch)) == expected


@pytest.mark.parametrize(
    "patch",
    [
        "*** Begin Patch\n*** Delete File: é.py\n*** End Patch",
        "--- a/é.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n",
        'diff --git "a/\\303\\251.py" "b/\\303\\251.py"\ndeleted file mode 100644\n',
    ],
)
def test_a_delete_is_read(ws, patch):
    assert read_patch(ws, patch) == files.delete(ws, "é.py")


def test_each_file_gets_its_own_lines(ws):
    patch = "--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- note\n+select 1\n"
    patch += "--- a/go.mod\n+++ b/go.mod\n@@\n+example.org/db v1.0.0"
    assert summary(read_patch(ws, patch)) == [
        ("file.write", "q.sql", "select 1"),
        ("file.write", "go.mod", "example.org/db v1.0.0"),
        ("package.add", "go.mod", "example.org/db"),
    ]


def test_a_diff_of_a_file_that_shows_another_patch_form_is_still_a_diff(ws):
    patch = "--- a/help.md\n+++ b/help.md\n@@ -1 +1,2 @@\n *** Begin Patch\n+more\n"
    assert summary(read_patch(ws, patch)) == [("file.write", "help.md", "more")]


@pytest.mark.parametrize("text", ["", "hello", "---\ntitle: x\n---", "+ a list\n- of things"])
def test_other_text_is_not_a_patch(ws, text):
    assert read_patch(ws, text) == []
