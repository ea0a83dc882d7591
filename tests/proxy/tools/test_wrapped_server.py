"""`doublure mcp` between the real SDK's client and server."""

import asyncio
import base64
import hashlib
import io
import json
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters, stdio_client

from doublure.api import open_run
from doublure_proxy.tools.relay import relay
from tests.support.claude import Claude
from tests.support.proxy import DOUBLURE
from tests.support.signins import ADDRESS, PUBLIC, leaks
from tests.support.standin import running_standin

SERVER = [sys.executable, "-m", "tests.support.mcp_signins"]


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_tools_take_and_return_labels(tmp_path, pytestconfig, mode):
    said = []

    async def progress(_done, _total, message):
        said.append(message)

    async def use(client):
        async def call(name, **arguments):
            result = await client.call_tool(name, arguments, progress_callback=progress)
            said.append(result.model_dump_json())
            return result

        said.extend([client.instructions, (await client.list_tools()).model_dump_json()])
        event = (await call("events")).content[0].text
        assert json.loads(event)["client"]["ipAddress"] == "[ip-1]"
        assert all(value in event for value in PUBLIC)
        assert (await call("locate", ip="[ip-1]")).structured_content == {"lat": "[coordinate-1]", "is_known": True}
        failed, known, unknown, invented = [
            await call("block", ip=ip) for ip in ("[ip-1]", ADDRESS, "196.28.244.62", "[ip-7]")
        ]
        assert failed.is_error and "cannot block [ip-1]" in failed.content[0].text
        assert known.is_error and known == unknown
        assert invented.is_error and "unknown label [ip-7]" in invented.content[0].text
        assert (await client.read_resource("signins://by/[email-1]")).contents[0].text == "[email-1] is known"

    async def connect(log):
        wrapper = StdioServerParameters(
            command=str(DOUBLURE), args=["mcp", "--", *SERVER], cwd=pytestconfig.rootpath, env=dict(os.environ)
        )
        async with Client(stdio_client(wrapper, log), mode=mode) as client:
            await use(client)

    with (tmp_path / "log").open("w") as log:
        asyncio.run(connect(log))
    assert "reading [ip-1]" in said
    assert "asked by [email-1]" in (tmp_path / "log").read_text()
    assert not leaks(f"{said} {(tmp_path / 'log').read_text()}")


def test_claude_code_uses_a_wrapped_server(tmp_path, pytestconfig):
    wrapper = {"command": str(DOUBLURE), "args": ["mcp", "--", *SERVER]}
    servers = {"mcpServers": {"okta": wrapper | {"env": {"PYTHONPATH": str(pytestconfig.rootpath)}}}}
    with running_standin() as provider:
        locate = {"tool": "mcp__okta__locate", "input": {"ip": "[ip-1]"}}
        provider.says([{"tool": "mcp__okta__events"}], [locate], [{"text": "${result}"}])
        claude = Claude(tmp_path / "home", tmp_path, provider.url, {"MCP_TIMEOUT": "120000"})
        said = claude.ask("Look.", f"--mcp-config={json.dumps(servers)}", "--allowedTools", "mcp__okta")
    assert json.loads(said.text)["is_known"]
    assert "[city-1]" in provider.sent
    assert not leaks(json.dumps([request["messages"] for request in provider.requests[-1:]]))


def test_stray_output_is_masked_into_the_log_and_the_status_is_the_servers(monkeypatch):
    monkeypatch.setenv("DOUBLURE_VAULT_TOKEN_FILE", "token")
    script = f"import os, sys; print('at {ADDRESS}', os.environ.get('DOUBLURE_VAULT_TOKEN_FILE')); sys.exit(7)"
    output, log = io.BytesIO(), io.BytesIO()
    with open_run(detector=None) as run:
        assert relay(run, [sys.executable, "-c", script], io.BytesIO(), output, log) == 7
    assert (output.getvalue(), log.getvalue()) == (b"", b"at [ip-1] None\n")


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("ending", [["-----END PRIVATE KEY-----", "ready"], []])
def test_a_key_that_the_server_prints_over_several_lines_is_withheld(stream, ending):
    body = [base64.b64encode(hashlib.sha384(bytes([line])).digest()).decode() for line in range(5)]
    printed = "\n".join(["loaded", "-----BEGIN PRIVATE KEY-----", *body, *ending])
    script, log = f"import sys; print({printed!r}, file=sys.{stream})", io.BytesIO()
    with open_run(detector=None) as run:
        relay(run, [sys.executable, "-c", script], io.BytesIO(), io.BytesIO(), log)
    logged = log.getvalue().decode()
    assert not [line for line in body if line in logged]
    assert logged.startswith("loaded\n") and ("ready" in logged) == bool(ending)


def test_a_signal_ends_the_server_and_erases_the_run(tmp_path):
    script = "import os, sys, time; print(os.getpid(), file=sys.stderr, flush=True); time.sleep(100)"
    command, environment = [DOUBLURE, "mcp", "--", sys.executable, "-c", script], os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, env=environment) as wrapper:
        server = int(wrapper.stderr.readline())
        wrapper.terminate()
        assert wrapper.wait() == 143
    with pytest.raises(ProcessLookupError):
        os.kill(server, 0)
    assert not list(tmp_path.iterdir())


def test_a_server_that_cannot_start_is_named():
    done = subprocess.run([DOUBLURE, "mcp", "--", "no-such-server"], input="", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "doublure: cannot start no-such-server: No such file or directory\n")


def test_a_number_that_is_not_masked_passes_exactly_both_ways():
    numbers = '"params":{"n":[0.1234567890123456789012,1.10,1e400,12345678901234567890123]}'
    message, output = f'{{"jsonrpc":"2.0","method":"echo",{numbers}}}\n', io.BytesIO()
    with open_run(detector=None) as run:
        relay(run, [sys.executable, "-c", "print(input())"], io.BytesIO(message.encode()), output, io.BytesIO())
    assert output.getvalue().decode() == message
