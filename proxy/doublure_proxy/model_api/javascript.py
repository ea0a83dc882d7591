"""Restores a JavaScript program. A string is decoded, restored and written again, so that a value stays inside it."""

import json
import re
from collections.abc import Callable, Iterator

Restore = Callable[[str], str]

_CODE = re.compile(
    r"""//[^\n]*+|/\*.*?(?:\*/|\Z)
    |(?P<string>"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')
    # A slash after an operator opens a regular expression, whose quotes open no string.
    |(?:[=(,:;!&|?\[]|\breturn)\s*+/(?![/*])(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.){0,200}+\]){1,200}+/
    |(?P<mark>[`{}])""",
    re.VERBOSE | re.DOTALL,
)
_TEMPLATE_TEXT = re.compile(r"(?:[^`\\$]++|\\.|\$(?!\{))*+", re.DOTALL)
_ESCAPE = re.compile(
    r"\\(?:u\{((?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(\r\n|[\s\S]))"
)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": "", "\r\n": ""}


def restore(restore_text: Restore, program: str) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, quote in _strings(program):
        pieces += restore_text(program[done:start]), _restore_string(restore_text, program[start:end], quote)
        done = end
    return "".join(pieces) + restore_text(program[done:])


def _strings(program: str) -> Iterator[tuple[int, int, str]]:
    """Where the text of each string stands, and its quote. `String.raw` has no escapes, so its text is left out."""
    # For each open brace: None for a block or an object, or whether the template that it interrupts is raw.
    braces: list[bool | None] = []
    at = 0
    while token := _CODE.search(program, at):
        at, is_raw = token.end(), None
        if token["string"]:
            yield token.start() + 1, at - 1, program[at - 1]
        elif token["mark"] == "{":
            braces.append(None)
        elif token["mark"] == "}" and braces:
            is_raw = braces.pop()
        elif token["mark"] == "`":
            is_raw = program.endswith("String.raw", 0, token.start())
        if is_raw is not None and (text := _TEMPLATE_TEXT.match(program, at)):
            if not is_raw:
                yield at, text.end(), "`"
            at = text.end() + 1
            if program.startswith("${", text.end()):
                braces.append(is_raw)
                at += 1


def _restore_string(restore_text: Restore, source: str, quote: str) -> str:
    text = _ESCAPE.sub(_unescape, source)
    restored = restore_text(text)
    if restored == text:
        return source
    if quote == "`":
        return re.sub(r"[\\`]|\$\{", r"\\\g<0>", restored).replace("\r", r"\r")
    # Escaped pairs of surrogates become one character again, and a lone one stays an escape.
    whole = restored.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    escaped = json.dumps(whole, ensure_ascii=False)[1:-1].encode("utf-8", "backslashreplace").decode()
    return escaped if quote == '"' else escaped.replace('\\"', '"').replace("'", "\\'")


def _unescape(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2] or escape[3]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(escape[4], escape[4])
