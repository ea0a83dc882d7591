"""DoublureTasks: who may make one, how it ends, and the examples. test_team.py has one that works beside people."""

import json
import subprocess

import pytest
import yaml

from tests.support.cluster import ROOT, SYSTEM, eventually, get, run
from tests.support.planted import HOST, leaks
from tests.support.sessions import PROVIDER_KEY

OPERATOR = f"--as=system:serviceaccount:{SYSTEM}:doublure-operator"


def refusal(resource, *flags):
    return run("kubectl", "create", "--dry-run=server", "-f-", *flags, input=json.dumps(resource), check=False).stderr


def from_secret(name, **more):
    return {"promptFrom": {"secretKeyRef": {"name": name, **more}}}


@pytest.fixture(scope="module")
def developer(session):
    session.kubectl("create", "rolebinding", "task-author", "--clusterrole=doublure-user", "--user=noor")
    session.kubectl("create", "role", "only-tasks", "--verb=create", "--resource=doubluretasks")
    session.kubectl("create", "rolebinding", "only-tasks", "--role=only-tasks", "--user=stranger")
    return "--as=noor"


def test_a_task_gives_its_author_no_right_that_they_lack(team, developer):
    def task(**spec):
        return team.resource("DoublureTask", "tried", spec={"session": "shared", **spec})

    signed = task(prompt="Go")
    signed["metadata"]["annotations"] = {"doublure.dev/changed-by": "someone-else"}
    made = run("kubectl", "create", "--dry-run=server", "-f-", "-ojson", developer, input=json.dumps(signed)).stdout

    assert json.loads(made)["metadata"]["annotations"] == {"doublure.dev/changed-by": "noor"}
    assert "doubluresessions/agent" in refusal(task(prompt="Go"), "--as=stranger")
    for spec, cause in [
        (from_secret("doublure-provider", key="api-key"), "a Secret that you may read"),
        ({"promptFrom": {"configMapKeyRef": {"name": "doublure-shared"}}}, "a ConfigMap that you may read"),
        ({}, "one of prompt or promptFrom"),
        ({"prompt": "Go", "allowedTools": ["--settings=x"]}, "spec.allowedTools"),
        ({"prompt": "Go", "revision": "--upload-pack=x"}, "spec.revision"),
        ({"prompt": "Go", "pushBranch": "+HEAD:main"}, "spec.pushBranch"),
    ]:
        assert cause in refusal(task(**spec), developer), spec


def test_only_the_operator_writes_orders_and_it_writes_no_other_secret(team):
    orders = team.resource("Secret", "doublure-other.orders", "v1", type="doublure.dev/orders")
    key = team.resource("Secret", "doublure-provider", "v1", stringData={"api-key": "another"})
    replaced = run(
        "kubectl",
        "replace",
        "--raw",
        f"/api/v1/namespaces/{team.namespace}/secrets/doublure-provider?dryRun=All",
        "-f-",
        OPERATOR,
        input=json.dumps(key),
        check=False,
    )

    assert refusal(orders, OPERATOR) == ""
    assert "only the operator writes" in refusal(orders)
    assert "only a session's orders" in refusal(team.resource("Secret", "any", "v1"), OPERATOR)
    assert "only a session's orders" in replaced.stderr


def test_a_prompt_comes_from_a_secret_that_is_granted_and_never_from_a_credential(team, session, provider):
    team.secret("asked", {"prompt": f"Is {HOST} up?"})
    task = session.task("secret", **from_secret("asked"))
    message = task.wait_for("PromptUnavailable")["conditions"][0]["message"]
    for command in message.split("`")[1::2]:
        run(*command.split())
    session.kubectl("wait", "doubluretask/secret", "--for=condition=Complete", "--timeout=120s")
    stolen = session.task("stolen", **from_secret("doublure-provider", key="api-key"))

    assert f"Is {HOST} up?" in task.result().stdout
    assert task.status["tokens"]["output"] > 0
    assert "takes a credential" in stolen.wait_for("PromptUnavailable")["conditions"][0]["message"]
    assert session.sh(f"grep -rlF {PROVIDER_KEY} /run/doublure /home/agent || true") == ""
    assert leaks(provider.sent + json.dumps(task.status)) == []


def test_tasks_queue_and_deleting_stops_one_and_a_restart_fails_one_for_good(session, provider):
    def sleeps(seconds):
        return f"\nsleep {seconds}" in session.sh("ps -eo args")

    turns = [[{"tool": "Bash", "input": {"command": "echo begun >> half; sleep ${seconds}"}}]]
    provider.says(*turns, seconds=r"Wait (\d+)")
    session.patch(maxTasks=1)
    try:
        first, second = (session.task(f"wait-{n}", prompt=f"Wait {n}", allowedTools=["Bash"]) for n in (721, 722))
        eventually(lambda: sleeps(721))
        assert second.status["reason"] == "Queued"
        first.delete()
        eventually(lambda: sleeps(722) and not sleeps(721), 60)
        session.restart()
    finally:
        session.patch(maxTasks=None)

    cut_short = second.result("--diff", check=False)
    assert (cut_short.returncode, second.status["phase"], second.status["reason"]) == (1, "Failed", "Interrupted")
    assert (cut_short.stdout.count("+begun"), "not run again" in cut_short.stderr) == (1, True)
    assert not sleeps(722)


def test_a_task_wakes_its_session_fails_on_a_denial_and_goes_when_its_time_is_up(session, provider):
    provider.says([{"tool": "Bash", "input": {"command": "touch made"}}], [{"text": "I could not."}])
    session.patch(idleTimeout="1s")
    try:
        session.wait_for(lambda: session.status["phase"] == "Idle" and not session.pod)
        task = session.task("denied", prompt="Make it", ttl="8s")
        session.wait_for(lambda: session.pod)
    finally:
        session.patch(idleTimeout=None)

    status = task.wait_for("ToolsDenied")
    assert (status["phase"], status["deniedTools"]) == ("Failed", ["Bash"])
    eventually(lambda: not get("doubluretask", "denied", "--namespace", session.namespace), 30)


def test_the_example_for_ci_prints_the_answer_about_its_commit(workplace, provider):
    example = ROOT / "examples" / "task-in-ci.yaml"
    first = subprocess.check_output(["git", "rev-list", "--max-parents=0", "main"], cwd=workplace.origin, text=True)
    env = {"NAMESPACE": workplace.session.namespace, "TASK": "review-1-1", "REVISION": first.strip()}
    provider.says([{"tool": "Bash", "input": {"command": "git log --format=%s"}}], [{"text": "Saw: ${result}."}])

    steps = yaml.safe_load(example.read_text())["jobs"]["review"]["steps"]
    assert [run("bash", "-ec", step["run"], env=env).stdout for step in steps][1] == "Saw: First.\n"
    assert run("actionlint", example, check=False).stdout == ""


def test_the_example_cronjob_pushes_a_branch(workplace, provider):
    session = workplace.session
    provider.says([{"tool": "Write", "input": {"file_path": "${cwd}/NEWS", "content": "Mended"}}], [{"text": "Done."}])
    # The cluster has no registry, and the agent's image has the same kubectl.
    example = (ROOT / "examples" / "task-cronjob.yaml").read_text()
    image = session.pod["spec"]["containers"][0]["image"]
    session.kubectl("apply", "-f-", input=example.replace("registry.k8s.io/kubectl:v1.34.3", image))
    session.kubectl("create", "job", "--from=cronjob/nightly", "nightly-now")

    def authors():
        listing = ["git", "for-each-ref", "--format=%(authorname)", "refs/heads/nightly/docs-*"]
        return subprocess.check_output(listing, cwd=workplace.origin, text=True)

    try:
        assert eventually(authors, explain=lambda: session.kubectl("get", "dbt,pods")) == "nightly\n"
    finally:
        session.kubectl("delete", "cronjob/nightly", "job/nightly-now", "--wait=false")
