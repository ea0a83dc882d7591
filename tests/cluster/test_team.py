"""Two people and a task work in one project at the same moment, each with the real Claude Code."""

import json
import subprocess
from contextlib import ExitStack

from tests.support.cluster import eventually
from tests.support.planted import EMAIL, HOST, PARTS, leaks
from tests.support.sessions import PROVIDER_KEY
from tests.support.terminal import terminal_running

INES, OLAF, ROBOT = "ines.duarte@tessary.fr", "olaf.brekke@tessary.fr", "release-robot"
# No tool call goes on until all three have begun.
TOGETHER = "mkdir -p /tmp/met; mktemp -p /tmp/met; until [ $(ls /tmp/met | wc -l) -ge 3 ]; do sleep 0.2; done"


def scene(prompt, command):
    calls = [[{"tool": "Bash", "input": {"command": each}}] for each in (TOGETHER, command)]
    return {"prompt": prompt, "turns": [*calls, [{"text": "${result}\n\n" + f"{prompt}: finished"}]]}


def test_two_people_and_a_task_work_at_once_and_nothing_leaks_and_the_log_names_each(workplace, provider, tmp_path):
    session = workplace.session
    users = [f"--user={user}" for user in (INES, OLAF, ROBOT)]
    session.kubectl("create", "rolebinding", "whole-team", "--clusterrole=doublure-user", *users)
    provider.script = {
        "scenes": [
            scene("Look at the servers", f"{workplace.psql}; {workplace.ssh}"),
            scene(
                "Commit it", "git commit -q --allow-empty -m Mine; git log -1 --format=%ae; grep host: database.yaml"
            ),
            scene("Widen the pool", "sed -i 's/pool: 5/pool: 50/' database.yaml; grep host: database.yaml"),
        ]
    }

    with ExitStack() as stack:
        terminals = {}
        for user in (INES, OLAF):
            (folder := tmp_path / user[:4]).mkdir()
            no_git_name = ("env", f"GIT_DIR={folder}", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1")
            attach = ("kubectl", "doublure", "attach", session.name, "-n", session.namespace, f"--as={user}")
            terminals[user] = stack.enter_context(
                terminal_running(folder, *no_git_name, *attach, "--", "--allowedTools", "Bash")
            )
        for user, prompt in ((INES, "Look at the servers"), (OLAF, "Commit it")):
            terminals[user].wait_for("for shortcuts")
            terminals[user].enter(prompt)
        task = session.task(
            "widen", f"--as={ROBOT}", prompt="Widen the pool", allowedTools=["Bash"], pushBranch="wider"
        )
        task.wait_for("Pushed")
        terminals[INES].wait_for("Look at the servers: finished")
        terminals[OLAF].wait_for("Commit it: finished")
        screens = {user: terminal.screen for user, terminal in terminals.items()}
        credentials = (PROVIDER_KEY, workplace.cluster_token, *workplace.credentials)
        search = "grep -rlsF -D skip -f - /proc/[0-9]*/environ /proc/[0-9]*/cmdline /run /etc /tmp /home /workspace"
        found = session.sh(f"{search} || true", input="\n".join(credentials))
        control = session.sh(f"{search} || true", input=HOST)
        for terminal in terminals.values():
            terminal.enter("/exit")
            terminal.wait_for("exited 0")

    assert HOST in screens[INES] and EMAIL in screens[INES] and "Commit it" not in screens[INES]
    assert OLAF in screens[OLAF] and "Look at the servers" not in screens[OLAF]
    pushed = subprocess.check_output(["git", "show", "--format=%an", "wider"], cwd=workplace.origin, text=True)
    result = json.loads(task.result("-o", "json", f"--as={ROBOT}").stdout)
    assert pushed.startswith(ROBOT) and "+  pool: 50" in pushed
    assert HOST in result["answer"] and "+  pool: 50" in result["diff"]

    assert (found, "/workspace/database.yaml" in control) == ("", True)
    assert leaks(provider.sent + json.dumps(task.status), (*PARTS, "duarte", "brekke", "tessary")) == []

    def named():
        entries = map(json.loads, session.plugin("log", "show", "--json").stdout.splitlines())
        return {(entry["event"], *map(entry["details"].get, ("person", "task", "class"))) for entry in entries}

    restores = {("restore", INES, None, None), ("restore", OLAF, None, None), ("restore", ROBOT, "widen", None)}
    connections = {("egress", INES, None, kind) for kind in ("ssh", "postgres")} | {
        ("egress", ROBOT, "widen", "internal")
    }
    eventually(lambda: named() >= restores | connections, 10, named)
