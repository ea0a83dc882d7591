"""What a project must survive on a small volume. `python -m tests.support.full_volume NAME FOLDER` runs one trial."""

import logging
import os
import shutil
import sys
import time
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path

from doublure.base.errors import StoreError
from doublure.policy import Policy
from doublure.project.project import open_project
from doublure.project.sent import COLLECTION

VOLUME_BYTES = 12 << 20


def _talk(project, number):
    """A conversation of 300 KB, with a host of its own. Gives the host and its surrogate."""
    host = f"db.wexlandy{'bcdfghjklm'[number // 10]}{'bcdfghjklm'[number % 10]}.fr"
    masked = project.engine.masker().mask(host)
    project.store.put_many(COLLECTION, str(number), ((str(block), os.urandom(15_000)) for block in range(20)))
    return host, masked


def _all_restore(folder, issued):
    with open_project(folder, Policy()) as project:
        return all(project.engine.masker().restore(masked) == host for host, masked in issued)


def old_history_makes_room(folder):
    log = BufferingHandler(1000)
    logging.getLogger("doublure.store").addHandler(log)
    with open_project(folder, Policy()) as project:
        assert project.store.room_warning() is None
        issued = [_talk(project, number) for number in range(60)]
        kept = project.store.scopes(COLLECTION)
        assert "MB free" in project.store.room_warning()
    logging.getLogger("doublure.store").removeHandler(log)
    assert 20 < len(kept) < 45 and kept == [str(number) for number in range(60 - len(kept), 60)]
    messages = [record.getMessage() for record in log.buffer]
    assert "MB free" in messages[0] and sum("was dropped" in message for message in messages) == 60 - len(kept)
    assert _all_restore(folder, issued)


def history_expires_once_something_else_has_filled_it(folder):
    with open_project(folder, Policy()) as project:
        project.store.put(COLLECTION, "one large block", "block", os.urandom(2_500_000))
        issued = [_talk(project, number) for number in range(12)]
    with suppress(OSError):
        (folder / "filler").write_bytes(bytes(shutil.disk_usage(folder).free))
    with open_project(folder, Policy()) as project:
        project.store.expire(COLLECTION, time.time())
        assert project.store.scopes(COLLECTION) == []
        issued += [_talk(project, number) for number in range(12, 24)]
        assert len(project.store.scopes(COLLECTION)) == 12
    assert _all_restore(folder, issued)


def what_may_not_be_dropped_is_refused_and_then_expires(folder):
    with open_project(folder, Policy()) as project:
        issued, refusal = [_talk(project, 0)], ""
        try:
            for number in range(200):
                project.store.put("kept", "", str(number), os.urandom(100_000))
        except StoreError as error:
            refusal = str(error)
        assert "disk is full" in refusal and number > 70
        assert project.store.expire("kept", time.time()) == 1
        issued += [_talk(project, number) for number in range(1, 10)]
    assert _all_restore(folder, issued)


TRIALS = [
    old_history_makes_room,
    history_expires_once_something_else_has_filled_it,
    what_may_not_be_dropped_is_refused_and_then_expires,
]

if __name__ == "__main__":
    {trial.__name__: trial for trial in TRIALS}[sys.argv[1]](Path(sys.argv[2]))
