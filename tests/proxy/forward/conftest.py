import pytest

from tests.support.forward import running_forward


@pytest.fixture
def forward(tmp_path):
    with running_forward(tmp_path) as forward:
        yield forward
