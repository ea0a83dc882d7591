"""A pod's folders and its agent container's first process, on this machine, with a real proxy beside them."""

import os
import signal
import subprocess
from contextlib import contextmanager
from importlib.resources import files

from doublure.agents.agent_environment import agent_environment
from doublure.agents.profile import Wiring
from doublure.agents.profiles import CLAUDE
from doublure.serving.seats import Seat
from doublure_cli.kubectl.seats import entering
from doublure_operator.seats.files import places, seat_files
from doublure_proxy.seats.roster import Roster
from tests.support.proxy import running_proxy, wait_until

INES = Seat("oidc:iduarte", "Ines Duarte", "ines.duarte@tessary.fr")
OLAF = Seat("olaf.brekke@tessary.fr")
_FIRST_PROCESS = files("doublure_operator.manifests") / "keep_alive.sh"


class Pod:
    def __init__(self, root):
        self.root = root
        self.around = lambda command: command
        self.run, self.home, self.workspace = root / "run", root / "home", root / "workspace"
        for folder in ("home", "workspace", "tmp", "run/scripts", "run/seats", "run/work", "run/orders"):
            (root / folder).mkdir(parents=True)
        self.env = {"HOME": str(self.home), "TMPDIR": str(root / "tmp"), "PATH": "/usr/local/bin:/usr/bin:/bin"}
        self.env |= places(str(self.run), str(self.home), str(self.workspace))
        self.wire("http://127.0.0.1:9", "http://127.0.0.1:9", {})

    def wire(self, proxy_url, hook_url, routes):
        self.setup = CLAUDE.in_pod(Wiring(proxy_url, hook_url, routes, "anthropic"), str(self.workspace))
        self.env |= self.setup.env
        for name, text in seat_files(self.setup).items():
            (self.run / "scripts" / name).write_text(text)

    def clone(self):
        """Fills the workspace from a new repository, and gives that."""
        self.sh(
            "git init -q --bare -b main ../origin; git init -q -b main ../seed; cd ../seed; echo 5 > pool; git add .\n"
            "git -c user.name=a -c user.email=a@example.com commit -qm First; git push -q ../origin main\n"
            "git clone -q ../origin ../workspace"
        )
        return self.root / "origin"

    def command(self, script, seat=None):
        """As the plugin would start it."""
        return ["sh", "-c", f'{entering(seat) if seat else ""}\nexec sh -ec "$0"', script]

    def sh(self, script, seat=None):
        command = self.around(self.command(script, seat))
        done = subprocess.run(command, cwd=self.workspace, env=self.env, input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def container(self):
        marks = {"BREACH_MARK": str(self.run / "breach"), "WORK_MARK": str(self.run / "work" / "seen")}
        env = self.env | marks | {"AGENT_PROGRAM": "claude"}
        with subprocess.Popen(
            self.around(["sh", str(_FIRST_PROCESS)]), cwd=self.workspace, env=env, start_new_session=True
        ) as first:
            try:
                wait_until(self._is_answering)
                yield first
            finally:
                os.killpg(first.pid, signal.SIGKILL)

    @contextmanager
    def proxy(self, upstream, hook_url="http://127.0.0.1:9", **settings):
        listen = dict.fromkeys(("forward_listen", "status_listen"), "127.0.0.1:0")
        with running_proxy(self.root / "state", upstream, pod_dir=self.run, **listen, **settings) as proxy:
            self.wire(proxy.url, hook_url, agent_environment(proxy.forward_url, proxy.trust_dir))
            self.roster = Roster(proxy.project, self.run)
            yield proxy

    def give_orders(self, files):
        """As the kubelet would: what is not among them goes."""
        for name in sorted(files, key=lambda name: name.endswith(".prompt")):
            (self.root / "new").write_bytes(files[name])
            (self.root / "new").rename(self.run / "orders" / name)
        for path in (self.run / "orders").iterdir():
            if path.name not in files:
                path.unlink()

    def _is_answering(self):
        try:
            os.close(os.open(self.run / "seats" / "questions", os.O_WRONLY | os.O_NONBLOCK))
        except OSError:
            return False
        return True


def logged(proxy, event):
    return [entry for entry in proxy.project.log.entries() if entry.event == event]
