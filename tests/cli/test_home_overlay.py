from pathlib import PurePath

from doublure.agents.profile import HomeOverlay
from doublure_cli.home_overlay import overlaid


def test_what_the_agent_saves_reaches_the_real_home_and_our_settings_do_not(tmp_path):
    (real := tmp_path / ".agent").mkdir()
    for name in ("settings.json", "projects.json"):
        (real / name).write_text("before")
    with overlaid(HomeOverlay("AGENT_HOME", tmp_path, PurePath(".agent/settings.json"), "ours", ["tmp"])) as home:
        seen = home / ".agent"
        assert [(seen / name).read_text() for name in ("settings.json", "projects.json")] == ["ours", "before"]
        for name in ("tmp/chat", "new", "renamed"):
            (seen / name).write_text("saved")
        (seen / "renamed").replace(seen / "projects.json")
    kept = {str(path.relative_to(real)): path.read_text() for path in real.rglob("*") if path.is_file()}
    assert kept == {"settings.json": "before", "projects.json": "saved", "tmp/chat": "saved", "new": "saved"}
    assert not home.exists()
