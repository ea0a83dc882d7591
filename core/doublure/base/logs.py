"""JSON logs that cannot carry a real value by accident.

An exception's text and a library's arguments often quote their input, so neither is printed: a failure
shows as its type and the lines that it passed through.
"""

import json
import logging
import sys
import threading
import traceback
from datetime import UTC, datetime
from pathlib import Path
from types import TracebackType
from typing import TextIO

from doublure.base.errors import DoublureError

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_FRAMES_SHOWN = 6


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
        }
        if record.name.startswith("doublure"):
            entry["message"] = _own_message(record)
            entry |= {name: _shown(value) for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
        else:
            # A template is the library's own text. A message with no arguments may have been formatted already.
            entry["message"] = str(record.msg) if record.args else "(text withheld)"
            entry["at"] = f"{record.filename}:{record.lineno}"
        if record.exc_info and (error := record.exc_info[1]):
            entry["error"] = describe(error)
            frames = traceback.extract_tb(error.__traceback__)[-_FRAMES_SHOWN:]
            entry["stack"] = [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(entry, default=lambda value: type(value).__name__)


def describe(error: BaseException) -> str:
    """What may be said of a failure. Our own errors are written to hold no real value; others give their type."""
    return str(error) if isinstance(error, DoublureError) else type(error).__name__


def set_up(level: int = logging.INFO, stream: TextIO | None = None) -> None:
    """Send all logging to `stream` (stderr), uncaught exceptions and warnings too. Libraries log from WARNING up."""
    handler = logging.StreamHandler(stream)
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # A record that fails to format would be printed raw, with its arguments.
    logging.raiseExceptions = False
    for part in ("", "_audit", "_cli", "_detector", "_hooks", "_operator", "_proxy"):
        logging.getLogger(f"doublure{part}").setLevel(level)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda failure: _log_uncaught(failure.exc_type, failure.exc_value, failure.exc_traceback)


def _own_message(record: logging.LogRecord) -> str:
    template = str(_shown(record.msg))
    if isinstance(record.args, tuple) and record.args:
        return template % tuple(map(_shown, record.args))
    return template


def _shown(value: object) -> object:
    return describe(value) if isinstance(value, BaseException) else value


def _log_uncaught(_kind: type[BaseException], error: BaseException | None, _stack: TracebackType | None) -> None:
    logging.getLogger(__name__).critical("uncaught exception", exc_info=error)
