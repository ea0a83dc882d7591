import codecs
import json

import pytest
from typer.testing import CliRunner

from doublure.base.errors import InputError, PolicyError
from doublure.policy import parse_policy
from doublure.project.project import open_project
from doublure.project.served import remember_policy
from doublure_cli.main import build
from tests.support.engines import ADDRESS, HOST, left_in

TEXT = f"réglé sur {HOST}\r\nnamespace: treasury\r\npeer {ADDRESS}\r\n"


@pytest.fixture
def doublure(tmp_path):
    def run(*arguments, stdin=None):
        environment = {"DOUBLURE_STATE_DIR": str(tmp_path / "state")}
        return CliRunner().invoke(build(), list(map(str, arguments)), stdin, environment, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_file_keeps_its_encoding_and_gives_the_same_result(doublure, tmp_path, mark, encoding):
    plain = doublure("mask", stdin=TEXT.encode()).stdout_bytes.decode()
    assert not left_in(plain, "norvik", "treasury", ADDRESS)
    (file := tmp_path / "notes.txt").write_bytes(mark + TEXT.encode(encoding))
    masked = doublure("mask", file).stdout_bytes
    assert masked == mark + plain.encode(encoding)
    assert doublure("restore", stdin=masked).stdout_bytes == file.read_bytes()


def test_json_gives_the_text_and_counts_by_class(doublure):
    result = json.loads(doublure("mask", "--json", stdin=TEXT.encode()).stdout)
    assert result["counts"] == {"host": 1, "namespace": 1, "ip": 1}
    assert not left_in(result["text"], "norvik")


def test_a_restore_is_logged_without_the_real_value(doublure):
    surrogate = doublure("mask", stdin=ADDRESS).stdout
    doublure("restore", stdin=surrogate)
    log = doublure("log", "show").stdout
    assert surrogate in log
    assert ADDRESS not in log


def test_a_restore_where_nothing_was_masked_says_so_and_makes_no_project(doublure, tmp_path):
    done = doublure("restore", stdin=TEXT.encode())
    assert done.stdout_bytes == TEXT.encode()
    assert "no project in" in done.stderr
    assert not (tmp_path / "state").exists()


def test_a_missing_or_binary_file_is_named(doublure, tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*nothing\.txt"):
        doublure("mask", tmp_path / "nothing.txt")
    with pytest.raises(InputError, match="binary"):
        doublure("mask", stdin=b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff")


def test_explain_names_the_rule(doublure, tmp_path):
    (policy := tmp_path / "policy.yaml").write_text("rules: [{zone: norvik.fr, action: open}]")
    assert "sent as it is. Rule: rules[0]" in doublure("explain", "wiki.norvik.fr", "--policy", policy).stdout
    assert "replaced by a surrogate" in doublure("explain", ADDRESS).stdout
    assert "same for everyone" in doublure("explain", "127.0.0.1").stdout
    assert json.loads(doublure("explain", "hello", "--json").stdout) == []


def test_mask_says_when_it_does_not_use_the_projects_last_policy(doublure, tmp_path):
    assert "Note" not in doublure("mask", stdin="hello").stderr
    with open_project(tmp_path / "state", parse_policy("")) as project:
        remember_policy(project.store, parse_policy("style: labels"))
    assert "give --policy" in doublure("mask", stdin="hello").stderr


def test_policy_check_and_schema(doublure, tmp_path):
    (policy := tmp_path / "policy.yaml").write_text("scope: project\nstile: labels\n")
    with pytest.raises(PolicyError, match=r"policy\.yaml:2: unknown key stile"):
        doublure("policy", "check", policy)
    assert "style" in json.loads(doublure("policy", "schema").stdout)["properties"]
