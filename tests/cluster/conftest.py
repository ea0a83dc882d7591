"""Fixtures for the tests that need a real cluster. Run them with `make test-cluster`."""

import os
from contextlib import closing

import pytest

from tests.support.cluster import STATE
from tests.support.onlooker import Onlooker
from tests.support.outside import outside_host
from tests.support.sessions import Release, Team, delete_teams, provider_outside
from tests.support.workplace import running_workplace


def pytest_collection_modifyitems(items):
    # The upgrade starts from a cluster with no release, so it comes before all that need one.
    items.sort(key=lambda item: "released" not in getattr(item, "fixturenames", ()))
    for item in items:
        item.add_marker(pytest.mark.timeout(600))


@pytest.fixture(scope="session")
def outside():
    with outside_host() as host:
        yield host


@pytest.fixture(scope="session")
def standin(outside):
    """The stand-in provider, for fixtures that outlive a test."""
    with provider_outside(outside) as provider:
        yield provider


@pytest.fixture
def provider(standin):
    """The stand-in provider, with no script and an empty record."""
    standin.script = None
    standin.record.clear()
    return standin


@pytest.fixture(scope="session")
def onlooker():
    with closing(Onlooker()) as watching:
        yield watching


@pytest.fixture(scope="session")
def release(standin, onlooker):
    for flag in ("enforcement-off", "node-open"):
        (STATE / flag).unlink(missing_ok=True)
    delete_teams()
    release = Release(standin.values)
    release.upgrade()
    yield release
    if not os.environ.get("KEEP_SESSIONS"):
        delete_teams()


@pytest.fixture(scope="session")
def team(release):
    return Team()


@pytest.fixture(scope="session")
def session(team):
    """One ready session with the default policy. Tests share it, and must leave it ready."""
    return team.session("shared")


@pytest.fixture(scope="session")
def workplace(team, outside, tmp_path_factory):
    """A second shared session, with a cloned repository and a destination of each main class."""
    with running_workplace(team, outside, tmp_path_factory.mktemp("git")) as running:
        yield running


@pytest.fixture(autouse=True)
def shared_sessions_are_ready(request):
    """A hole that one test makes in the whole cluster's network stops them too."""
    if "workplace" in request.fixturenames:
        request.getfixturevalue("workplace").session.wait_until_ready()
    if "session" in request.fixturenames:
        request.getfixturevalue("session").wait_until_ready()
