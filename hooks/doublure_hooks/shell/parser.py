"""tree-sitter's bash parser, kept within bounds of time and memory."""

import re

import tree_sitter_bash
from tree_sitter import Language, LogType, Node, Parser

from doublure.base.errors import InputError
from doublure_hooks.deadline import Deadline
from doublure_hooks.shell.rewording import reworded, with_plain_documents

# Linux passes no longer argument than this, so `bash -c` could not run it.
MAX_BYTES = 128 * 1024
# The parser's memory grows with the square of a pipeline's length, in a step that cannot be interrupted.
MAX_PIPES = 500

_BASH = Language(tree_sitter_bash.language())
_CHUNK = 4096
_LINE_END = re.compile(rb"[ \t]*(?:(?<=[ \t])#[^\n]*)?\n")


def parse(script: str, deadline: Deadline) -> Node:
    """Raises `InputError` unless all of it is understood."""
    if len(script.encode("utf-8", "replace")) > MAX_BYTES:
        raise InputError(f"it is longer than {MAX_BYTES // 1024} KiB")
    script = with_plain_documents(script)
    if _is_sound(root := _parse(script, deadline)) or _is_sound(root := _parse(reworded(script), deadline)):
        return root
    raise InputError("it does not parse as bash")


def _parse(script: str, deadline: Deadline) -> Node:
    data, pipes = script.encode("utf-8", "replace"), 0

    # Only the lexer can tell a pipe from a bar in a here-document's table.
    def count_pipes(_kind: LogType, message: str) -> None:
        nonlocal pipes
        pipes += message.startswith(("lexed_lookahead sym:|,", "lexed_lookahead sym:|&,"))

    parser = Parser(_BASH, logger=count_pipes if data.count(b"|") > MAX_PIPES else None)
    try:
        return parser.parse(
            lambda offset, _point: data[offset : offset + _CHUNK],
            progress_callback=lambda *_state: pipes > MAX_PIPES or deadline.passed,
        ).root_node
    except ValueError:
        deadline.check()
        raise InputError(f"it has more than {MAX_PIPES} pipes") from None


def split_at_line_end(command: Node) -> tuple[list[Node], str]:
    """A command's own parts, and the lines after it that the grammar wrongly took for more of them.

    It does that after a long pipeline, after `==`, and before a backslash.
    """
    data, base, end = command.text or b"", command.start_byte, 0
    for index, child in enumerate(command.children):
        if index and (gap := _LINE_END.match(data, end)):
            own = [part for part in command.children[:index] if part.is_named]
            return own, data[gap.end() :].decode(errors="replace")
        end = child.end_byte - base
    return command.named_children, ""


def _is_sound(node: Node) -> bool:
    """Whether all of it was understood. The grammar lacks `<>`, but recovers from it."""
    if node.is_error:
        return node.parent is not None and node.parent.type == "file_redirect" and node.text in (b"<", b">")
    return not node.has_error or (not node.is_missing and bool(node.children) and all(map(_is_sound, node.children)))
