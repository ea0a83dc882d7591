import subprocess

import pytest

from tests.support.planted import FILE
from tests.support.standin import running_standin


@pytest.fixture(scope="session", autouse=True)
def offline():
    """A real agent would otherwise be one wrong setting away from a real service."""
    links = subprocess.run(["ip", "-o", "link", "show", "up"], capture_output=True, text=True).stdout.splitlines()
    assert len(links) == 1, "run these with `make test-agents`"


@pytest.fixture
def provider():
    with running_standin() as provider:
        yield provider


@pytest.fixture
def workspace(tmp_path):
    (folder := tmp_path / "work").mkdir()
    (folder / "service.yaml").write_text(FILE)
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    return folder
