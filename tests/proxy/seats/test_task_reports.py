"""A task's report is written in the agent's container and read by anyone, so it is tried as a way in and out."""

import os
from uuid import uuid4

import httpx
import pytest

from tests.support.planted import HOST
from tests.support.seats import Pod


@pytest.fixture(scope="module")
def pod(tmp_path_factory):
    pod = Pod(tmp_path_factory.mktemp("pod"))
    (pod.root / "credential").write_text("Succeeded Bash")
    with pod.proxy("http://127.0.0.1:9") as pod.running:
        yield pod


@pytest.mark.parametrize(
    ("write", "state", "tools"),
    [
        (lambda path: path.write_text(f"ToolsDenied\nBash\nmcp__{HOST}\n{HOST}"), "ToolsDenied", "Bash mcp other"),
        (lambda path: path.write_text(HOST), None, ""),
        (lambda path: path.write_bytes(b"\xff" * 2**20), None, ""),
        (lambda path: path.symlink_to(path.parents[2] / "credential"), None, ""),
        (os.mkfifo, None, ""),
        (lambda path: None, None, ""),
    ],
    ids=["names", "a value", "junk", "a link", "a pipe", "nothing"],
)
def test_only_fixed_words_leave_and_no_other_file_is_read(pod, write, state, tools):
    write(pod.run / "work" / f"task-{(uid := uuid4())}")
    report = httpx.get(f"{pod.running.status_url}/tasks/{uid}", trust_env=False).json()
    assert report == {"state": state, "denied_tools": tools.split(), "tokens": {"input": 0, "output": 0, "cached": 0}}
