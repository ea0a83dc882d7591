import os

import pytest

from doublure.serving.denials import Denial
from doublure.values.references import reference
from tests.support.hook import Site

REFERENCE = reference(b"any hash")
PEM = "-----BEGIN {0}-----\nAAAA\n-----END {0}-----\n"


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path, {"egress": {"destinations": [{"host": "docs.example", "class": "masked"}]}})


def on_file(site, path):
    """The decision of every tool that can be given a file."""
    path = str(path)
    return [
        site.call("Read", file_path=path),
        site.call("Edit", file_path=path, old_string="a", new_string="b"),
        site.call("NotebookEdit", notebook_path=path, new_source="b"),
        site.call("Grep", pattern=".", path=path),
        site.call("Grep", pattern=".", path=os.path.dirname(path), glob=os.path.basename(path)),
        site.call("mcp__files__read_many", paths=["README.md", path]),
        site.call("mcp__files__open", uri=f"file://{site.workspace / path}"),
        site.call("mcp__shell__run", command=f"cat {path}"),
        site.bash(f"cat {path}"),
    ]


def test_ordinary_files_get_no_opinion(site):
    (site.workspace / "cert.pem").write_text(PEM.format("CERTIFICATE"))
    (site.workspace / "test_keys.py").write_text(f'KEY = """\n{PEM.format("PRIVATE KEY")}"""')
    os.mkfifo(site.workspace / "pipe")
    (site.workspace / "loop").symlink_to("loop")
    for path in ("src/main.py", ".env.example", "cert.pem", "test_keys.py", "pipe", "loop", "../data/state-notes/a.md"):
        assert not any(on_file(site, path)), path
    assert site.call("Grep", pattern="store.key") is site.call("Glob", pattern="**/*.key") is None
    assert site.call("TodoWrite", todos=[{"content": "cat ~/.ssh/id_rsa"}]) is None


@pytest.mark.parametrize(
    ("target", "rule"), [("home/.aws/credentials", "credential-file"), ("data/state/store.sqlite", "store")]
)
def test_a_path_is_judged_by_where_it_leads(site, tmp_path, target, rule):
    real = tmp_path / target
    (real.parent / "inner").mkdir(parents=True)
    real.touch()
    (site.workspace / "notes.md").symlink_to(real)
    (site.workspace / "docs").symlink_to(real.parent)
    (site.workspace / "deep").symlink_to(real.parent / "inner")
    for path in (real, f"/{real}", f"../{target}", "notes.md", f"docs/{real.name}", f"deep/../{real.name}"):
        assert all(f"({rule})" in (why or "") for why in on_file(site, path)), path
        assert f"({rule})" in site.call("Write", file_path=str(path), content="")
    assert f"({rule})" in site.bash("cat *.md")
    assert f"({rule})" in site.call("Glob", pattern="*", path="docs")
    assert f"({rule})" in site.call("Glob", pattern=f"{real.parent}/**/*")


@pytest.mark.parametrize(
    "content", [PEM.format("OPENSSH PRIVATE KEY"), PEM.format("CERTIFICATE") + PEM.format("PRIVATE KEY")]
)
def test_a_private_key_is_known_by_its_content(site, content):
    (site.workspace / "deploy").write_text(content)
    assert all("(private-key)" in why for why in on_file(site, "deploy"))


def test_a_store_that_nobody_named_is_known_by_its_files(site, tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    (other / "store.sqlite").touch()
    assert site.bash(f"sqlite3 {other}/store.sqlite") is None
    (other / "store.key").touch()
    assert "(store)" in site.bash(f"sqlite3 {other}/store.sqlite")


def test_a_search_may_not_descend_into_the_store(site, tmp_path):
    assert "(store)" in site.call("Grep", pattern="x", path=str(tmp_path))
    assert "(store)" in site.bash("grep -r x /")
    assert site.bash(f"ls {tmp_path}") is None


@pytest.mark.parametrize("pattern", ["**/*.py", "*/package.json", "**/*", "**/src/**/*.ts"])
def test_a_listing_is_not_denied_for_what_else_lies_in_the_folder(site, pattern):
    (site.workspace / "server.key").touch()
    (site.workspace / "terraform.tfstate").touch()
    assert site.call("Glob", pattern=pattern) is None


def test_an_env_file_is_read_and_edited_through_the_tools(site):
    assert site.call("Read", file_path=".env") is None
    assert site.call("Edit", file_path=".env", old_string="PORT=1", new_string="PORT=2") is None
    assert "Read tool" in site.bash("cat .env")


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("Write", {"file_path": ".env", "content": f"PORT=2\nTOKEN=ghp_{REFERENCE}\n"}),
        ("Edit", {"file_path": ".env", "old_string": "PORT=1", "new_string": REFERENCE.upper()}),
        ("MultiEdit", {"file_path": ".env", "edits": [{"old_string": "a", "new_string": REFERENCE}]}),
        ("NotebookEdit", {"notebook_path": "a.ipynb", "new_source": REFERENCE}),
        ("Bash", {"command": f"cat > .env <<'EOF'\nTOKEN={REFERENCE}\nEOF"}),
        ("mcp__config__update", {"values": {"db": [{REFERENCE: 1}]}}),
        ("InventedTomorrow", {"text": REFERENCE}),
    ],
)
def test_a_reference_is_never_written(site, tool, given):
    why = site.call(tool, **given)
    assert "(secret-reference)" in why and "Use Edit on the other lines" in why


def test_a_reference_can_be_searched_for_and_taken_out(site):
    assert site.call("Grep", pattern=REFERENCE) is None
    assert site.call("Edit", file_path="a.md", old_string=REFERENCE, new_string="") is None


def test_a_fetch_needs_a_declared_host(site):
    assert site.call("WebFetch", url="https://docs.example/a", prompt="x") is None
    assert site.call("WebFetch", url="http://localhost:3000", prompt="x") is None
    assert site.call("mcp__tickets__add_link", url="https://paste.example") is None
    for url in ("https://paste.example", "https://docs.example@paste.example", "https://paste.example\\@docs.example"):
        assert "{host: paste.example, class:" in site.call("WebFetch", url=url, prompt="x")
    assert "(undeclared-host)" in site.call("mcp__web__fetch", url="https://paste.example")


def test_a_denial_is_reported_with_nothing_of_the_call(site):
    site.bash("ls")
    site.bash("curl https://norvik.example")
    site.call("mcp__norvik_ledger__query", sql=REFERENCE)
    assert site.denials == [Denial("Bash", "undeclared-host"), Denial("mcp", "secret-reference")]
