"""Restores a whole response, or one item of it. Reasoning is never touched."""

from typing import Any

from doublure.project.usage import Tokens
from doublure_proxy.model_api.calls import REFUSED_TOOL, Call
from doublure_proxy.model_api.dialects.openai.calls import restore_call
from doublure_proxy.model_api.dialects.responses import items
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.offsets import Offsets
from doublure_proxy.model_api.restoring import Reply, Restorer
from doublure_proxy.model_api.wire import Json, dump, member, objects


class Items(Restorer):
    untouched = frozenset(
        "type object id call_id item_id caller file_id container_id previous_response_id model role status phase "
        "usage logprobs obfuscation partial_image_b64 prompt_cache_key safety_identifier user".split()
    )
    issued = frozenset({"fingerprint"})

    def __init__(self, reply: Reply, instructions: str | None, is_held: bool) -> None:
        super().__init__(reply)
        self._instructions, self._is_held = instructions, is_held
        self._restored: dict[str, Json] = {}

    def body(self, value: Any) -> Any:
        if not (isinstance(value, dict) and value.keys() & {"output", "status"}):
            return self.fields(value)
        if self._is_held:
            self.reply.mark_held(value.get("id"))
            self._is_held = False
        if usage := value.get("usage"):
            given, written = [member(usage, "input_tokens")], [member(usage, "output_tokens")]
            cached = member(usage, "input_tokens_details", "cached_tokens")
            self.reply.tokens = Tokens.reported(given, written, cached, input_has_cached=True)
        own = {"output": list(map(self.item, objects(value.get("output")))), "instructions": self._instructions}
        return {key: own[key] if key in own else self.field(key, item) for key, item in value.items()}

    def item(self, item: Json) -> Json:
        """A stream gives each item twice, and it is counted once."""
        key = digest("", item)
        if key not in self._restored:
            self.reply.keep_id(item.get("id"))
            self._restored[key] = self._item(item)
        return self._restored[key]

    def part(self, part: Json) -> Json:
        restored: Json = self.fields(part)
        if part.get("annotations") and isinstance(text := part.get("text"), str):
            restored["annotations"] = self.annotations(objects(part["annotations"]), text)
        return restored

    def annotations(self, annotations: list[Json], text: str) -> list[Json]:
        offsets = Offsets(self.reply.masker, text, self.reply.masker.restore(text))
        return [offsets.move(self.fields(one), ["start_index"], ["end_index", "index"]) for one in annotations]

    def _item(self, item: Json) -> Json:
        kind = item.get("type")
        if kind in items.REASONING:
            self.reply.mark_issued(item.get("encrypted_content"))
            self.reply.mark_held(items.summary_in(item))
            for part in (*objects(item.get("summary")), *objects(item.get("content"))):
                self.reply.mark_issued(part.get("text"))
            return item
        if kind in items.NAMED_CALLS:
            return restore_call(self.reply, item.get("call_id"), item)
        if call := items.call_of(item):
            return self._action(item, call)
        if kind == "message" and isinstance(item.get("content"), list):
            return item | {"content": [self._kept(part) for part in objects(item["content"])]}
        image = {"result": item.get("result")} if kind == "image_generation_call" else {}
        self.reply.mark_issued(image.get("result"))
        restored: Json = self.fields(item | dict.fromkeys(image)) | image
        self.reply.keep([items.whole_key(restored)], item, None)
        return restored

    def _kept(self, part: Json) -> Json:
        restored = self.part(part)
        for key in ("text", "refusal"):
            if isinstance(part.get(key), str):
                self.reply.keep_text(part[key], restored[key])
        return restored

    def _action(self, item: Json, written: Call) -> Json:
        call = self.reply.restore_call(written)
        if call.name == REFUSED_TOOL:
            arguments = dump(call.input).decode()
            return {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments}
        self.reply.keep_call(written, call._replace(name=written.name), written.input)
        return dict(item | call.input)
