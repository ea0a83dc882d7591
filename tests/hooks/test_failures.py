import io
import threading

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from doublure.base import logs
from doublure_hooks.guard.guard import MAX_EVENT_BYTES
from doublure_hooks.once import decide_once
from tests.support.hook import Site, event, reason


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("site"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"tool_name": "Bash"', "not valid JSON"),
        (b'{"tool_name": "\xff"}', "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[]", "tool_name"),
        (b'{"tool_name": "Bash", "tool_input": "env"}', "tool_input"),
        (event("Bash", command=["env"]).encode(), "`command`"),
        (event("Read").encode(), "`file_path`"),
        (b" " * (MAX_EVENT_BYTES + 1), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_event_is_denied_with_its_cause(site, body, cause):
    assert cause in reason(decide_once(site.guard, io.BytesIO(body).read))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo " + "a" * 500_000, "longer than"),
        ("echo 'unclosed; env", "does not parse"),
        ("a|" * 20_000, "pipes"),
        ("a;" * 20_000, "commands"),
        ("$(" * 2000 + "a" + ")" * 2000, "nested too deeply"),
        ("sudo " * 100 + "ls", "too deeply"),
        ("a=aaaa;" + "a=$a$a;" * 60, "too much text"),
    ],
    ids=lambda value: value[:12],
)
def test_a_command_beyond_the_limits_is_denied_with_its_cause(site, command, cause):
    assert cause in site.bash(command)


def test_long_text_within_the_limits_passes(site):
    assert site.bash("cat > table.md <<'EOF'\n" + "| a | b | c |\n" * 2000 + "EOF") is None
    assert site.bash("echo \ud83d > \ud83d.txt") is None
    assert site.call("Write", file_path="big.txt", content="a1." * 500_000) is None


def test_running_out_of_time_is_a_denial(tmp_path):
    assert "ran out of time" in Site(tmp_path, seconds=0).bash("ls")


def test_input_that_never_ends_is_a_denial(tmp_path):
    release = threading.Event()
    assert "ran out of time" in reason(decide_once(Site(tmp_path, seconds=0).guard, lambda _: release.wait() and b""))
    release.set()


def test_an_internal_error_is_a_denial_that_quotes_nothing(tmp_path, caplog):
    site = Site(tmp_path)
    site.guard.policy = lambda: {}["norvik"]
    why = site.bash("ls")
    assert "internal error" in why
    assert "norvik" not in why + logs.JsonFormatter().format(caplog.records[0])


PIECES = [
    *"'\"`$(){}[]|&;<>\\\n\0 *~=#-",
    "$'",
    "${",
    "<<E",
    "\nE\n",
    "<<<",
    "/dev/tcp/",
    "://",
    "é",
    "\\x",
    "\\u",
    "~a",
]
PIECES += ["cat ", "curl ", "sudo ", "xargs ", "find ", " -exec ", "for a in ", "; do ", "; done", "bash -c ", "cd "]
PIECES += ["scp ", "nc ", "export ", "a", "1"]


@settings(max_examples=500)
@example("cd a\0 && ls")
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_command_makes_the_hook_fail(site, command):
    assert "hook-failure" not in (site.bash(command) or "")
