"""Which of a session's conditions are warnings."""

import pytest

from doublure_operator.manifests.events import event
from doublure_operator.resources.session import Condition
from tests.support.manifests import a_session

NOW = "2026-01-01T00:00:00Z"


@pytest.mark.parametrize(
    ("status", "reason", "kind"),
    [
        ("True", "Ready", "Normal"),
        ("False", "Starting", "Normal"),
        ("False", "SettingUp", "Normal"),
        ("False", "SetupFailed", "Warning"),
    ],
)
def test_only_a_fault_is_a_warning(status, reason, kind):
    condition = Condition(type="Ready", status=status, reason=reason, message="", last_transition_time=NOW)
    assert event(a_session(), condition, NOW)["type"] == kind
