"""Tasks from their order to their report, with the pod's scripts and the real Claude Code."""

import subprocess
from datetime import UTC, datetime

import httpx

from doublure.serving.task_reports import TaskReport
from doublure_cli.kubectl.results import Result
from doublure_operator.resources.task import Task
from doublure_operator.tasks.orders import order_files
from doublure_operator.tasks.progress import started
from tests.support.manifests import a_session, a_task
from tests.support.planted import HOST, leaks
from tests.support.proxy import wait_until
from tests.support.seats import logged

SESSION = a_session(repository={"url": "https://git.test/app.git"})
WRITES = [{"tool": "Write", "input": {"file_path": "${cwd}/host", "content": "${host}\n"}}]
DONE = [{"text": "Done."}]


def order(pod, session=SESSION, **spec):
    status = started("c", datetime.now(UTC)).model_dump(mode="json", exclude_none=True)
    task = Task.of(a_task(**spec) | {"status": status})
    pod.give_orders(order_files(session, [task], {task.uid: f"Note {HOST} down".encode()}))
    return task.uid


def ending(pod, uid):
    def report():
        found = TaskReport(**httpx.get(f"{pod.running.status_url}/tasks/{uid}", trust_env=False).json())
        return found.state not in (None, "Running") and found

    return wait_until(report)


def result(pod, uid, part):
    return pod.sh(f'sh "$AGENT_RUN/scripts/task_result.sh" {uid} {part}')


def bash(command):
    return [{"tool": "Bash", "input": {"command": command}}]


def runs(words):
    return subprocess.run(["pgrep", "--full", "--exact", words], capture_output=True).returncode == 0


def test_a_task_starts_from_the_origin_pushes_its_work_and_leaves_the_workspace_alone(pod, provider):
    pod.sh("echo mine > pool; cd ../seed; echo 6 > pool; git -c user.name=a -c user.email= commit -qam Six")
    pod.sh("git -C ../seed push -q ../origin main")
    provider.says(WRITES, bash("make --version"), DONE, host=r"Note (\S+) down")

    uid = order(pod, allowedTools=["Write", "Bash(make --version)"], pushBranch="fix/it's")
    report = ending(pod, uid)

    assert (report.state, report.denied_tools, report.tokens["output"] > 0) == ("Pushed", (), True)
    pushed = pod.sh("""cd ../origin; git log --format='%an %s' "fix/it's"; git show "fix/it's:host" """)
    assert pushed == f"nightly fix\na Six\na First\n{HOST}\n"
    assert f"+{HOST}" in result(pod, uid, "diff")
    assert Result.on_line(result(pod, uid, "events")).answer == "Done."
    assert pod.sh("git status --short; git worktree list | wc -l; git for-each-ref refs/tasks") == " M pool\n1\n"
    assert [(entry.actor, entry.details["task"]) for entry in logged(pod.running, "task")] == [
        ("system:serviceaccount:team:nightly", "fix")
    ]
    assert {entry.details["task"] for entry in logged(pod.running, "restore")} == {"fix"}
    assert leaks(provider.sent) == []


def test_a_denied_tool_fails_the_task_even_if_the_repository_allows_it(pod, provider):
    settings = '{"permissions": {"allow": ["Bash"], "defaultMode": "bypassPermissions"}}'
    pod.sh(f"mkdir .claude; echo '{settings}' > .claude/settings.json; echo Be terse. > CLAUDE.md; git add .")
    pod.sh("git -c user.name=a -c user.email= commit -qm Allow; git push -q")
    provider.says(WRITES, bash("touch ran"), DONE, host=r"Note (\S+) down")

    uid = order(pod, allowedTools=["Write"], pushBranch="denied")
    report = ending(pod, uid)

    assert (report.state, report.denied_tools) == ("ToolsDenied", ("Bash",))
    assert "Be terse." in provider.sent
    assert "denied" not in pod.sh("git ls-remote origin")
    assert "b/host" in result(pod, uid, "diff") and "b/ran" not in result(pod, uid, "diff")


def test_the_hooks_denial_can_be_tolerated_and_with_no_change_nothing_is_pushed(pod, provider):
    provider.says(bash("printenv"), DONE)
    report = ending(pod, order(pod, a_session(), allowedTools=["Bash"], tolerateDenials=True, pushBranch="same"))
    assert (report.state, report.denied_tools) == ("NothingToPush", ("Bash",))


def test_a_revision_that_is_not_there_fails_before_any_request(pod, provider):
    uid = order(pod, revision="no-such-branch")
    assert (ending(pod, uid).state, provider.record) == ("CheckoutFailed", [])
    assert "no-such-branch" in result(pod, uid, "errors")


def test_withdrawing_the_order_stops_all_that_the_task_started_and_removes_its_files(pod, provider):
    provider.says(bash("setsid nohup sh -c 'trap \"\" TERM; sleep 711' > /dev/null 2>&1 & sleep 712"), DONE)
    uid = order(pod, allowedTools=["Bash"])
    wait_until(lambda: runs("sleep 711") and runs("sleep 712"))

    pod.give_orders(order_files(SESSION, [], {}))

    wait_until(lambda: not (runs("sleep 711") or runs("sleep 712") or (pod.home / "doublure-tasks" / uid).exists()))


def test_the_pod_keeps_the_deadline_itself(pod, provider):
    provider.says([{"stall": 60}])
    assert ending(pod, order(pod, deadline="1s")).state == "DeadlineExceeded"
