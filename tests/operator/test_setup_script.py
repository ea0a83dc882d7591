import subprocess

import pytest

from doublure_operator.manifests import setup_script
from doublure_operator.resources.session import Agent


@pytest.fixture
def start(tmp_path):
    """As at each start of the agent's container. Gives the exit code, and what reached the container's log."""

    def run(script):
        lines = setup_script.starting(Agent(setup=script), f"{tmp_path}/setup", f"{tmp_path}/outcome")
        done = subprocess.run(["sh", "-c", f"{lines}wait"], cwd=tmp_path, capture_output=True, text=True)
        return int(str((tmp_path / "outcome").readlink())), done.stdout + done.stderr

    return run


def test_a_script_runs_when_it_is_new_or_changed_or_has_failed(start, tmp_path):
    good, bad = "echo a >> ran", "echo b >> ran; echo private; false; echo c >> ran"
    assert [start(script) for script in (good, good, bad, bad)] == [(0, ""), (0, ""), (1, ""), (1, "")]
    assert (tmp_path / "setup" / "output").read_text() == "private\n"
    assert (start(good), (tmp_path / "ran").read_text().split()) == ((0, ""), ["a", "b", "b", "a"])


@pytest.mark.parametrize(
    "script",
    [
        "\ufeff#!/usr/bin/env python3\r\nprint('it\\'s $(HOME)')\r\n",
        'words=("it\'s" \'$(HOME)\')\r\necho "${words[@]}"',
    ],
)
def test_a_script_runs_as_it_was_written(start, tmp_path, script):
    assert (start(script), (tmp_path / "setup" / "output").read_text()) == ((0, ""), "it's $(HOME)\n")
