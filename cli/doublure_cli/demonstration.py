"""The demo: a small agent asks a stand-in provider about one file, through the real proxy. All values are invented."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import typer

from doublure.base.errors import DoublureError
from doublure.project.counters import Counters
from doublure_cli.local_proxy import local_proxy
from doublure_cli.side_by_side import side_by_side
from doublure_proxy.listening import in_background, serving
from doublure_proxy.settings import Settings
from doublure_proxy.standin.app import Standin
from doublure_proxy.standin.script import Script

_QUESTION = "Read values.yaml. The primary is down: what do I do?"
_FILE = """\
# Ask Mara Lindqvist before any failover.
onCall:
  email: mara.lindqvist@norvik.fr
  phone: +33 6 44 71 20 93
source: https://github.com/norvik/ledger-api
image: registry.norvik.fr/billing/api:2.14.1
database:
  primary: pg-main-prod-01.par.norvik.internal
  replica: pg-main-prod-02.par.norvik.internal
  address: 10.42.7.15
  allowFrom: [10.42.0.0/16, 10.42.7.0/24]
  password: "Tr0ub4dor-horse"
server:
  listen: 0.0.0.0:8443
  probe: /healthz
  sidecar: nginx:1.27
"""
_PRIVATE = ("Lindqvist", "norvik", "pg-main", "10.42.7.15", "44 71 20 93", "Tr0ub4dor")

# The model's part. It can use only what it was shown, and it writes two names that the file does not hold.
_ANSWER = """\
Promote the replica, and tell ${person}
at ${email}:

  ssh ${replica} pg_ctl promote

Keep ${address} out of ${network}0/24 for now.
A new replica could be
${stem}03.${zone}
at ${network}16."""
_SCRIPT = {
    "find": {
        "person": r"Ask (.+) before",
        "email": r"email: (\S+)",
        "replica": r"replica: (\S+)",
        "stem": r"replica: ([^.]+-)02",
        "zone": r"replica: [^.]+\.(\S+)",
        "address": r"address: (\S+)",
        "network": r"address: ([0-9.]+\.)",
    },
    "turns": [[{"tool": "Read", "input": {"file_path": "values.yaml"}}], [{"text": _ANSWER}]],
}


def demonstrate(keep: Path | None = None) -> None:
    """`keep` is where its project stays, for other commands to be tried on."""
    provider = Standin(Script.model_validate({"scenes": [_SCRIPT]}))
    with (
        TemporaryDirectory() as folder,
        in_background(serving(provider.app(), "127.0.0.1:0")) as upstream,
        local_proxy(Settings(upstream, keep or Path(folder))) as proxy,
    ):
        answer = _converse(proxy.url)
        totals = Counters(proxy.project.store).totals()
    last = provider.record[-1]
    received = json.loads(last.body)["messages"][-1]["content"][0]["content"]
    written = last.reply["content"][0]["text"] if last.reply else ""

    typer.echo(f"You ask: {_QUESTION}\n")
    side_by_side(("What the agent read", "What the provider was sent"), [(_FILE, received)])
    side_by_side(("What came back to you, restored", "What the model wrote"), [(answer, written)])
    record = "".join(exchange.body for exchange in provider.record).lower()
    if any(value.lower() in record for value in _PRIVATE):
        raise DoublureError("a private value reached the stand-in provider")
    masked = (f"{name.removeprefix('masked:')} {count}" for name, count in totals.items() if name.startswith("masked:"))
    typer.echo(f"Masked: {', '.join(sorted(masked))}.")
    typer.echo(f"None of these is in the {len(record):,} bytes that the provider received.")
    typer.echo("Next: doublure run -- claude")


def _converse(url: str) -> str:
    """An agent with one tool."""
    messages: list[dict[str, Any]] = [{"role": "user", "content": _QUESTION}]
    tools = [{"name": "Read", "input_schema": {"type": "object"}}]
    while True:
        request = {"model": "claude-stand-in", "max_tokens": 1024, "tools": tools, "messages": messages}
        response = httpx.post(f"{url}/v1/messages", json=request, timeout=120, trust_env=False)
        if response.is_error:
            raise DoublureError(response.json()["error"]["message"])
        block = response.json()["content"][0]
        if block["type"] == "text":
            return str(block["text"])
        result = {"type": "tool_result", "tool_use_id": block["id"], "content": _FILE}
        messages += {"role": "assistant", "content": [block]}, {"role": "user", "content": [result]}
