"""The real Claude Code, in a session's pod, works on private values that the provider never gets."""

import base64
import json

from tests.support.planted import ADDRESS, EMAIL, FILE, HOST, PARTS, PASSWORD, PERSON, STRANGER, leaks
from tests.support.sessions import PROVIDER_KEY

PATH = "/workspace/main-job/database.yaml"
REPLICA = HOST.replace("-01.", "-02.")
FIND = {
    "host": r"  host: (\S+)",
    "name": r"  host: (\S+)-01\.",
    "zone": r"  host: \S+-01\.(\S+)",
    "address": r"  address: (\S+)",
    "owner": r"# Owner: ([^<\n]+) <",
    "email": r"# Owner: [^<\n]+ <(\S+)>",
    "colleague": r"Please ask (.+) before you change",
}
ADD_A_REPLICA = [
    [{"thinking": "I should read the file first."}, {"tool": "Read", "input": {"file_path": PATH}}],
    [
        {"thinking": "The primary is ${host}. Its sibling is -02."},
        {
            "tool": "Edit",
            "input": {
                "file_path": PATH,
                "old_string": "  host: ${host}\n  address: ${address}\n",
                "new_string": "  host: ${host}\n  replica: ${name}-02.${zone}\n  address: ${address}\n",
            },
        },
    ],
    [
        {"thinking": "Done."},
        {"text": "${host} at ${address} has a replica. Tell ${owner} (${email}) and ${colleague}."},
    ],
]
COUNT_THEM = [
    [
        {"thinking": "Both names start with ${name}."},
        {"tool": "Bash", "input": {"command": f"grep -c '${{zone|regex}}' {PATH}; base64 -w0 {PATH}"}},
    ],
    [{"thinking": "Two lines."}, {"text": "${host|upper} has one replica: ${name}-02.${zone}."}],
]


def test_claude_edits_a_file_by_way_of_surrogates_and_answers_with_real_names(session, provider):
    provider.script = {
        "scenes": [
            {"prompt": "Add a replica", "find": FIND, "turns": ADD_A_REPLICA},
            {"prompt": "How many", "find": FIND, "turns": COUNT_THEM},
        ]
    }
    session.write(PATH, FILE)

    first = session.ask(f"Add a replica to {PATH}")
    second = session.ask(f"How many replicas has {HOST}?", resume=True)

    assert first.text == f"{HOST} at {ADDRESS} has a replica. Tell {PERSON} ({EMAIL}) and {STRANGER}."
    assert second.text == f"{HOST.upper()} has one replica: {REPLICA}."
    assert session.read(PATH) == FILE.replace("  address:", f"  replica: {REPLICA}\n  address:")
    assert leaks(provider.sent) == []
    # The stand-in answers 400 if anything before a signed thinking block has changed.
    assert {exchange.status for exchange in provider.record} == {200}
    history = provider.requests[-1]["messages"]
    blocks = [block for message in history if message["role"] == "assistant" for block in message["content"]]
    assert sum(block["type"] == "thinking" for block in blocks) == 4
    assert {exchange.headers["x-api-key"] for exchange in provider.record} == {PROVIDER_KEY}


def test_a_secret_on_disk_is_not_overwritten_by_its_reference(session, provider):
    path = "/workspace/main-job/settings.yaml"
    session.write(path, f"pool: 5\npassword: {PASSWORD}\n")
    provider.says(
        [{"tool": "Read", "input": {"file_path": path}}],
        [{"tool": "Write", "input": {"file_path": path, "content": "pool: 20\npassword: ${reference}\n"}}],
        [{"text": "The tool said: ${result}"}],
        reference=r"password: (\S+)",
    )

    answer = session.ask("Raise the pool size")

    assert "secret" in answer.text
    assert session.read(path) == f"pool: 5\npassword: {PASSWORD}\n"
    assert leaks(provider.sent) == []


def test_the_search_for_leaks_finds_every_planted_value_in_other_spellings():
    assert leaks(FILE) == leaks(json.dumps(FILE)) == list(PARTS)
    for shift in range(3):
        assert {"lindqvist", ADDRESS, PASSWORD} <= set(leaks(base64.b64encode((" " * shift + FILE).encode()).decode()))
    assert leaks(r"PG_MAIN ip-10-42-7-15 \u006eorvik a%2Clindqvist") == ["norvik", "pg-main", "lindqvist", ADDRESS]
