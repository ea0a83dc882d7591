"""Doublure as a user installs it: with uv or pipx, outside the checkout, with an empty model cache."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import pytest

from tests.support.claude import Answer, claude_binary, claude_environment, print_arguments
from tests.support.proxy import Chat
from tests.support.standin import running_standin

ROOT = Path(__file__).parents[2]
OFFLINE = ROOT / "tests/agents/offline.sh"
TEXT = "Ask Mara Lindqvist about pg-main.norvik.internal, at 10.42.7.15."
PRIVATE = ("Lindqvist", "norvik", "10.42.7.15")
NOWHERE = "http://127.0.0.1:9"

# The first test waits for the libraries and the model.
pytestmark = pytest.mark.timeout(900)


class Installed(NamedTuple):
    program: Path
    home: Path

    def __call__(self, *arguments, upstream=NOWHERE, env=None, exit_code=0, input=""):
        env = env or claude_environment(self.home, upstream)
        command = [self.program, *arguments]
        done = subprocess.run(command, cwd=self.home, env=env, input=input, capture_output=True, text=True)
        assert done.returncode == exit_code, done.stderr
        return done


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def built(source, folder):
    pip("wheel", "--no-deps", "--no-cache-dir", "--wheel-dir", folder, source)
    (wheel,) = folder.glob("*.whl")
    return wheel


def installed(tool, requirement, folder):
    """Both keep their environments, programs and caches in `folder`."""
    constraints = ROOT / "constraints.txt"
    arguments = {
        "uv": ["tool", "install", "--constraints", constraints],
        "pipx": ["install", "--backend", "pip", "--pip-args", f"--no-compile --constraint '{constraints}'"],
    }
    places = {"UV_TOOL_DIR": "tools", "UV_TOOL_BIN_DIR": "bin", "UV_CACHE_DIR": "cache"}
    places |= {"PIPX_HOME": "tools", "PIPX_BIN_DIR": "bin", "PIPX_MAN_DIR": "man"}
    env = os.environ | {name: str(folder / place) for name, place in places.items()}
    command = [sys.executable, "-m", tool, *arguments[tool], "--quiet", "--python", sys.executable, requirement]
    subprocess.run(command, env=env, check=True)
    (folder / "home").mkdir()
    return Installed(folder / "bin" / "doublure", folder / "home")


def contents(wheel):
    with ZipFile(wheel) as archive:
        return {entry.filename: entry.CRC for entry in archive.infolist()}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    yield folder
    # Nearly a gigabyte, which pytest would keep.
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def wheel(folder):
    return built(ROOT, folder / "dist")


@pytest.fixture(scope="module")
def first_use(wheel, folder):
    """The only command that may go online, so it keeps this machine's way to the hub."""
    doublure = installed("uv", f"{wheel}[local]", folder / "local")
    env = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "DOUBLURE_", "PYTHON"))}
    return doublure, doublure("demo", env=env | {"HOME": str(doublure.home)})


@pytest.fixture
def doublure(first_use):
    return first_use[0]


def test_the_wheel_holds_the_shipped_policies_and_every_data_file(wheel):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = [ROOT / package for package in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]
    files = [file.relative_to(package.parent) for package in packages for file in package.rglob("*.*")]
    files += (Path("doublure", file.relative_to(ROOT)) for file in ROOT.glob("policies/**/*.*"))
    assert {str(file) for file in files if file.suffix != ".pyc"} - contents(wheel).keys() == set()


def test_a_git_url_gives_the_same_package(wheel, tmp_path):
    # A repository of the tree as it stands, since the checkout's own may lack what is not yet committed.
    repository = tmp_path / "doublure.git"
    git = ["git", "--git-dir", repository, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
    for arguments in (["add", "--all"], ["commit", "--quiet", "--no-gpg-sign", "--message", "The tree"]):
        subprocess.run([*git, "--work-tree", ROOT, *arguments], cwd=ROOT, check=True)
    assert contents(built(f"git+file://localhost{repository}", tmp_path / "dist")) == contents(wheel)


def test_with_no_extra_the_plugin_works_and_each_command_names_the_one_that_it_needs(wheel, folder):
    plain = installed("pipx", wheel, folder / "plain")
    plugin = plain._replace(program=plain.program.with_name("kubectl-doublure"))
    assert "kubectl doublure attach" in plugin("--help").stdout
    for command in ("demo", "run -- true", f"proxy --upstream {NOWHERE}", "mask", "audit --sent"):
        assert plain(*command.split(), exit_code=2).stderr.endswith("with its `local` extra\n")


def test_the_demo_fetches_the_model_with_a_progress_bar(first_use):
    _, demo = first_use
    assert "model.safetensors: 100%" in demo.stderr
    assert "person 1" in demo.stdout and "None of these is in" in demo.stdout


def test_mask_restores_exactly_and_takes_a_shipped_policy(doublure):
    masked = doublure("mask", input=TEXT).stdout
    assert not any(value in masked for value in PRIVATE)
    assert doublure("restore", input=masked).stdout == TEXT
    assert doublure("mask", "--policy", "triage", input="203.0.113.7 in Lyon").stdout == "[ip-1] in [city-1]"


def test_audit_blocks_the_example(doublure):
    example = ROOT / "examples" / "audit"
    report = doublure("audit", example / "users.csv", "--spec", example / "spec.yaml", exit_code=1).stdout
    assert "| 4 | `email` | EMAIL_ADDRESS |" in report


def test_run_masks_and_guards_claude_code(doublure):
    """The installation needs the network, and the agent must have none."""
    offline = [OFFLINE] if subprocess.run([OFFLINE, "true"]).returncode == 0 else []
    script = "import sys, tests.install.test_package as t; t.run_claude_code(t.Installed(*map(t.Path, sys.argv[1:])))"
    subprocess.run([*offline, sys.executable, "-c", script, *doublure], cwd=ROOT, check=True)


def run_claude_code(doublure):
    with running_standin() as provider:
        provider.says([{"tool": "Bash", "input": {"command": "printenv"}}], [{"text": "${prompt}"}])
        agent = claude_binary(), *print_arguments(TEXT)
        done = doublure("run", "--upstream", provider.url, "--", *agent, upstream=provider.url)
    assert Answer.read(done).text == TEXT
    assert not any(value in provider.sent for value in PRIVATE)
    assert "hook-denial" in doublure("log", "show").stdout


def test_the_proxy_masks_and_restores(doublure):
    with running_standin() as provider:
        command = [doublure.program, "proxy", "--listen", "127.0.0.1:0", "--upstream", provider.url]
        env = claude_environment(doublure.home, provider.url)
        with subprocess.Popen(command, cwd=doublure.home, env=env, stderr=subprocess.PIPE, text=True) as proxy:
            try:
                url = next(json.loads(line)["url"] for line in proxy.stderr if '"serving"' in line)
                (reply,) = Chat(url).say(TEXT)
            finally:
                proxy.terminate()
                proxy.communicate()
    assert (reply["text"], proxy.returncode) == (TEXT, 0)
    assert not any(value in provider.sent for value in PRIVATE)


def test_the_shell_completes_a_command(doublure):
    asked = {"_DOUBLURE_COMPLETE": "complete_bash", "COMP_WORDS": "doublure ma", "COMP_CWORD": "1"}
    assert doublure(env=asked).stdout == "mask\n"
