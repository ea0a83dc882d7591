"""Restores a whole completion. Reasoning is never touched."""

from typing import Any

from doublure.project.usage import Tokens
from doublure_proxy.model_api.dialects.openai.calls import restore_call
from doublure_proxy.model_api.forms import ID
from doublure_proxy.model_api.offsets import Offsets
from doublure_proxy.model_api.restoring import Restorer
from doublure_proxy.model_api.wire import Json, are_objects, member, objects

TEXTS = ("content", "refusal")
THOUGHTS = ("reasoning_content", "reasoning", "reasoning_text")


def call_key(call: Json) -> str:
    """The key under which a tool call has its name and input, or nothing."""
    return next((key for key in ("function", "custom") if isinstance(call.get(key), dict)), "")


class Completions(Restorer):
    untouched = frozenset(
        "type object id model role usage logprobs finish_reason system_fingerprint obfuscation".split()
    )
    issued = frozenset({*THOUGHTS, "thinking", "signature", "thought_signature", "reasoning_opaque"})

    def body(self, value: Any) -> Any:
        if not are_objects(member(value, "choices")):
            return self.fields(value)
        self.count(value.get("usage"))
        return self.fields(value | {"choices": []}) | {"choices": list(map(self._choice, value["choices"]))}

    def field(self, key: str, value: Any) -> Any:
        if key == "reasoning_details":
            for detail in objects(value):
                for name in ("text", "summary", "signature", "data"):
                    self.reply.mark_issued(detail.get(name))
            return value
        if key == "thought_signatures" and isinstance(value, list):
            return [self.field("thought_signature", one) for one in value]
        if key in ("audio", "thinking_blocks"):
            for block in objects(value):
                self.reply.mark_issued(block.get("data"))
            return super().field(key, value) if key == "thinking_blocks" else value
        return super().field(key, value)

    def count(self, usage: Any) -> None:
        if usage:
            given, written = [member(usage, "prompt_tokens")], [member(usage, "completion_tokens")]
            cached = member(usage, "prompt_tokens_details", "cached_tokens") or member(usage, "prompt_cache_hit_tokens")
            tokens = Tokens.reported(given, written, cached, input_has_cached=True)
            # Some servers count reasoning in the total alone.
            total = member(usage, "total_tokens")
            unlisted = max(0, total - sum(tokens)) if isinstance(total, int) else 0
            self.reply.tokens = tokens._replace(output=tokens.output + unlisted)

    def calls(self, message: Json) -> Json:
        """The members of a message that hold calls, restored."""
        restored: Json = {}
        if isinstance(message.get("function_call"), dict):
            restored["function_call"] = restore_call(self.reply, None, message["function_call"])
        if calls := objects(message.get("tool_calls")):
            restored["tool_calls"] = list(map(self._call, calls))
        return restored

    def annotations(self, annotations: Any, text: str) -> list[Json]:
        offsets = Offsets(self.reply.masker, text, self.reply.masker.restore(text))
        return [
            one | {"url_citation": offsets.move(one["url_citation"], ["start_index"], ["end_index"])}
            if isinstance(one.get("url_citation"), dict)
            else one
            for one in self.fields(objects(annotations))
        ]

    def _choice(self, choice: Json) -> Any:
        if not isinstance(message := choice.get("message"), dict):
            return self.fields(choice)
        restored = self.fields(message | {key: None for key in ("function_call", "tool_calls") if message.get(key)})
        for key in TEXTS:
            if isinstance(message.get(key), str):
                self.reply.keep_text(message[key], restored[key])
        if message.get("annotations"):
            restored["annotations"] = self.annotations(message["annotations"], str(message.get("content")))
        return self.fields(choice | {"message": None}) | {"message": restored | self.calls(message)}

    def _call(self, call: Json) -> Any:
        if not ID.fullmatch(str(call.get("id"))):
            self.reply.mark_issued(call.get("id"))
        if not (key := call_key(call)):
            return self.fields(call)
        return self.fields(call | {key: None}) | {key: restore_call(self.reply, call.get("id"), call[key])}
