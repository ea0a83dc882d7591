"""The values that follow one key, in any syntax: assignments, elements, name and value pairs, calls and prose."""

import re
from collections.abc import Iterator

from doublure.reading import generated, printed, tables
from doublure.reading.assignments import ASSIGNS, FALLBACK, NEXT_LINE, WORD_STOPS, after_a_colon, assigned, strings
from doublure.reading.values import Form, Value, bare_end, quoted, width
from doublure.text.view import View

_ATTRIBUTES = r'(?: [\w:]{1,30}="[^"<>\n]{0,80}"){0,4}'
_PAIRED_VALUE = re.compile(
    rf"""(?i)(?:</\w+>|{_ATTRIBUTES}>(?=\s*+<(?:\w+:)?(?:attribute)?value>)|\s?:?\s?\{{|[,;]|:(?=\r?\n))?{NEXT_LINE}"""
    r"""(?:["']?(?:type|description|sensitive|nullable|secure|masked|protected|noecho|m(?:in|ax)length)["']? *[:=] *"""
    rf"""(?:"[^"\n]{{0,200}}"|[^\n,]{{1,80}}+),?{NEXT_LINE}){{0,4}}"""
    r"""(?P<open>[<"']?)(?:\w+:)?(?:(?:parameter|string|default|display|attribute)_?)?(?:value|default)\b["']?"""
    r"""(?: *[:=] *(?:\{\s{0,40}"(?:string|int)Value": ?)?|>)"""
)
# redis-cli lists a hash as numbered lines: a field, then its value.
_NEXT_IN_A_HASH = re.compile(r'\r?\n *+\d{0,4}[02468]\) (?=")')
_IS_A_SECTION = re.compile(r"\n?\[")
_IN_A_PROPERTY_LIST = re.compile(rf"</key>(?:{NEXT_LINE}|[\s+-]*+)<(?:string|data|integer)(?=>)")
# A diff shows the old value, and then the new.
_CHANGED_TO = re.compile(r">[^<]{0,8192}+</\w+>\r?\n\+?[ \t]*+<(?:string|data|integer)(?=>)")
_NAMES_AN_ELEMENT = re.compile(r"""(?:<(?:\w+:)?| (?i:name|key)=["'])\Z""")
_OPENS_CONTENT = re.compile(r"(?: [^<>\n]{0,200})?(>)\s*+")
_CDATA = re.compile(r"<!\[CDATA\[(.{0,4096}?)\]\]>")
_OPENS_A_TAG = re.compile("<")
_LONGEST_CONTENT = 8192
# A page shows a value in the element after its label. Between two plain cells, only a row's last is a value.
_SHOWN = r"\s{0,80}+((?:[^<>{}$@\n]|(?<=\w)[@$](?=\w)){0,200}[^<>{}$@\s])[ \t]{0,80}+"
_AFTER_A_LABEL = re.compile(
    rf":?</(?:th>\s{{0,80}}+<td|dt>\s{{0,80}}+<dd)[^<>]{{0,200}}>{_SHOWN}</"
    rf"|:?</td>\s{{0,80}}+<td[^<>]{{0,200}}>{_SHOWN}</td>(?!\s{{0,80}}<td)"
    rf"|:</(?:b|strong)>(?= \S){_SHOWN}(?:<(?:br|/)|\r?\n|\Z)"
)
_ARGUMENT = re.compile(r"""(?:,\s{0,40}(?:#[^\n]{0,200}+\s{1,40}+|<<)?|[({]| +)(?=[bu]?["'`])""")
_OPENS_A_PARAMETER = re.compile(r'(?:\[|\], ?)\["\Z')
_OPENS_A_ROW = re.compile(r"""(?:\n|\),|VALUES|\[) ?\((?:\d{1,6}, ?)?b?'\Z""")
# Its second argument is the key's value, or the one to use if it is not set.
_LOOKS_UP = re.compile(
    r"""(?i:env\w*(?:\.(?:get|fetch|str))?|getProperty|getOrDefault|\bdefine|\.put|\.(?:query|form)?param|\.append|\.fill|setProperty|set_?default|config\w*\.get(?:<\w+>)?)"""
    r"""\(\s{0,24}["']#?\Z"""
)
# What stands before a key that is given a value with no sign: a macro, a variable, a header, or a keyword in a
# Lisp's map. With a comma between them, it is Ruby's `set` or an Erlang tuple.
_DEFINES = re.compile(
    r"(?:# ?define +|\b[Ss]et[Ee]nv +|\bENV +|:(?:global|local) |_header +|\((?:def|defvar|setq) |[{ ]:)\Z"
)
_SETS = re.compile(r"(?:\bset :|\{)\Z")
_BAR = re.compile(r" *+[|│]")
_APART = re.compile(r"[ \t]++[|│]?[ \t]*+|[|│][ \t]*+")
_AMONG_ALTERNATIVES = re.compile(r"\((?:\?:)?(?:[\w?\[\]-]++\|)*+\Z")
_MORE_ALTERNATIVES = re.compile(r"(?:\|[A-Za-z_?\[\]-]{1,60}+){1,40}+\)")
_NEXT_PAIR = re.compile(r" (?:[a-z_]{2,30}|[A-Z]+_[A-Z_]{1,30})=[^\s=]")
_DECLARES_A_BLOCK = re.compile(r'(?:resource|data|ephemeral) "\Z')
_IN_A_BUTTON = re.compile(r'<input [^<>]*\btype="(?:submit|button)"[^<>]*\Z')
_OPENS_A_DIRECTIVE = re.compile(r"[ \t]*+(?:(?:set|ip|option) (?:[\w./-]++ ){0,12}|ENV )?")
_ENDS_A_DIRECTIVE = re.compile(r"""["']?;?[ \t]*+(?:#[^\n]*+)?(?:\r?\n|\Z)""")
_LONGEST_DIRECTIVE = 200


def values_after(view: View, key: re.Match[str], limit: int) -> Iterator[Value]:
    """Where the syntax leaves a doubt, there are several that overlap: the whole line, and its first word."""
    if whole := generated.after_a_key(view, key, limit):
        yield *whole, Form.SETTING
    if shown := printed.value_of(view.text, key):
        yield shown
    else:
        yield from _by_syntax(view, key, limit)


def _by_syntax(view: View, key: re.Match[str], limit: int) -> Iterator[Value]:
    text, at = view.text, key.end()
    if pair := _PAIRED_VALUE.match(text, at):
        yield from _paired(view, pair, limit)
    elif shown := _AFTER_A_LABEL.match(text, at):
        yield *shown.span(shown.lastindex or 0), Form.SETTING
    elif assigns := ASSIGNS.match(text, at):
        yield from assigned(view, key, assigns, limit)
    elif key["close"] == "]" and _IS_A_SECTION.fullmatch(text, max(0, key.start() - 2), key.start()):
        yield from [(at, at, Form.NESTED)] if text[at : at + 1] in "\r\n" else ()
    elif listed := _IN_A_PROPERTY_LIST.match(text, at):
        yield from _element(view, listed.end())
        yield from _element(view, new.end()) if (new := _CHANGED_TO.match(text, listed.end())) else ()
    elif (listed := _NEXT_IN_A_HASH.match(text, at)) and (inside := quoted(view, listed.end(), limit)):
        yield *inside, Form.QUOTED
    elif _NAMES_AN_ELEMENT.search(text, max(0, key.start() - 24), key.start()):
        yield from _element(view, at)
    elif (fallback := _fallback(text, key)) and (inside := quoted(view, fallback.end(), limit)):
        yield *inside, Form.QUOTED
    elif argument := _ARGUMENT.match(text, at):
        yield from _argument(view, key, argument, limit)
    elif _BAR.match(text, at) and (cell := tables.beside_a_label(text, key.start(), at)):
        yield *cell, Form.SETTING
    elif (apart := _APART.match(text, at)) and key["close"] in ("", "`", "**") and not _only_adjoins(text, key):
        end = bare_end(view, apart.end(), WORD_STOPS, limit)
        is_a_directive = _is_a_directive(text, key, end)
        # Tcl quotes with braces.
        braces = int(is_a_directive and text.startswith("set ", key.start() - 4) and text[apart.end() : end][:1] == "{")
        # No sentence opens with the name of a variable and ends after one word.
        form = Form.SETTING if key["name"].isupper() and "_" in key["name"] else Form.DIRECTIVE
        yield apart.end() + braces, end - braces, form if is_a_directive else Form.PROSE


def _only_adjoins(text: str, key: re.Match[str]) -> bool:
    """The next of a pattern's alternatives, a log's pairs, a tag's classes or a command's variables is no value."""
    before = text[max(0, key.start() - _LONGEST_DIRECTIVE) : key.start()]
    if text.startswith("|", key.end()):
        return _AMONG_ALTERNATIVES.search(before) is not None and _MORE_ALTERNATIVES.match(text, key.end()) is not None
    if before.endswith("=") and _NEXT_PAIR.match(text, key.end()):
        return True
    return before.endswith(('class="', 'className="')) or (before.endswith("$") and text.startswith(" $", key.end()))


def _fallback(text: str, key: re.Match[str]) -> re.Match[str] | None:
    """`"user" or "group"` is a choice of two words, and looks nothing up."""
    is_a_word = key["close"] in ("'", '"') and text.startswith(" ", key.end())
    return None if is_a_word else FALLBACK.match(text, key.end())


def _argument(view: View, key: re.Match[str], argument: re.Match[str], limit: int) -> Iterator[Value]:
    if not (inside := quoted(view, argument.end(), limit)):
        return
    if argument[0] == "{":
        yield *inside, Form.QUOTED
    elif argument[0] == "(":
        # A setter, or a link in a builder's chain: `.lastName("Hill")`.
        if key["name"].startswith(".") or key["name"].rpartition(".")[2].lower().startswith(("set", "with")):
            yield *inside, Form.QUOTED
    elif (_DEFINES if argument[0].isspace() else _SETS).search(view.text, max(0, key.start() - 12), key.start()):
        yield *inside, Form.QUOTED
    elif argument[0].isspace() and _is_a_directive(view.text, key, inside[1]):
        yield *inside, Form.DIRECTIVE
    elif _is_a_pair(view.text, key, inside[1]) or _LOOKS_UP.search(view.text, max(0, key.start() - 56), key.start()):
        yield *inside, Form.QUOTED
    elif "\n" not in argument[0] and not _DECLARES_A_BLOCK.search(view.text, max(0, key.start() - 12), key.start()):
        yield *inside, Form.PROSE


def _is_a_pair(text: str, key: re.Match[str], end: int) -> bool:
    """A row of a table of settings or of headers, `('smtp_user', 'mara'),`, or a parameter as Rails logs it."""
    if _OPENS_A_PARAMETER.search(text, max(0, key.start() - 5), key.start()):
        return text.startswith("]", end + 1)
    return bool(_OPENS_A_ROW.search(text, max(0, key.start() - 12), key.start())) and text.startswith(")", end + 1)


def _is_a_directive(text: str, key: re.Match[str], end: int) -> bool:
    line = text.rfind("\n", max(0, key.start() - _LONGEST_DIRECTIVE), key.start()) + 1
    is_alone = _ENDS_A_DIRECTIVE.match(text, end) and _OPENS_A_DIRECTIVE.fullmatch(text, line, key.start())
    return bool(is_alone) and not key["filler"]


def _paired(view: View, pair: re.Match[str], limit: int) -> Iterator[Value]:
    """The key is itself a value, as in `name: DB_PASSWORD`, and its own value stands under `value`."""
    start = pair.end()
    if _IN_A_BUTTON.search(view.text, max(0, start - _LONGEST_DIRECTIVE), start):
        return
    if pair["open"] == "<":
        yield from _element(view, start - 1)
    elif written := list(strings(view, start, limit)):
        yield from written
    elif pair[0].endswith("="):
        yield start, bare_end(view, start, WORD_STOPS, limit), Form.SETTING
    else:
        yield from after_a_colon(view, start, pair.start("open"), limit)


def _element(view: View, at: int) -> Iterator[Value]:
    text = view.text
    if not (opening := _OPENS_CONTENT.match(text, at)):
        return
    if section := _CDATA.match(text, opening.end()):
        yield section.start(1), section.start(1) + len(section[1].rstrip()), Form.QUOTED
        return
    # The view has turned `&lt;` into `<`, which opens no tag.
    start, depth = opening.end(), width(view, opening.start(1))
    tags = (mark.start() for mark in _OPENS_A_TAG.finditer(text, start, start + _LONGEST_CONTENT))
    end = next((tag for tag in tags if width(view, tag) <= depth), start)
    if end > start and text.startswith("</", end):
        yield start, start + len(text[start:end].rstrip()), Form.QUOTED
