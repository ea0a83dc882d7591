"""What holds for every command: its help, and how it ends when its surroundings are not as it expects."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from doublure_cli.main import build
from tests.support.proxy import DOUBLURE

SPEC = Path(__file__).parents[2] / "examples" / "audit" / "spec.yaml"


def visible(command, name="doublure"):
    if inner := getattr(command, "commands", None):
        for word, one in inner.items():
            yield from () if one.hidden else visible(one, f"{name} {word}")
    else:
        yield pytest.param(name, command.help, id=name)


def after(preparation, *arguments):
    """The command, in a Python that has first run `preparation`."""
    program = f"import sys\nfrom doublure_cli import main\n{preparation}\nmain.main()"
    return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(("name", "text"), list(visible(typer.main.get_command(build()))))
def test_its_help_has_an_example(name, text):
    assert name in text.partition("Example")[2]


def test_help_loads_no_heavy_library():
    heavy = "pydantic", "rich", "yaml", "cryptography", "fastapi", "httpx", "numpy"
    done = after(f"sys.modules.update(dict.fromkeys({heavy}))", "--help")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("library", "command", "extra"),
    [("httpx", "demo", "local"), ("kopf", "operator --values v --namespace n --pod-name p --address ::1", "operator")],
)
def test_a_missing_library_is_named_with_the_extra_that_has_it(library, command, extra):
    done = after(f"sys.modules['{library}'] = None", *command.split())
    assert done.returncode == 2
    assert f"needs {library}" in done.stderr and f"`{extra}` extra" in done.stderr


def test_ctrl_c_while_the_commands_load_ends_it_quietly():
    done = after("import signal\nmain.build = lambda *_: signal.default_int_handler(signal.SIGINT, None)")
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.parametrize("closed", ["<&-", "</dev/null >&-"])
def test_a_closed_stream_counts_as_an_empty_one(tmp_path, closed):
    done = subprocess.run(["sh", "-c", f'"$0" mask --state-dir "$1" {closed}', DOUBLURE, tmp_path], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_what_the_terminal_cannot_spell_is_escaped():
    command, env = [DOUBLURE, "learn", "--dry-run", "--class", "person", "-"], {"PYTHONIOENCODING": "latin-1"}
    done = subprocess.run(command, input="Łukasz Kerbrat".encode(), env=os.environ | env, capture_output=True)
    assert done.stdout == b"person\t\\u0141ukasz Kerbrat\n"


@pytest.mark.parametrize(("email", "exit_code"), [("***", 0), ("mara@norvik.fr", 1)])
def test_a_reader_that_leaves_early_does_not_change_an_audits_verdict(email, exit_code):
    reader, writer = os.pipe()
    os.close(reader)
    command, table = [DOUBLURE, "audit", "--spec", SPEC, "--no-model"], f"id,email,city,notes\n1,{email},,\n"
    with os.fdopen(writer, "w") as pipe:
        done = subprocess.run(command, input=table, stdout=pipe, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (exit_code, "")


A_WORKER_INSIDE_A_NATIVE_LIBRARY = """
import threading, time, typing, pydantic

inside = threading.Event()
slow = pydantic.AfterValidator(lambda _: (inside.set(), time.sleep(0.001)))
adapter = pydantic.TypeAdapter(typing.Annotated[int, slow])
threading.Thread(target=lambda: all(map(adapter.validate_python, iter(int, 1))), daemon=True).start()
inside.wait()
"""


@pytest.mark.parametrize(("ending", "exit_code"), [("None", 0), ("sys.exit()", 0), ("sys.exit(3)", 3), ("1 / 0", 1)])
def test_it_ends_as_it_meant_to_while_a_thread_is_still_at_work(ending, exit_code):
    done = after(f"{A_WORKER_INSIDE_A_NATIVE_LIBRARY}\nmain.build = lambda *_: lambda: (print('done'), {ending})")
    assert (done.returncode, done.stdout) == (exit_code, "done\n")
