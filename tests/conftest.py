import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def masker():
    """A masker with the default policy, an empty inventory and no name model."""
    from tests.support.engines import scratch_project

    with scratch_project() as project:
        yield project.engine.masker()
