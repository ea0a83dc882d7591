"""The hook's policy, as its file changes."""

import pytest

from doublure_hooks.watched_policy import WatchedPolicy


@pytest.mark.parametrize("text", ["", "hook: ["], ids=["being saved", "invalid"])
def test_the_last_good_policy_stays_until_there_is_another(tmp_path, text):
    (path := tmp_path / "policy.yaml").write_text("hook: {disable: [helm-values]}")
    policy = WatchedPolicy(path)
    first = policy()
    path.write_text(text)
    assert policy() is first
    path.write_text("hook: {disable: []}")
    assert not policy().hook.disable
