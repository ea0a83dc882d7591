import asyncio
import os
import time

from doublure_proxy.pod import following
from doublure_proxy.pod.marks import Marks
from doublure_proxy.reloading import PolicyFile
from doublure_proxy.status import Status


def test_a_proxy_reports_its_pod_and_restarts_for_new_settings_once_no_request_is_open(tmp_path, monkeypatch):
    monkeypatch.setattr(following, "_LOOK_SECONDS", 0)
    for folder in ("settings", "fence", "work"):
        (tmp_path / folder).mkdir()
    digest, seen = tmp_path / "settings" / "digest", tmp_path / "work" / "seen"
    status, restarts = Status(PolicyFile(None)), []

    async def look(idle_seconds):
        status.idle_clocks = [lambda: idle_seconds]
        for _ in range(3):
            await asyncio.sleep(0)
        return status.report()

    async def run():
        digest.write_text("first")
        task = asyncio.create_task(following.follow_pod(tmp_path, "first", status, lambda: restarts.append(1)))
        assert {"isolated": None, "settingsDigest": "first"}.items() <= (await look(9)).items()
        Marks(tmp_path / "fence").armed.touch()
        assert (await look(9))["isolated"] is True
        for target, code in (("7", 7), ("db.norvik.internal", None)):
            (tmp_path / "work" / "setup").symlink_to(target)
            assert (await look(9))["setupExitCode"] == code
            (tmp_path / "work" / "setup").unlink()
        seen.touch()
        os.utime(seen, (0, time.time() - 3600))
        (tmp_path / "fence" / "breach").touch()
        digest.write_text("second")
        report = await look(0)
        assert (report["isolated"], report["worklessSeconds"] >= 3600, restarts) == (False, True, [])
        await look(1)
        assert (restarts, task.done()) == ([1], True)

    asyncio.run(run())
