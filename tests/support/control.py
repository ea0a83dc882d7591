"""The real `doublure proxy` with a control socket, called as `kubectl doublure` calls it."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.proxy import DOUBLURE, ProxyProcess, detector_that_finds_nothing, running_app


class ControlledProxy(ProxyProcess):
    def __init__(self, socket, state_dir, upstream, *flags, env=None):
        super().__init__(state_dir, upstream, *flags, env={"DOUBLURE_CONTROL_SOCKET": str(socket)} | (env or {}))
        self.socket = socket

    def begin(self, *arguments, caller="officer@corp.example", **streams):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        env = {"PATH": os.defpath, "DOUBLURE_CONTROL_SOCKET": str(self.socket)}
        return subprocess.Popen([DOUBLURE, "control", "--caller", caller, *map(str, arguments)], env=env, **streams)

    def control(self, *arguments, input=b"", exit_code=0, **options):
        """What the command printed: its errors, if it is meant to fail."""
        call = self.begin(*arguments, **options)
        output, errors = call.communicate(input, timeout=120)
        assert call.returncode == exit_code, (output, errors, self.log)
        return errors if exit_code else output

    def start_again(self):
        """What the kubelet does when the proxy has ended by itself."""
        assert self.process.wait(60) == 0
        self.start()


@contextmanager
def controlled_proxy(state_dir, upstream, *flags, env=None):
    # A socket's path must be short, and a test's own folder is not.
    with TemporaryDirectory() as folder, running_app(detector_that_finds_nothing) as detector:
        socket = Path(folder, "control.sock")
        with ControlledProxy(socket, state_dir, upstream, "--detector-url", detector, *flags, env=env) as proxy:
            yield proxy
