"""The value after `=` or `:`. What stands round the key shows which syntax it is in, and so where the value ends."""

import re
from collections.abc import Iterator

from doublure.reading.values import MARGIN, Form, Value, bare_end, block_lines, line_end, quoted
from doublure.text.allowance import spend
from doublure.text.view import View

_TYPE = r"(?:: ?[A-Za-z&][\w.\[\]|' ]{1,30}?| string)"
_SIGN = r"""(?::=|[?+]=|(?:=>|[!=]==?)(?=[ "'])|:-|=|:(?!:|//))"""
ASSIGNS = re.compile(rf"(?:{_TYPE} (?==[^=]))?(?P<before> *+)(?P<sign>{_SIGN})(?:\*\*(?= ))?(?P<after>[ \t]*+)")
NEXT_LINE = rf"(?:[ \t]*+\r?\n{MARGIN}[ \t+~#-]*+|[ \t]*+)"
WORD_STOPS = re.compile(
    r"""\s|["'`](?![\w!@#$%^&*])|</"""
    r"|[&,](?=[A-Za-z_][\w.-]{0,30}=)|;(?=[A-Za-z_][\w .-]{0,30}=)|,(?=[A-Za-z_]{2,30}:)"
)
_LINE_STOPS = re.compile(r"\s")
# An `&` or `#` that opens no parameter, flag or fragment was left unencoded in the value.
_QUERY_STOPS = re.compile(r"""[\s"'`<>]|[&#](?=[\w.\[\]-]{0,60}=|[a-z_/-]{0,60}(?![\w!@$%^*/-]))""")
_CONNECTION_STOPS = re.compile(r"""[;"\r\n]|'(?!\w)|\s(?=[\w.-]+=|-)""")
_DEFAULT_STOPS = re.compile(r"[}\r\n]")

_LONGEST_MARGIN = 200
_DECLARES = r"(?i:(?:export|set|setx|env|arg|declare -x|readonly|local) )?"
_OPENS_LINE = re.compile(rf"""{MARGIN}(?P<indent>[ \t+~#/*>$-]*+){_DECLARES}["']?""")
_BLOCK = re.compile(r"(?:[|>][+-]?\d?|<<[-~]?\w+)[ \t]*\r?\n")
_ITEM = re.compile(r"""(?:\[|,| ->)\s*+(?=["'])""")
_LISTED = re.compile(rf"""{NEXT_LINE}(?<=- )["']?([^\s"':]++)["']?(?=\r?\n|$)""")
_CHILD = re.compile(r"""(?:(?P<name>[\w.-]++): ++)?["']?(?P<value>[^\s"']*[^\s"':])["']?""")
_DESCRIBES = re.compile(r"(?i)name|file|path|key$|type|ref|id$|host|url|version|source|target|env")
_MOST_CHILDREN = 4096
# In `"password=" + typed`, the quote closes the string that holds the key.
_AFTER_A_STRING = re.compile(r"""["'`](?:[\s,);}\]]|$|\+[\w.]{1,60}[+);]|\.\w{1,20}\(|%[\w(]{1,30}\))""")
_COMMAND_FOLLOWS = re.compile(
    r"""[\w.-]=|;\s|;$|\s(?:[-/\\&|<>$"']|\./|(?:psql|pg_\w+|mysql\w*|docker|make|npm|python\d?|go)\b)"""
)


def assigned(view: View, key: re.Match[str], assigns: re.Match[str], limit: int) -> Iterator[Value]:
    """`key` has the groups `name` and `close`, the quote or bracket after it. `assigns` is a match of `ASSIGNS`."""
    text, start, sign = view.text, assigns.end(), assigns["sign"]
    line = text.rfind("\n", max(0, key.start() - _LONGEST_MARGIN), key.start()) + 1
    opening = _OPENS_LINE.fullmatch(text, line, key.start()) if key.start() - line <= _LONGEST_MARGIN else None
    in_string = not key["close"] and text[key.start() - 1 : key.start()] in ("'", '"')
    if (in_string or not (key["close"] or opening)) and _AFTER_A_STRING.match(text, start):
        return
    if strings := list(_strings(view, start, limit)):
        yield from strings
    elif sign == ":-":
        yield start, bare_end(view, start, _DEFAULT_STOPS, limit), Form.SETTING
    elif opening and not in_string and sign == ":":
        yield from after_a_colon(view, start, key.start(), limit, plural=key["name"][-1] in "sS")
    elif opening and not in_string and sign in ("=", ":=", "?="):
        yield from _set_on_a_line(view, key, assigns, opening["indent"], limit)
    else:
        yield _set_in_a_line(view, key, assigns, limit)
        if in_string and key["name"].isupper() and (whole := quoted(view, key.start() - 1, limit)):
            yield from _rest_of_string(text, start, whole[1])


def _strings(view: View, start: int, limit: int) -> Iterator[Value]:
    """One string; a list of them; or the old and the new, as a Terraform plan shows them."""
    text = view.text
    listed = _ITEM.match(text, start) if text.startswith("[", start) else None
    inside = quoted(view, listed.end() if listed else start, limit)
    while inside:
        spend()
        yield *inside, Form.QUOTED
        item = _ITEM.match(text, inside[1] + 1, limit)
        inside = quoted(view, item.end(), limit) if item and (listed or item[0].startswith(" ->")) else None


def _rest_of_string(text: str, start: int, end: int) -> Iterator[Value]:
    """`"KEY=two words"`, as Docker and systemd quote a variable."""
    first = text.find(" ", start, end)
    if 0 < text.count(" ", start, end) <= 3 and not _COMMAND_FOLLOWS.search(text, first, end):
        yield start, end, Form.ENVIRONMENT


def after_a_colon(view: View, start: int, key_start: int, limit: int, plural: bool = False) -> Iterator[Value]:
    """A value as YAML and headers have it: the rest of the line, or the block, list or mapping that follows."""
    text = view.text
    end = line_end(view, start, limit)
    indent = key_start - text.rfind("\n", max(0, key_start - _LONGEST_MARGIN), key_start) - 1
    if _BLOCK.match(text, start):
        if lines := list(block_lines(text, start, indent, limit)):
            yield lines[0][0], lines[-1][1], Form.QUOTED
    elif end == start:
        yield from _below(text, start, indent, min(limit, start + _MOST_CHILDREN), plural)
    else:
        first = bare_end(view, start, WORD_STOPS, end)
        if text[end - 1] in ",;{" or (text[end - 1] == '"' and first == end - 1):
            yield start, first, Form.LOOSE
            return
        yield start, end, Form.SETTING
        if first < end:
            yield start, first, Form.PROSE


def _below(text: str, start: int, indent: int, limit: int, plural: bool) -> Iterator[Value]:
    at = start
    while item := _LISTED.match(text, at, limit):
        yield *item.span(1), Form.SETTING
        at = item.end()
    for line in block_lines(text, start, indent, limit):
        child = _CHILD.fullmatch(text, *line)
        if child and (not child["name"] or (plural and not _DESCRIBES.search(child["name"]))):
            yield *child.span("value"), Form.LOOSE
        if not plural:
            return


def _set_on_a_line(view: View, key: re.Match[str], assigns: re.Match[str], indent: str, limit: int) -> Iterator[Value]:
    """`KEY=value` at the start of a line: a setting, a variable before a command, or a statement."""
    text, start = view.text, assigns.end()
    end = line_end(view, start, limit)
    spaced = bool(assigns["before"] or assigns["after"])
    first = bare_end(view, start, _LINE_STOPS, end)
    word = bare_end(view, start, WORD_STOPS, end)
    is_code = end > start and text[end - 1] in ",;("
    if is_code or (spaced and len(indent) > 2) or (indent and text[end - 1] == ")" and word < end):
        yield start, word, Form.LOOSE
        return
    form = Form.ENVIRONMENT if key["name"].isupper() and not spaced else Form.SETTING
    if _COMMAND_FOLLOWS.search(text, first, end):
        end = first
    elif form is Form.SETTING and word < first:
        end = word
    yield start, end, form
    if word < end and not spaced:
        yield start, word, form


def _set_in_a_line(view: View, key: re.Match[str], assigns: re.Match[str], limit: int) -> Value:
    """`key=value` among other things: in a query, a connection string, a log line, a command or a call."""
    text, start = view.text, assigns.end()
    before = text[max(0, key.start() - 2) : key.start()]
    tight = assigns[0] == "="
    if tight and before.endswith(("?", "&")):
        return start, bare_end(view, start, _QUERY_STOPS, limit), Form.SETTING
    if tight and before.endswith(";"):
        return start, bare_end(view, start, _CONNECTION_STOPS, limit), Form.SETTING
    end = bare_end(view, start, WORD_STOPS, limit)
    following = text[end : end + 1]
    if tight and not (before.endswith(("(", ", ")) or following in (",", ")")):
        return start, end, Form.ENVIRONMENT if key["name"].isupper() else Form.SETTING
    ends_a_list = assigns[0] == ": " and before == ", " and following in ("", "\r", "\n")
    return start, end, Form.SETTING if ends_a_list else Form.LOOSE
