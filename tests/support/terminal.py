"""A terminal for a test to type in and read: tmux, on a socket of the test's own."""

import shlex
from contextlib import contextmanager

from tests.support.cluster import eventually, run


class Terminal:
    def __init__(self, socket):
        self._socket = socket

    def tmux(self, *arguments, **options):
        return run("tmux", "-u", "-f", "/dev/null", "-S", self._socket, *arguments, **options).stdout

    @property
    def screen(self):
        return self.tmux("capture-pane", "-p", "-J")

    def wait_for(self, text):
        eventually(lambda: text in self.screen, explain=lambda: self.screen)

    def enter(self, line):
        self.tmux("send-keys", "-l", line)
        self.wait_for(line)
        self.tmux("send-keys", "Enter")


@contextmanager
def terminal_running(folder, *command):
    """On the way out the terminal vanishes, as it does when a connection is lost."""
    terminal = Terminal(folder / "tmux")
    terminal.tmux("new-session", "-d", "-x", "160", "-y", "50", f"{shlex.join(command)}; echo exited $?; sleep 600")
    try:
        yield terminal
    finally:
        terminal.tmux("kill-server", check=False)
        (folder / "tmux").unlink(missing_ok=True)
