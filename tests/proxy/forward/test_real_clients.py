"""Each client is given only the variables that the agent gets."""

import shutil
import sys

import anyio
import httpx2
import pytest
from mcp import Client
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from doublure.policy.destinations import presets
from tests.support.mcp_site import running_mcp
from tests.support.planted import HOST, PARTS, TOKEN, leaks
from tests.support.sites import Says, basic, git_server, registry, running_site


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_curl_and_python_trust_the_proxy(forward):
    with forward.site("masked", lambda seen: Says(seen.body)) as site:
        curl = forward.run("curl", "-fsS", "-H", "Expect: 100-continue", "--data-binary", HOST, site.address)
        script = f"import urllib.request as u; print(u.urlopen({site.address!r}, b'{HOST}').read().decode(), end='')"
        python = forward.run(sys.executable, "-c", script)
    assert (curl.stdout, python.stdout) == (HOST, HOST), curl.stderr + python.stderr
    assert leaks(site.received) == []


def test_curl_and_git_show_how_to_declare_a_host(forward):
    for command in (["curl", "-sS"], ["git", "ls-remote"]):
        done = forward.run(*command, "https://forge.test/team/app.git")
        assert "- {host: forge.test, class: fetch}" in done.stdout + done.stderr
    assert forward.network.lookups == []


def test_git_clones_and_pushes_with_a_credential_that_it_never_holds(forward, tmp_path):
    credential = forward.secret(TOKEN) | {"type": "basic", "username": "bot"}
    with forward.site("internal", git_server(tmp_path / "git", basic(f"bot:{TOKEN}")), credential=credential) as site:
        # Over a megabyte, git pushes in chunks.
        script = f"""git clone -q {site.address}/team/app.git && cd app && head -c 2000000 /dev/urandom > data
            git add data && git -c user.name=a -c user.email=a@example.com commit -qm Second && git push -q
            git clone -q {site.address}/team/app.git ../again && cmp data ../again/data"""
        done = forward.run("sh", "-ec", script)
    assert done.returncode == 0, done.stderr
    assert forward.run("grep", "-r", TOKEN, ".").returncode == 1


def test_a_forges_preset_lets_git_clone_but_not_push(forward, tmp_path):
    with running_site(git_server(tmp_path / "git"), forward.pki.serving("github.com")) as site:
        for rule in presets()["github"][:2]:
            forward.declare(rule.host, site.port, rule.kind, methods=rule.methods, paths=rule.paths)
        cloned = forward.run("git", "clone", f"https://github.com:{site.port}/team/app.git")
        assert cloned.returncode == 0, cloned.stderr
        assert "403" in forward.run("git", "-C", "app", "push", "origin", "main:other").stderr


def test_pip_installs(forward):
    with forward.site("fetch", registry()) as site:
        options = ["--disable-pip-version-check", "--no-compile", "--target", ".", "-i", f"{site.address}/simple"]
        done = forward.run(sys.executable, "-m", "pip", "install", *options, "tinypkg")
    assert forward.run(sys.executable, "-c", "import tinypkg; print(tinypkg.answer)").stdout == "42\n", done.stderr


@needs("npm")
def test_npm_installs(forward):
    with forward.site("fetch", registry()) as site:
        done = forward.run(
            "npm", "install", "--no-update-notifier", "--prefix=.", "--registry", site.address, "tinypkg"
        )
    assert forward.run("node", "-p", "require('tinypkg').answer").stdout == "42\n", done.stderr


@needs("node")
def test_node_trusts_the_proxy(forward):
    # Before version 22.21 Node ignores HTTPS_PROXY, so this makes the tunnel itself.
    script = """const to = new URL(process.argv[1])
    const http = require('http')
    http.request(process.env.HTTPS_PROXY, {method: 'CONNECT', path: to.host, agent: new http.Agent()})
      .on('connect', (_, socket) => require('https').get(to, {
        createConnection: () => require('tls').connect({socket, servername: to.hostname}),
      }, reply => reply.pipe(process.stdout))).end()"""
    with forward.site("fetch") as site:
        done = forward.run("node", "-e", script, site.address)
    assert done.stdout == "ok", done.stderr


@pytest.mark.parametrize(
    ("path", "mode", "host"),
    [
        ("/mcp", "auto", HOST),
        ("/mcp", "auto", "kestrel"),
        ("/mcp", "auto", f" {HOST} à Paris"),
        ("/mcp", "legacy", HOST),
        ("/sse", "legacy", HOST),
    ],
)
def test_an_mcp_client_and_server_work_with_surrogates_between_them(forward, path, mode, host):
    def http(**options):
        route = {"proxy": forward.url, "verify": forward.trust(), "trust_env": False, "timeout": 60}
        return httpx2.AsyncClient(**route | options)

    async def call(url):
        async with http() as web:
            older = path == "/sse"
            transport = (
                sse_client(url, httpx_client_factory=http) if older else streamable_http_client(url, http_client=web)
            )
            async with Client(transport, mode=mode) as client:
                [tool] = (await client.list_tools()).tools
                return (await client.call_tool(tool.name, {"host": host})).content[0].text

    with running_mcp(forward.pki.issue("mcp.test")) as site:
        forward.declare("mcp.test", site.port, "masked")
        assert anyio.run(call, f"https://mcp.test:{site.port}{path}") == f"{host} is healthy"
    assert ("mcp-param-route" in site.received) == (mode == "auto")
    assert leaks(site.received, [*PARTS, "kestrel"]) == []
