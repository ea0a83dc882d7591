import asyncio
import gzip
import json
import os
from collections import Counter

import httpx
import pytest
from mcp import Client
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from doublure_cli.hook_wiring import running_hook
from doublure_hooks.broker.protocol import answer
from tests.support import broker
from tests.support.hook import Site
from tests.support.proxy import running_app
from tests.support.repositories import BOT, by_month, git, make_repository, plant_programs


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def call(site, tool, **arguments):
    """The tool's summary, or the text of its error."""
    request = {"id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    result = answer(json.dumps(request).encode(), site.guard)["result"]
    return result["content"][0]["text"] if result["isError"] else json.loads(result["content"][0]["text"])


def test_claude_code_gets_the_right_answer_from_far_less(tmp_path):
    workspace = tmp_path / "workspace"
    commits = make_repository(workspace, 4000)
    summed = broker.ask(tmp_path / "broker", workspace, commits, broker.by_the_broker())
    dumped = broker.ask(tmp_path / "dump", workspace, commits, broker.by_reading_the_log(4000))
    summary, _ = json.JSONDecoder().raw_decode(summed.answer)
    assert summary["groups"] == by_month(commits) == broker.months_in(dumped.tool_results)
    assert (summary["commits"], summary["people"], summary["service_accounts"]) == (4000, 40, 1)
    assert "bulk-git-log" in summed.tool_results
    assert len(dumped.tool_results) > 20 * len(summed.tool_results)
    assert (summed.identifiers, dumped.identifiers) == (0, 82)


def test_the_sdk_client_lists_and_calls_the_tools(site):
    (site.workspace / "a.log").write_text("started in 5 ms\n" * 5)

    async def talk(url):
        async with Client(url) as client:
            tools = (await client.list_tools()).tools
            return tools, *[await client.call_tool("log_templates", {"path": path}) for path in ("a.log", 7)]

    with running_hook(lambda: site.policy, site.state, site.workspace, site.env) as url:
        tools, good, bad = asyncio.run(talk(f"{url}/mcp"))
        with httpx.Client(trust_env=False) as http:
            assert http.post(f"{url}/mcp", headers={"Origin": "https://page.example"}).status_code == 403
            assert http.post(url.rpartition("/")[0] + "/mcp").status_code == 404
    assert len(tools) == 5 and all(tool.input_schema["additionalProperties"] is False for tool in tools)
    assert json.loads(good.content[0].text)["groups"] == {"started in <*> ms": 5}
    assert bad.is_error and "path:" in bad.content[0].text


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("{", -32700),
        ("[]", -32600),
        ('{"id": 1, "method": "x"}', -32601),
        ('{"id": 1, "method": "tools/call"}', -32602),
    ],
)
def test_a_bad_message_gets_a_protocol_error(site, body, code):
    assert answer(body.encode(), site.guard)["error"]["code"] == code


def test_a_policy_can_turn_the_broker_off(tmp_path):
    site = Site(tmp_path, {"hook": {"broker": {"enabled": False}}})
    assert answer(b'{"id": 1, "method": "tools/list"}', site.guard)["result"] == {"tools": []}


def test_git_activity_filters_groups_and_folds(site):
    commits = make_repository(site.workspace, 100)
    months = by_month(commits)
    small = [count for count in months.values() if count < 5]
    summary = call(site, "git_activity")
    assert summary["groups"] == {month: count for month, count in months.items() if count >= 5}
    assert summary["folded"] == {"groups": len(small), "count": sum(small)}
    assert summary["commits_by_service_accounts"] == sum(commit[:2] == BOT for commit in commits)
    folders = Counter(commit.path.partition("/")[0] for commit in commits)
    assert call(site, "git_activity", group_by="folder")["groups"] == folders
    assert call(site, "git_activity", path="web", group_by="extension")["groups"] == {".txt": folders["web"]}
    assert call(site, "git_activity", since="2026-06-01", until="2026-06-30")["commits"] == months["2026-06"]
    assert call(site, "git_activity", revision="HEAD~7..main")["commits"] == 7
    assert "no such revision" in call(site, "git_activity", revision="missing")


def test_git_activity_runs_nothing_that_it_is_told_to(site, tmp_path):
    make_repository(site.workspace, 6)
    plant_programs(site.workspace, marker := tmp_path / "ran")
    assert call(site, "git_activity", group_by="folder")["commits"] == 6
    assert call(site, "git_activity", revision=f"--output={marker}").startswith("revision:")
    assert call(site, "git_activity", path="--output=ran")["commits"] == 0
    # A partial clone fetches what it lacks, by a command that its configuration names.
    for key, value in (("url", "ssh://127.0.0.1/x"), ("promisor", "true")):
        git(site.workspace, "config", f"remote.origin.{key}", value)
    assert "no such revision" in call(site, "git_activity", revision="1" * 40)
    assert not marker.exists()


@pytest.mark.parametrize(
    ("tool", "field"),
    [("log_templates", "path"), ("table_profile", "path"), ("workload_states", "file"), ("role_holders", "file")],
)
def test_a_tool_reaches_no_further_than_the_agent(site, tool, field):
    (site.state / "store.key").write_text("a,b\n")
    (site.workspace / "link").symlink_to(site.state / "store.key")
    (site.workspace / "server.key").write_text("a,b\n")
    os.mkfifo(site.workspace / "pipe")
    causes = {"link": "outside", "../home": "outside", "server.key": "private key", "pipe": "regular", "no": "No such"}
    for path, cause in causes.items():
        assert cause in call(site, tool, **{field: path})


def test_log_lines_are_counted_with_no_value_left(site):
    lines = [
        *(f"Dec {n} 08:01:02 bastion-par-01 sshd[{n}]: Accepted publickey for rose from 10.42.7.{n}" for n in range(9)),
        *(f'10.42.7.1 - tokonkwo [25/Dec/2026:08:00:0{n}] "GET /users/{n} HTTP/1.1" 503 12' for n in range(7)),
        *['{"level":"error","msg":"refused by pg-main for Mara Lindqvist","password":"horse"}'] * 6,
        *["disk is full"] * 4,
        "x" * 100_000,
    ]
    (site.workspace / "a.log.gz").write_bytes(gzip.compress("\r\n".join(lines).encode("utf-16")))
    assert call(site, "log_templates", path="a.log.gz") == {
        "lines": 27,
        "groups": {
            "<*> sshd[<*>]: Accepted publickey for <*> from <*>": 9,
            '<*> [<*>] "GET <*>" 503 <*>': 7,
            '{"level":"error","msg":"refused by <*> for <*>","password":<*>}': 6,
        },
        "folded": {"groups": 2, "count": 5},
    }
    assert call(site, "log_templates", path="a.log.gz", containing="SSHD")["lines"] == 9
    (site.workspace / "b.log.gz").write_bytes(gzip.compress(b"a\n" * 100)[:-10])
    assert "damaged" in call(site, "log_templates", path="b.log.gz")


def test_a_table_is_profiled_with_none_of_its_rows(tmp_path):
    site = Site(tmp_path, {"hook": {"broker": {"minGroupSize": 3}}})
    plans = ["free"] * 6 + ["team"] * 3 + ["trial"]
    rows = [f"u{n}@norvik.fr;{plan};{n * 10 if n else ''};horse;Halmstad" for n, plan in enumerate(plans)]
    (site.workspace / "a.csv").write_text("\n".join(["Export", "", "email;plan;seats;password;site", *rows]))
    assert call(site, "table_profile", path="a.csv") == {
        "rows": 10,
        "columns": [
            {"name": "email", "types": {"email": 10}, "distinct": 10},
            {"name": "plan", "types": {"text": 10}, "distinct": 3}
            | {"groups": {"free": 6, "team": 3}, "folded": {"groups": 1, "count": 1}},
            {"name": "seats", "types": {"number": 9, "empty": 1}, "distinct": 9}
            | {"groups": {}, "folded": {"groups": 9, "count": 9}, "mean": 50},
            {"name": "password", "types": {"text": 10}, "distinct": 1},
            {"name": "site", "types": {"text": 10}, "distinct": 1},
        ],
    }
    assert "not every column" in call(site, "table_profile", path="a.csv", columns=["missing"])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_table_keeps_its_headings_and_the_cells_after_a_long_one(site, encoding):
    rows = ["notes,état", *["n,ok"] * 3, f"{'é' * 20_000},ok", f'"{"x, " * 9000}",ok']
    (site.workspace / "a.csv").write_text("\n".join(rows), encoding)
    assert call(site, "table_profile", path="a.csv", columns=["état"]) == {
        "rows": 5,
        "columns": [{"name": "état", "types": {"text": 5}, "distinct": 1, "groups": {"ok": 5}}],
    }


def test_a_row_too_long_to_read_is_an_error_and_not_a_shorter_row(site):
    (site.workspace / "a.csv").write_text(f"a,b\n1,2\n{'1,' * 200_000}\n")
    assert "line longer than" in call(site, "table_profile", path="a.csv")


def pod(namespace, **container):
    status = {"phase": "Running", "containerStatuses": [{"ready": True, "state": {"running": {}}, **container}]}
    return {"metadata": {"name": "ledger-0", "namespace": namespace}, "status": status}


def binding(role, namespace="", **subjects):
    listed = [{"kind": kind, "name": name} for kind, names in subjects.items() for name in names]
    return {"metadata": {"namespace": namespace}, "roleRef": {"name": role}, "subjects": listed}


CRASHING = {"ready": False, "restartCount": 3, "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
OBJECTS = {
    "pods": [pod("billing")] * 6 + [pod("web", **CRASHING)] * 5 + [pod("web", ready=False)],
    "deployments": [{"spec": {"replicas": 2}, "status": {"readyReplicas": ready}} for ready in [2] * 5 + [1] * 5],
    "clusterrolebindings": [
        binding("admin", User=["mara", "theo", "deploy-bot"], Group=["sre"], ServiceAccount=["argo"]),
        binding("auditor", User=["ines"]),
        {"roleRef": {"name": "unused"}, "subjects": None},
    ],
    "rolebindings": [binding("admin", "web", User=["mara", "sanna"])],
}
POD_STATES = {"workloads": 12, "namespaces": 2, "restarts": 15} | {
    "groups": {"Running": 6, "CrashLoopBackOff": 5},
    "folded": {"groups": 1, "count": 1},
}
ROLES = {
    "roles": {"admin": {"people": 3, "service_accounts": 2, "groups": 1}},
    "folded": {"roles": 1, "holders": "fewer than 5"},
}


def test_saved_lists_are_summed_up(site):
    def saved(tool, document, **arguments):
        (site.workspace / "saved.json").write_text(json.dumps(document))
        return call(site, tool, file="saved.json", **arguments)

    bindings = {"items": OBJECTS["clusterrolebindings"] + OBJECTS["rolebindings"]}
    assert saved("workload_states", {"items": OBJECTS["pods"]}) == POD_STATES
    assert saved("workload_states", {"items": OBJECTS["pods"]}, namespace="billing")["groups"] == {"Running": 6}
    assert saved("workload_states", {"items": OBJECTS["deployments"]})["groups"] == {"Ready": 5, "Degraded": 5}
    assert saved("role_holders", bindings) == ROLES
    assert saved("role_holders", bindings, role="admin", namespace="billing")["roles"]["admin"]["people"] == 2
    members = [*(f"user:u{n}@norvik.fr" for n in range(4)), "serviceAccount:a@p.iam.gserviceaccount.com", "allUsers"]
    policy = {"bindings": [{"role": "roles/owner", "members": members}]}
    assert saved("role_holders", policy) == {
        "roles": {"roles/owner": {"people": 4, "service_accounts": 1, "groups": 1}}
    }
    assert "not the JSON list" in saved("workload_states", [])


def test_a_cluster_is_asked_page_by_page_and_no_plugin_is_run(site, tmp_path):
    async def api(request):
        if request.headers.get("authorization") != "Bearer made-up":
            return JSONResponse({}, 401)
        items, start = OBJECTS[request.url.path.rpartition("/")[2]], int(request.query_params.get("continue", 0))
        more = {"continue": str(start + 5)} if start + 5 < len(items) else {}
        return JSONResponse({"items": items[start : start + 5], "metadata": more})

    def configure(server, **user):
        config = {
            "current-context": "a",
            "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
            "clusters": [{"name": "a", "cluster": {"server": server}}],
            "users": [{"name": "a", "user": user}],
        }
        (site.home / ".kube/config").write_text(json.dumps(config))

    assert "no usable kubeconfig" in call(site, "workload_states")
    (site.home / ".kube").mkdir()
    (tmp_path / "token").write_text("made-up")
    with running_app(Starlette(routes=[Route("/{path:path}", api)])) as url:
        configure(url, token="made-up")
        assert call(site, "workload_states") == POD_STATES
        assert call(site, "role_holders") == ROLES
        configure(url, exec={"command": "touch", "args": [str(tmp_path / "ran")]}, tokenFile=str(tmp_path / "token"))
        assert "answered 401" in call(site, "workload_states")
        assert not (tmp_path / "ran").exists()

        site.env["HTTPS_PROXY"] = url
        configure("http://api.kube.test", token="made-up")
        assert "not a declared destination" in call(site, "workload_states")
        site.policy = Site(
            tmp_path, {"egress": {"destinations": [{"host": "api.kube.test", "class": "internal"}]}}
        ).policy
        assert call(site, "workload_states") == POD_STATES


def test_the_broker_can_be_moved_to_a_seats_worktree_and_nowhere_else(tmp_path):
    site = Site(tmp_path)
    own, link = (site.home / "doublure-people" / number / "worktree" for number in "23")
    own.mkdir(parents=True)
    link.parent.mkdir()
    link.symlink_to(site.state)
    others = (link, own.parent, site.home, own / ".." / ".." / "..", "/", "\0")
    assert site.guard.in_worktree(str(own)).surroundings.workspace == own
    assert {site.guard.in_worktree(str(other)).surroundings.workspace for other in others} == {site.workspace}
