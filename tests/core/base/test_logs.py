import json
import subprocess
import sys

SCRIPT = """
import logging, threading, warnings
from doublure.base import logs
from doublure.base.errors import StoreError

logs.set_up()
own, library, host = logging.getLogger("doublure_proxy.server"), logging.getLogger("httpx"), "db." + "norvik.internal"
own.info("served %d", 2, extra={"route": "messages"})
own.error("failed: %s", StoreError("the disk is full"))
own.error("failed: %s", KeyError(host), extra={"cause": OSError(host)})
own.error("too few %s %s", host)
library.info("GET %s", host)
library.warning("retrying %s", host)
library.warning(f"retrying {host}")
warnings.warn(host)
thread = threading.Thread(target=int, args=(host,))
thread.start()
thread.join()
int(host)
"""


def test_logs_are_json_and_never_quote_an_exception_or_a_librarys_arguments():
    output = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True).stderr
    entries = [json.loads(line) for line in output.splitlines()]
    assert "norvik" not in output
    messages = [entry["message"] for entry in entries]
    assert messages[:4] == ["served 2", "failed: the disk is full", "failed: KeyError", "retrying %s"]
    assert entries[0]["route"] == "messages"
    assert [(entry["error"], bool(entry["stack"])) for entry in entries[-2:]] == [("ValueError", True)] * 2
