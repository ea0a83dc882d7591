from functools import cache

import pytest

from tests.support.sdks import SDKS


@pytest.fixture(scope="module")
def talk_to(proxy):
    client = cache(lambda sdk: SDKS[sdk][1](proxy.url))
    return lambda sdk, stream=True, **options: SDKS[sdk][0](client(sdk), stream=stream, **options)
