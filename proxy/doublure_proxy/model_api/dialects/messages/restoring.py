"""Restores a whole message, or one block of it."""

from typing import Any

from doublure.project.usage import Tokens
from doublure_proxy.model_api.calls import Call
from doublure_proxy.model_api.dialects.messages.blocks import is_signed, signed_key, written_keys
from doublure_proxy.model_api.dialects.messages.citations import Documents
from doublure_proxy.model_api.restoring import Reply, Restorer
from doublure_proxy.model_api.wire import Json, objects


class Blocks(Restorer):
    untouched = frozenset(
        {"type", "id", "tool_use_id", "file_id", "model", "role", "stop_reason", "usage", "signature"}
    )
    issued = frozenset({"token", "fallback_credit_token"})

    def __init__(self, reply: Reply, documents: Documents, is_thread: bool) -> None:
        super().__init__(reply)
        self._documents, self._is_thread = documents, is_thread
        self._usage: Json = {}

    def body(self, value: Any) -> Any:
        if not (isinstance(value, dict) and isinstance(content := value.get("content"), list)):
            return self.fields(value)
        self.count(value.get("usage"))
        if self._is_thread:
            self.reply.mark_held(value.get("id"))
        blocks = [self.block(block) if isinstance(block, dict) else block for block in content]
        return self.fields(value | {"content": []}) | {"content": blocks}

    def block(self, block: Json) -> Json:
        if is_signed(block):
            self.reply.mark(signed_key(block))
            return block
        if "input" in block:
            call = Call(block.get("id"), block.get("name"), block["input"])
            call = self.reply.restore_call(call, runs=block.get("type") == "tool_use")
            restored = self.fields(block | {"input": None}) | {"name": call.name, "input": call.input}
        else:
            restored = self.fields(block)
            if isinstance(block.get("citations"), list):
                restored["citations"] = list(map(self.citation, block["citations"]))
        self.keep(block, restored)
        return dict(restored)

    def citation(self, citation: Any) -> Any:
        return self._documents.relocate(self.fields(citation))

    def keep(self, written: Json, restored: Json) -> None:
        self.reply.keep(written_keys(restored, self.reply.asked), written, written.get("input", written.get("text")))
        self.reply.keep_id(written.get("id"))

    def count(self, usage: Any) -> None:
        """A stream gives running totals, each of which may leave out what has not changed."""
        if isinstance(usage, dict):
            self._usage |= {key: figure for key, figure in usage.items() if figure is not None}
            # The totals leave out what compaction took.
            compactions = (one for one in objects(self._usage.get("iterations")) if one.get("type") == "compaction")
            self.reply.tokens = Tokens(*map(sum, zip(*map(_tokens, (self._usage, *compactions)), strict=True)))


def _tokens(usage: Json) -> Tokens:
    given = [usage.get("input_tokens"), usage.get("cache_creation_input_tokens")]
    written, cached = [usage.get("output_tokens")], usage.get("cache_read_input_tokens")
    return Tokens.reported(given, written, cached, input_has_cached=False)
