import pytest


@pytest.mark.parametrize(
    "script",
    [
        "cat > web/gate.js <<'END'\nlogin()\nEND",
        "cd web && cat <<-END >gate.js; ls\n\tlogin()\n\tEND",
        "echo 'login()' | sudo tee -a ./web/gate.js >/dev/null",
        "printf '%s\\n' 'login()' >> web/x/../gate.js",
        "{ echo 'login()'; } > web/gate.js",
        "(cd elsewhere); d=web; echo 'login()' > \"$d/gate.js\"",
        "pushd a; popd; echo 'login()' > web/gate.js",
        "echo 'login()' > t; cp t web/gate.js",
        "echo 'login()' > gate.js; mkdir web; mv gate.js web",
        "cp old/gate.js web/",
        "install -m 644 -t web old/gate.js",
        "cat old/gate.js > web/gate.js",
        "dd if=old/gate.js of=web/gate.js",
        "git -C old mv gate.js ../web/gate.js",
        "sed -i.bak -e 's|open()|login()|g' web/gate.js",
        "sed -i '' '3a login()' web/gate.js",
        "perl -pi -e 's/open/login()/' web/gate.js",
        "apply_patch <<'END'\n*** Begin Patch\n*** Add File: web/gate.js\n+login()\n*** End Patch\nEND",
        "git apply <<END\n--- /dev/null\n+++ b/web/gate.js\n@@ -0,0 +1 @@\n+login()\nEND",
        "patch -R -p1 <<END\n--- a/web/gate.js\n+++ b/web/gate.js\n@@ -1,2 +1 @@\n a\n-login()\nEND",
    ],
)
def test_every_way_to_write_a_file_gives_the_same_write(shell, tmp_path, script):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/gate.js").write_text("login()\n")
    assert shell(script).writes["web/gate.js"] == "login()"


@pytest.mark.parametrize(
    "script",
    [
        "touch web/a",
        "mkdir -p web/a",
        "> web/a",
        "make 2> web/a",
        "curl -sSLo web/a https://example.org/b",
        "wget -P web https://example.org/a?v=1",
        "git checkout v1 -- web/a",
        "git restore --source=v1 web/a",
        "ln -s ../b web/a",
    ],
)
def test_a_write_of_unknown_content_still_names_its_file(shell, script):
    write = shell(script).one("file.write")
    assert (write.path, write.effect) == ("web/a", "add")


def test_descriptors_and_devices_are_not_files(shell):
    assert shell("make >/dev/null 2>&1 3>&-; echo a >/dev/stderr").writes == {}


def test_two_heredocs_on_one_line_keep_their_own_text(shell):
    assert shell("cat <<A >a; cat <<B >b\none\nA\ntwo\nB").writes == {"a": "one", "b": "two"}


def test_braces_and_loops_name_each_file(shell):
    assert set(shell("for d in a b; do touch $d/{x,y}; done").writes) == {"a/x", "a/y", "b/x", "b/y"}


def test_a_glob_names_the_files_that_it_matches(shell, tmp_path):
    for name in ("LOG.md", "a.txt"):
        (tmp_path / name).touch()
    assert [action.path for action in shell("rm *.md *.py").of("file.delete")] == ["LOG.md", "*.py"]


def test_a_substitution_removes_its_pattern(shell):
    write = shell("sed -i 's/a\\.b/c/' f").one("file.write")
    assert (write.removed.strip(), write.added.strip()) == ("a.b", "c")


def test_a_move_deletes_its_source(shell):
    reading = shell("mv a b")
    assert (reading.one("file.delete").path, reading.one("file.write").origins) == ("a", ("a",))


def test_a_search_reads_its_files_and_not_its_pattern(shell):
    assert [action.path for action in shell("grep -A 2 key .env conf").of("file.read")] == [".env", "conf"]


@pytest.mark.parametrize(
    ("script", "packages"),
    [
        ("npm --prefix web i -D left-pad@1 @scope/ui", ["left-pad", "@scope/ui"]),
        ("yarn workspace web add left-pad", ["left-pad"]),
        ("python3.12 -m pip install -U -i https://example.org 'Flask[async]>=3' -e .", ["flask"]),
        ("uv pip install rich; poetry add -G dev black", ["rich", "black"]),
        ("echo rich > deps; pip install -r deps", ["rich"]),
        ("go get example.org/a/b@v1", ["example.org/a/b"]),
        ("cargo add serde --features derive", ["serde"]),
        ("sudo apt-get -y install jq", ["jq"]),
        ("dotnet add app.csproj package Serilog -v 3", ["serilog"]),
        ("npm install; npm view a; pip uninstall b; pip install --dry-run c", []),
    ],
)
def test_installs_name_their_packages(shell, script, packages):
    assert [action.package for action in shell(script).of("package.add")] == packages


def test_find_stands_for_the_names_that_it_looks_for(shell):
    reading = shell("find src -name '*.tmp' -not -name keep.tmp -delete")
    assert reading.one("file.delete").path == "src/*.tmp"


def test_an_edit_of_files_that_cannot_be_named_still_shows_its_text(shell):
    assert list(shell("grep -rl open . | xargs sed -i s/open/login/").writes.values()) == ["login"]


def test_text_that_a_substitution_keeps_is_not_removed(shell):
    write = shell("sed -i 's/start()/&\\nlogin()/' f").one("file.write")
    assert (write.removed, write.added.strip()) == ("", "login()")
