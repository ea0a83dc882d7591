from doublure_proxy.model_api.dialects.messages.blocks import signed_key, written_keys
from doublure_proxy.model_api.dialects.messages.parts import MessagesParts
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.notices import FIRST_SYSTEM_NOTE
from doublure_proxy.model_api.parts import Parts, Start
from tests.support.proxy import result_of, user

THINKING = {"type": "thinking", "thinking": "Hm.", "signature": "c2ln"}
CALL = {"type": "tool_use", "id": "toolu_1", "name": "Read", "input": {"file_path": "é.txt", "limit": 5}}


def test_an_upgrade_finds_the_same_history_and_sends_the_same_note():
    """If this fails, every conversation in progress would be masked afresh and lose its signed thinking."""
    messages = [user("Go."), {"role": "assistant", "content": [THINKING, CALL]}, user([result_of(CALL, "text")])]
    start = Start("conversation")
    parts = MessagesParts(start, {"system": "Rules.", "tools": [{"name": "Read"}], "messages": messages})
    keys = [
        Parts(start).alone({}, {}, "headers").key,
        *parts.all,
        *reversed(written_keys(CALL, parts.asked)),
        signed_key(THINKING),
    ]
    assert digest("", keys, FIRST_SYSTEM_NOTE) == "a6013ab332d01b37c9e6fa2c297addda"
