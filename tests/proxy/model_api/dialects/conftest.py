from functools import cache, partial

import pytest

from tests.support.dialects import Exchange
from tests.support.sdks import SDKS


@pytest.fixture(scope="module")
def talk_to(proxy):
    client = cache(lambda sdk: SDKS[sdk][1](proxy.url))
    return lambda sdk, stream=True, **options: SDKS[sdk][0](client(sdk), stream=stream, **options)


@pytest.fixture
def exchange(proxy):
    return partial(Exchange, proxy.project)


@pytest.fixture
def mask(proxy):
    return proxy.project.engine.masker().mask
