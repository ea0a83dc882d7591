import pytest

from tests.support.proxy import result_of

NAME = "mcp__norvik_ledger__query"
# Its server's surrogate is longer than the server's own name.
LONGEST = "mcp__zqx_vkwj__" + "list_every_open_invoice_of_the_month_and_the_year"


def converse(chat, provider, name):
    """The tool is named in prose, searched for, referred to and called."""
    chat.fields["tools"] = [{"name": "ToolSearch", "input_schema": {}}, {"name": name, "input_schema": {}}]
    search = {"tool": "ToolSearch", "input": {"query": "select:${tool}"}}
    provider.says([{"thinking": "Hm."}, search], [{"tool": "${tool}"}], [{"text": "done"}], tool=r"mcp__[\w-]+")
    _, searched = chat.say(f"Use {name}, please.")
    (called,) = chat.say([result_of(searched, [{"type": "tool_reference", "tool_name": name}])])
    chat.say([result_of(called, "ok")], tool_choice={"type": "tool", "name": name})
    assert (searched["input"]["query"], called["name"]) == (f"select:{name}", name)
    sent = provider.requests[-1]["tools"][1]["name"]
    assert provider.record[-1].body.count(sent) == 6
    return sent


def test_an_mcp_tool_is_renamed_everywhere_and_back(chat, provider):
    assert converse(chat, provider, NAME).endswith("__query")
    assert "norvik" not in provider.sent


def test_a_name_never_grows_past_the_limit(chat, provider):
    assert len(LONGEST) == 64
    assert len(converse(chat, provider, LONGEST)) == 64
    assert "zqx" not in provider.sent


def test_a_label_in_a_name_is_made_one_that_the_provider_accepts(chat, provider, set_policy):
    set_policy(style="labels")
    converse(chat, provider, NAME)
    assert "norvik" not in provider.sent


@pytest.mark.parametrize("name", ["query_ombrelux", "Ombrelune"])
def test_a_tool_keeps_its_first_name_when_a_part_of_it_is_learnt_later(chat, provider, name):
    chat.fields["tools"] = [{"name": name, "input_schema": {}}]
    chat.say("hello")
    chat.say(f"on db-01.{name.removeprefix('query_').lower()}.internal", tool_choice={"type": "tool", "name": name})
    assert provider.requests[-1]["tool_choice"]["name"] == provider.requests[-1]["tools"][0]["name"]
