from uuid import uuid4

import pytest

from doublure.policy import Policy
from doublure.project.counters import Counters
from tests.support.proxy import Chat, running_proxy
from tests.support.standin import running_standin


@pytest.fixture(scope="module")
def _provider():
    with running_standin() as provider:
        yield provider


@pytest.fixture
def provider(_provider):
    _provider.record.clear()
    _provider.script = None
    return _provider


@pytest.fixture(scope="module")
def proxy(_provider, tmp_path_factory):
    """One project for a whole module, with no name model."""
    with running_proxy(tmp_path_factory.mktemp("state"), _provider.url) as proxy:
        yield proxy


@pytest.fixture
def chat(proxy, provider):
    return Chat(proxy.url, {"x-claude-code-session-id": str(uuid4())})


@pytest.fixture
def set_policy(proxy):
    yield lambda **policy: proxy.project.engine.set_policy(Policy.model_validate(policy))
    proxy.project.engine.set_policy(Policy())


@pytest.fixture
def counted(proxy):
    """How much a counter has grown during the test."""
    counters = Counters(proxy.project.store)
    before = counters.totals()
    return lambda name: counters.totals().get(name, 0) - before.get(name, 0)
