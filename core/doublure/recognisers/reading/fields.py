"""The values that a key names, in any syntax: assignments, elements, name and value pairs, columns and prose."""

import re
from collections.abc import Callable, Iterator

from doublure.recognisers.reading import tables
from doublure.recognisers.reading.keys import normal_key
from doublure.recognisers.reading.scanning import Scanner
from doublure.recognisers.reading.values import MARGIN, Field, Form, bare_end, block_lines, line_end, quoted, width
from doublure.view import View

# Words that may stand between a key and its value, as in `phone number is` or `call me on`.
_FILLER = (
    r"(?: (?:number|num|nr|no|id|code|key|name|hash|value|address|ending|is|was|me|us|him|her|them|back|at|on|to)\b\.?"
    r"| ?#| \(\w{1,12}\)){0,3}"
)
_FOLLOWS_A_KEY = r"""["'`\]*]*(?:[ \t]*[:=<>,;|({~\t\r\n]|\[\d*\]| [ "'`]| [^\s/]*[\d!@#$%&*+?]|\) ?(?:values|VALUES|\n)| \w+ =| \w+="| [?+]=)"""
_KEY = re.compile(rf"""([\w.-]+)({_FILLER})(?:\[\d*\]| \d\d?(?=: ))?(["'`]?\]?|\*\*)""", re.IGNORECASE)
_WORDS_BEFORE = re.compile(r"(?:[A-Za-z']{1,20} ){1,2}$")
_OPENS_LINE = re.compile(
    MARGIN + r"""([ \t+~#/*>$-]*+)(?i:(?:export|set|setx|env|arg|declare -x|readonly|local) )?["']?"""
)
_TYPE = r"(?:: ?[A-Za-z&][\w.\[\]|' ]{1,30}?| string)"
_ASSIGNS = re.compile(
    rf"(?:{_TYPE} (?==[^=]))?( *+)(:=|[?+]=|(?:=>|[!=]==?)(?=[ \"'])|:-|=|:(?!:|//))(?:\*\*(?= ))?([ \t]*+)"
)
_NEXT_LINE = rf"(?:[ \t]*+\r?\n{MARGIN}[ \t+~#-]*+|[ \t]*+)"
_PAIRED_VALUE = re.compile(
    rf"""(?i)(?:</\w+>|\s?:?\s?\{{|[,;])?{_NEXT_LINE}"""
    r"""(?:["']?(?:type|description|sensitive|nullable|secure|masked|protected)["']? *[:=] *"""
    rf"""(?:"[^"\n]{{0,200}}"|[^\n,]{{1,80}}+),?{_NEXT_LINE}){{0,4}}"""
    r"""(?P<open>[<"']?)(?:parameter_?|string_?|default_?)?(?:value|default)\b["']?(?: *[:=] *|>)"""
)
_NAMES_AN_ELEMENT = re.compile(r"""(?:<(?:\w+:)?| (?:name|key)=["'])\Z""")
_ELEMENT = re.compile(r"(?: [^<>\n]{0,200})?>\s*+(?:<!\[CDATA\[(.{0,4096}?)\]\]>|([^<]{1,8192}+)</)")
_ARGUMENT = re.compile(r"""(?:, ?|\(| +)(?=[bu]?["'`])""")
_APART = re.compile(r"[ \t]*+[|│]?[ \t]*+")
_BLOCK = re.compile(r"(?:[|>][+-]?\d?|<<[-~]?\w+)[ \t]*\r?\n")
_ITEM = re.compile(r"(?:\[|,| ->)\s*+(?=[\"'])")
_LISTED = re.compile(rf"""{_NEXT_LINE}(?<=- )["']?([^\s"':]++)["']?(?=\r?\n|$)""")
# In `"password=" + typed`, the quote closes the string that holds the key.
_AFTER_A_STRING = re.compile(r"""["'`](?:[\s,);}\]]|$|\+[\w.]{1,60}[+);]|\.\w{1,20}\(|%[\w(]{1,30}\))""")
_COMMAND_FOLLOWS = re.compile(
    r"[\w.-]=|\s(?:[-/\\&|<>$\"']|\./|(?:psql|pg_\w+|mysql\w*|docker|make|npm|python\d?|go)\b)|;\s|;$"
)
_WORD_STOPS = re.compile(
    r"""\s|["'`](?![\w!@#$%^&*])|[&,](?=[A-Za-z_][\w.-]{0,30}=)|;(?=[A-Za-z_][\w .-]{0,30}=)|,(?=[A-Za-z_]{2,30}:)|</"""
)
_LINE_STOPS = re.compile(r"\s")
_QUERY_STOPS = re.compile(r"""[\s&#"'`<>]""")
_CONNECTION_STOPS = re.compile(r"""[;"\r\n]|'(?!\w)|\s(?=[\w.-]+=|-)""")
_DEFAULT_STOPS = re.compile(r"[}\r\n]")
# A value inside another one is read no further than this, or a text of nested keys would be read once for each.
_NESTED_LIMIT = 1024


class Keys:
    """Finds the values of the keys that hold one of `words` (a pattern) and that `wanted` accepts."""

    def __init__(self, words: str, wanted: Callable[[str], object]) -> None:
        self._scanner = Scanner(rf"(?i)[\w.-]*(?:{words})[\w.-]*{_FILLER}{_FOLLOWS_A_KEY}")
        self._wanted = wanted

    def fields(self, view: View) -> Iterator[Field]:
        at = read = tabled = 0
        while (hit := self._scanner.first(view.data, at)) and (key := _KEY.match(view.folded, hit[0])):
            at = key.end(1)
            before = _WORDS_BEFORE.search(view.folded, max(0, key.start() - 42), key.start())
            name = normal_key((before[0] if before else "") + key[1] + key[2])
            if not self._wanted(name):
                continue
            limit = min(len(view.text), at + _NESTED_LIMIT) if at < read else len(view.text)
            for start, end, form in _values(view, key, limit):
                read = max(read, end)
                if end > start:
                    yield Field(name, start, end, form)
            if at > tabled and not _ASSIGNS.match(view.text, key.end()):
                cells, tabled = tables.columns(view.text, key.start())
                yield from (cell for cell in cells if cell.end > cell.start and self._wanted(cell.key))


Value = tuple[int, int, Form]


def _values(view: View, key: re.Match[str], limit: int) -> Iterator[Value]:
    text, at = view.text, key.end()
    if pair := _PAIRED_VALUE.match(text, at):
        if pair["open"] == "<":
            yield from _element(text, pair.end() - 1)
        elif inside := quoted(view, pair.end(), limit):
            yield *inside, Form.QUOTED
        elif pair[0].endswith("="):
            yield pair.end(), bare_end(view, pair.end(), _WORD_STOPS, limit), Form.SETTING
        else:
            yield from _unquoted_line(view, pair.end(), pair.start("open"), limit)
    elif assigns := _ASSIGNS.match(text, at):
        yield from _assigned(view, key, assigns, limit)
    elif _NAMES_AN_ELEMENT.search(text, max(0, key.start() - 24), key.start()):
        yield from _element(text, at)
    elif argument := _ARGUMENT.match(text, at):
        is_setter = argument[0] == "(" and key[1].rpartition(".")[2].lower().startswith(("set", "with"))
        if (is_setter or argument[0] != "(") and (inside := quoted(view, argument.end(), limit)):
            yield *inside, Form.QUOTED if is_setter else Form.PROSE
    elif (apart := _APART.match(text, at)) and apart[0]:
        yield apart.end(), bare_end(view, apart.end(), _WORD_STOPS, limit), Form.PROSE


def _element(text: str, at: int) -> Iterator[Value]:
    if element := _ELEMENT.match(text, at):
        group = element.lastindex or 0
        yield element.start(group), element.start(group) + len(element[group].rstrip()), Form.QUOTED


def _assigned(view: View, key: re.Match[str], assigns: re.Match[str], limit: int) -> Iterator[Value]:
    text, start = view.text, assigns.end()
    line = text.rfind("\n", max(0, key.start() - 200), key.start()) + 1
    opening = _OPENS_LINE.fullmatch(text, line, key.start()) if key.start() - line <= 200 else None
    in_string = not key[3] and text[key.start() - 1 : key.start()] in ("'", '"')
    if (in_string or not (key[3] or opening)) and _AFTER_A_STRING.match(text, start):
        return
    if text[start : start + 1] == "[" and (item := _ITEM.match(text, start)):
        start = item.end()
    if inside := quoted(view, start, limit):
        yield *inside, Form.QUOTED
        listed = start > assigns.end()
        while (item := _ITEM.match(text, inside[1] + 1)) and (listed or item[0].startswith(" ->")):
            inside = quoted(view, item.end(), limit) or (limit, limit)
            yield *inside, Form.QUOTED
    elif assigns[2] == ":-":
        yield start, bare_end(view, start, _DEFAULT_STOPS, limit), Form.SETTING
    elif opening and not in_string and assigns[2] == ":":
        yield from _unquoted_line(view, start, key.start(), limit)
    elif opening and not in_string and assigns[2] in ("=", ":=", "?="):
        yield from _set_on_a_line(view, key, assigns, opening[1], limit)
    else:
        yield _set_in_a_line(view, key, assigns, limit)


def _unquoted_line(view: View, start: int, key_start: int, limit: int) -> Iterator[Value]:
    """A value as YAML and headers have it: the rest of the line, or the block or list that follows."""
    text = view.text
    end = line_end(view, start, limit)
    if _BLOCK.match(text, start):
        indent = key_start - text.rfind("\n", 0, key_start) - 1
        if lines := list(block_lines(text, start, indent, limit)):
            yield lines[0][0], lines[-1][1], Form.QUOTED
    elif end == start:
        while item := _LISTED.match(text, start, limit):
            yield *item.span(1), Form.SETTING
            start = item.end()
    else:
        first = bare_end(view, start, _WORD_STOPS, end)
        if text[end - 1] in ",;{" or (text[end - 1] == '"' and width(view, start - 1) == 1 and first == end - 1):
            yield start, first, Form.LOOSE
            return
        yield start, end, Form.SETTING
        if first < end:
            yield start, first, Form.PROSE


def _set_on_a_line(view: View, key: re.Match[str], assigns: re.Match[str], indent: str, limit: int) -> Iterator[Value]:
    """`KEY=value` at the start of a line: a setting, a variable before a command, or a statement."""
    text, start = view.text, assigns.end()
    end = line_end(view, start, limit)
    spaced = bool(assigns[1] or assigns[3])
    first = bare_end(view, start, _LINE_STOPS, end)
    word = bare_end(view, start, _WORD_STOPS, end)
    is_code = end > start and text[end - 1] in ",;("
    if is_code or (spaced and len(indent) > 2) or (indent and text[end - 1] == ")" and word < end):
        yield start, word, Form.LOOSE
        return
    form = Form.ENVIRONMENT if key[1].isupper() and not spaced else Form.SETTING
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
    end = bare_end(view, start, _WORD_STOPS, limit)
    in_call = before.endswith(("(", ", ")) or text[end : end + 1] in (",", ")")
    if tight and not in_call:
        return start, end, Form.ENVIRONMENT if key[1].isupper() else Form.SETTING
    return start, end, Form.LOOSE
