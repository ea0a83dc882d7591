import pytest

from tests.support.standin import running_standin


@pytest.fixture
def provider():
    with running_standin() as provider:
        yield provider
