"""Copies the access log to a stream that a log collector reads."""

from itertools import islice
from typing import TextIO

import msgspec

from doublure.project.accesslog.chain import Entry
from doublure.project.accesslog.log import AccessLog
from doublure.project.accesslog.stored import StoredLog
from doublure.store import Store

_BATCH = 1000


def as_json(entry: Entry) -> str:
    """One line. It has the entry's hash, so the collector's copy is an anchor of its own."""
    return msgspec.json.encode({"log": "doublure-access", **msgspec.structs.asdict(entry)}).decode()


def stream_new(store: Store, stream: TextIO) -> None:
    """Write each entry not yet streamed, whichever process made it. After a crash, some may be written again."""
    log, stored = AccessLog(store), StoredLog(store)
    while entries := list(islice(log.entries(stored.link("streamed").number), _BATCH)):
        stream.writelines(f"{as_json(entry)}\n" for entry in entries)
        stream.flush()
        stored.set_link("streamed", entries[-1].link)
