"""Restores a Gemini reply. A stream is a series of whole replies, each with the next parts.

Text streams, less what could still be a surrogate. A call comes whole. Thoughts are never touched.
"""

from typing import Any

from doublure.project.usage import Tokens
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.calls import REFUSED_TOOL, Call
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.offsets import Offsets
from doublure_proxy.model_api.restoring import Reply, Restorer
from doublure_proxy.model_api.wire import Json, are_objects, dump, member, objects


def is_text(part: Json) -> bool:
    return isinstance(part.get("text"), str) and not part.get("thought")


def call_of(part: Json) -> Call | None:
    """With no id, since a client invents or rewrites it."""
    call = part.get("functionCall")
    return Call(None, call.get("name"), call.get("args") or {}) if isinstance(call, dict) else None


def whole_key(part: Json) -> str:
    """Where any other part is kept, given as the client has it."""
    return digest("written", {key: value for key, value in part.items() if value and key != "thoughtSignature"})


class _Candidate:
    def __init__(self, restorer: Restorer) -> None:
        self._restorer, self._reply = restorer, restorer.reply
        self._stream = self._reply.masker.stream()
        self._written: list[str] = []
        self._shown: list[str] = []
        self._earlier = ""

    def restore(self, candidate: Json, *, is_last: bool) -> Json:
        parts = [shown for part in objects(member(candidate, "content", "parts")) for shown in self._part(part)]
        if is_last and (rest := self.end_text()):
            if parts and is_text(parts[-1]):
                rest = [parts[-1] | {"text": parts.pop()["text"] + rest[0]["text"]}]
            parts += rest
        restored: Json = self._restorer.fields({key: value for key, value in candidate.items() if key != "content"})
        self._move_citations(restored)
        if parts or "content" in candidate:
            restored["content"] = {"role": "model", "parts": parts}
        return restored

    def end_text(self) -> list[Json]:
        rest, written = self._stream.close(), "".join(self._written)
        self._reply.keep_text(written, "".join(self._shown) + rest)
        self._stream, self._written, self._shown = self._reply.masker.stream(), [], []
        self._earlier += written
        return [{"text": rest}] if rest else []

    def _part(self, part: Json) -> list[Json]:
        self._reply.mark_issued(part.get("thoughtSignature"))
        if is_text(part):
            self._written.append(part["text"])
            self._shown.append(text := self._stream.feed(part["text"]))
            return [part | {"text": text}] if text or len(part) > 1 or not part["text"] else []
        before = self.end_text()
        if part.get("thought"):
            self._reply.mark_issued(part.get("text"))
            return [*before, part]
        if call := call_of(part):
            return [*before, part | {"functionCall": self._call(part["functionCall"], call)}]
        restored = self._restorer.fields(part)
        self._reply.keep([whole_key(restored)], part, None)
        return [*before, restored]

    def _call(self, members: Json, written: Call) -> Json:
        call = self._reply.restore_call(written)
        if call.name == REFUSED_TOOL:
            # Its result must go back under the tool's own name, and two refused calls must be told apart.
            told = {"tool": self._reply.restore_name(written.name), "call": digest("", written.input)[:8]}
            call = call._replace(input=call.input | told)
        self._reply.keep_call(written, call, {"name": written.name, "args": written.input})
        self._reply.keep_id(members.get("id"))
        return members | {"name": call.name, "args": call.input}

    def _move_citations(self, candidate: Json) -> None:
        """Their offsets count bytes of the whole reply."""
        supports = objects(member(candidate, "groundingMetadata", "groundingSupports"))
        ranges = objects([support.get("segment") for support in supports])
        for key in ("citations", "citationSources"):
            ranges += objects(member(candidate, "citationMetadata", key))
        if not ranges:
            return
        written = self._earlier + "".join(self._written)
        real = self._reply.masker.restore(written)
        offsets, data = Offsets(self._reply.masker, written, real), written.encode("utf-8", "replace")
        for cited in ranges:
            for key, move in (("startIndex", offsets.start), ("endIndex", offsets.end)):
                if isinstance(cited.get(key), int):
                    moved = move(len(data[: cited[key]].decode("utf-8", "ignore")))
                    cited[key] = len(real[:moved].encode("utf-8", "replace"))


class GeminiRestorer(Restorer):
    untouched = frozenset(
        "id role status modelVersion responseId usageMetadata finishReason safetyRatings logprobsResult inlineData "
        "sdkBlob".split()
    )
    issued = frozenset({"thoughtSignature", "continuationToken", "nextPageToken"})

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._candidates: dict[int, _Candidate] = {}

    def body(self, value: Any) -> Any:
        # Without `alt=sse`, a stream is one list of chunks.
        if are_objects(value):
            return [self._chunk(chunk, is_last=chunk is value[-1]) for chunk in value]
        return self._chunk(value, is_last=True) if isinstance(value, dict) else value

    def event(self, data: Json, event: Event) -> list[Event]:
        before = self.close() if "error" in data else []
        chunk = self._chunk(data, is_last=False)
        # Gemini CLI takes a chunk with no parts for a broken one.
        if (candidates := objects(chunk.get("candidates"))) and all(map(_is_held, candidates)):
            return []
        return [*before, Event(event.name, dump(chunk))]

    def close(self) -> list[Event]:
        rests = {index: candidate.end_text() for index, candidate in self._candidates.items()}
        last = [{"index": index, "content": {"role": "model", "parts": rest}} for index, rest in rests.items() if rest]
        return [Event(b"", dump({"candidates": last}))] if last else []

    def _chunk(self, chunk: Json, *, is_last: bool) -> Json:
        if usage := chunk.get("usageMetadata"):
            given = [member(usage, key) for key in ("promptTokenCount", "toolUsePromptTokenCount")]
            written = [member(usage, key) for key in ("candidatesTokenCount", "thoughtsTokenCount")]
            cached = member(usage, "cachedContentTokenCount")
            self.reply.tokens = Tokens.reported(given, written, cached, input_has_cached=True)
        restored: Json = self.fields({key: value for key, value in chunk.items() if key != "candidates"})
        if "candidates" in chunk:
            restored["candidates"] = [self._candidate(one, is_last) for one in objects(chunk["candidates"])]
        return restored

    def _candidate(self, candidate: Json, is_last: bool) -> Json:
        index = candidate["index"] if isinstance(candidate.get("index"), int) else 0
        if index not in self._candidates:
            self._candidates[index] = _Candidate(self)
        return self._candidates[index].restore(candidate, is_last=is_last or bool(candidate.get("finishReason")))


def _is_held(candidate: Json) -> bool:
    return not member(candidate, "content", "parts") and candidate.keys() <= {"content", "index", "safetyRatings"}
