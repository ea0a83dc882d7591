"""The value after `=` or `:`. What stands round the key shows which syntax it is in, and so where the value ends."""

import re
from collections.abc import Iterator

from doublure.reading import lists
from doublure.reading.values import MARGIN, Form, Value, bare_end, block_lines, line_end, quoted
from doublure.text.view import View

_TYPE = r"(?:: ?[A-Za-z&][\w.\[\]|'<>&, ]{1,30}?| string| PROGMEM)"
# A comparison needs a space or a quote after it, or it is a version pin. LDIF has `::` before an encoded value.
# `:-` gives a shell variable's default, but after a quoted key it opens a negative number. `:id="` is an attribute.
_SIGN = r"""(?::=|[?+]=|\|\|=|(?:=>|[!=]==?)(?=[ "'])|(?<!["']):-|=(?![=>])|::(?= )|:(?!:|//|[a-z-]++="))"""
ASSIGNS = re.compile(
    rf"(?:{_TYPE} (?==[^=]))?(?P<before>[ \t]*(?=[=:][>=]?[ \t])| *+)(?P<sign>{_SIGN})(?:\*\*(?= ))?(?P<after>[ \t]*+)"
)
NEXT_LINE = rf"(?:[ \t]*+\r?\n{MARGIN}[ \t+~#-]*+|[ \t]*+)"
# A password may hold one of these by chance, but not two.
_MORE_PAIRS = re.compile(r"(?:[|^][A-Za-z_][\w.-]{0,30}+=[^|^\n]{0,200}+){2}")
WORD_STOPS = re.compile(
    r"""\s|["'`](?![\w!@#$%^&*])|</|\}: """
    r"|[&,](?=[A-Za-z_][\w.-]{0,30}(?:\[\w{0,30}\]){0,3}=)|;(?=[A-Za-z_][\w .-]{0,30}=)|,(?=[^\W\d]{2,30}:)"
    rf"|(?={_MORE_PAIRS.pattern})[|^]"
    r"""|,(?=[\[{]{0,4}["'][^"'\n]{1,120}["']:)"""  # the next member of JSON with no spaces
)
_LINE_STOPS = re.compile(r"\s")
# An `&` or `#` that opens no parameter, flag or fragment was left unencoded in the value.
_QUERY_STOPS = re.compile(r"""[\s"'`<>]|[&#](?=[\w.\[\]-]{0,60}=|[a-z_/-]{0,60}(?![\w!@$%^*/-]))""")
_CONNECTION_STOPS = re.compile(r"""[;"\r\n]|</\w{1,40}>|'(?!\w)|\s(?=[\w.-]+=|-)""")
_DESCRIPTOR_STOPS = re.compile(r"\s|\)(?=[)\s]|\([A-Z_]+ ?=|$)")
_DEFAULT_STOPS = re.compile(r"[}\r\n]")

_LONGEST_MARGIN = 200
_DECLARES = r"(?i:(?:export|set|setx|env|arg|declare -x|readonly|local) )?"
_OPENS_LINE = re.compile(rf"""{MARGIN}(?P<indent>[ \t+~#/*>$-]*+){_DECLARES}["']?(?:[\w-]++::)*+""")
# A form's `Last name:`. Any other words before a key may be a sentence's.
_OPENS_A_LABEL = re.compile(rf"{MARGIN}(?P<indent>[ \t+*>-]{{0,20}}+)[A-Z][a-z]{{2,12}} [Nn]ame")
_OPENS_A_MESSAGE = re.compile(r"\[?(?:[\dA-Za-z/ -]{5,12})?\d\d:\d\d:\d\d\D.*(?: -|[\]:]|INFO|DEBUG) +")
# Java and Kotlin print an object as a call is written, but no argument has a bare space in it.
_PRINTED_WORDS = re.compile(
    r"(?!(?:not|await|new|lambda) |\w+ (?:or|and|if|in|is|as) )[\w'’.&/-]++(?: [\w'’.&/-]++){1,6}+(?=, \w+=|[)\]}])"
)
# A log that does not quote its values: `holder=R J Whitcombe amount=12`.
_NAME_IN_A_LOG = re.compile(r"[A-ZÀ-Þ][^\W\d]{0,30}+\.?(?:[ '-][A-ZÀ-Þ][^\W\d]{0,30}+\.?){1,4}+(?= [a-z_]++=)")
# In a comparison, `f.name` is the name of some `f`. As a heading it is a first name.
_A_MEMBERS_NAME = re.compile(r"[a-z]\.name")
# The shell's message for a variable that is not set, or its word for one that is.
_NO_DEFAULT = re.compile(r":[?+][A-Za-z_ .,'-]*+\}")
_A_COMMANDS_OUTPUT = re.compile(r"`(?!echo|printf)[a-z][\w.-]* [-/$][^`\n]{1,200}`")
_FLOW_MAPPING = re.compile(
    r"[ \t]*+(?:- (?:[\w.-]++: )?|[\w.-]++: )(\{)[^\n;()]{0,400}\}[ \t]*+(?:\r?\n(?![ \t]*+[})])|\Z)"
)
# Any other single word shows by itself whether it is a variable.
_IN_A_FLOW = re.compile(r"(?:[a-z]++|[\w'’.-]++(?: [\w'’.-]++){1,8}+)(?=, | *\})")
# Vue and Angular bind an attribute to an expression.
_BOUND_IN_A_TAG = re.compile(r"<[A-Za-z][^<>]*\s[:\[]\Z")
_AN_EXPRESSION = re.compile(r'"(?:[A-Za-z_$]++|[\w$]++\??\.[A-Za-z_$][\w$?.]*+)"')
# In a shell or in Spring, whatever that other variable is called.
_DEFAULT_OF_ANOTHER = re.compile(
    r"""["']?\$\{(?!(?:VAULT|KEYCHAIN|SSM):)(?:\w{1,80}+:-|(?:[A-Z_]++|\w++(?:\.[\w-]++)++):)"""
    r"""(?![?+=]|\d++(?::|\}))([^\s${}]{1,200}+)\}["']?(?!\S)"""
)
_CONTINUED = re.compile(r"\\\r?\n[ \t]++")
_BLOCK = re.compile(r"(?:[|>][+-]?\d?|<<[-~]?\w+)[ \t]*\r?\n")
# YAML's anchor, or a tag that only names a type.
PROPERTIES = re.compile(r"(?:(?:&[\w.-]++|!!\w++|!<[\w:.,]++>|!(?:unsafe|sensitive))(?:[ \t]++|(?=\r?\n)))++")
_OPENS_NESTED = re.compile(r"(?:[\w.]{0,20}\()?(?:\[|\{(?![{%]|\w+\}))|(?:#[^\n]{0,2000}+)?\r?\n")
# Straight after `=`, a shell sees no comment. After `= `, whoever wrote one word with a digit or a sign meant none.
_NO_COMMENT = re.compile(r"(?:(?<=\w)=|(?<==) (?=#[A-Za-z]\S{0,64}[\d!$]))(#[^\s#]\S{3,128}+)(?=\r?\n|\Z)")
_WRAPPERS = (
    r"[Ss]ensitive|SecretStr|Some|String::from|new String|\[\]byte|aws\.String|(?:to|ptr)\.(?:Ptr|To)|Buffer\.from"
    r"|Hash::make|bcrypt|(?i:md5|sha\d*)|(?:generate_)?password_hash|make_password|Encoding\.\w+\.GetBytes"
)
# A formatter has put the string on the next line, or a call only wraps it. It is no key itself.
_BEFORE_A_STRING = re.compile(
    rf"""(?:[(\\]?[ \t]*+\r?\n[ \t]*+|\(|(?:{_WRAPPERS})\(|\w+\(\{{ ?default: |"\{{\{{ ?(?='[^'\n]{{1,200}}' ?\|))"""
    r"""(?=[bur@]?(["'])(?![^\n"']{0,200}\1 ?(?::|=>|=)))"""
)
# What is used if a look-up finds nothing.
FALLBACK = re.compile(
    r"""["']?[)\]]{0,2}(?:\s{0,40}(?:\|\||\?\?|\?:)\s{0,40}(?://[^\n]{0,200}+\s{1,40}+)?|\s{1,40}or """
    r"""|, (?:\w+=\w+, )?(?:default|unset|fallback)(?: ?= ?|: )"""
    r"""| \| default[( ]| \{ |(?<=["']\)), """
    r"""|\s{0,40}\.(?:default|orElse|getOrElse|unwrap_or(?:_else)?)\((?:\|_?\| )?)(?=["'`])"""
)
_FROM_THE_ENVIRONMENT = re.compile(r"""(?:os\.)?(?:getenv|environ\.get|env|ENV\.fetch)\((["'])\w{1,80}\1, ?(?=["'])""")
_BRACED = re.compile(r"\{((?:[^}\n]|\}\}){1,512}+)\}(?=;|\r?$|[\"'])", re.MULTILINE)
_LONGEST_LOOK_UP = 120
# In `"password=" + typed`, the quote closes the string that holds the key.
_AFTER_A_STRING = re.compile(
    r"""(?!"[);}\]][^\s"'`,]{5,80}"(?: \w+=| ?/?>))"""  # but an attribute's value may open with a bracket
    r"""["'`](?:[\s,);}\]]|$|\+[\w.]{1,60}[+);]|\.\w{1,20}\(|%[\w(]{1,30}\))"""
)
_COMMAND_FOLLOWS = re.compile(
    r"""[\w.-]=|;\s|;$|\s(?:[-/\\&|<>$"']|\./|(?:psql|pg_\w+|mysql\w*|docker|make|npm|python\d?|go)\b)"""
)


def assigned(view: View, key: re.Match[str], assigns: re.Match[str], limit: int) -> Iterator[Value]:
    """`key` has the groups `name` and `close`, the quote or bracket after it. `assigns` is a match of `ASSIGNS`."""
    text, start, sign = view.text, assigns.end(), assigns["sign"]
    line = text.rfind("\n", max(0, key.start() - _LONGEST_MARGIN), key.start()) + 1
    opening = _OPENS_LINE.fullmatch(text, line, key.start()) if key.start() - line <= _LONGEST_MARGIN else None
    opening = opening or (_OPENS_A_LABEL.fullmatch(text, line, key.end()) if sign == ":" else None)
    in_string = not key["close"] and text[key.start() - 1 : key.start()] in ("'", '"')
    if (in_string or not (key["close"] or opening)) and _AFTER_A_STRING.match(text, start):
        return
    if _gives_no_data(text, key, assigns):
        return
    if properties := sign == ":" and assigns["after"] and PROPERTIES.match(text, start):
        start = properties.end()
    yield from _default_of_another(text, start, limit)
    if delimited := list(_delimited(view, start, assigns, limit)):
        yield from delimited
    elif continued := _CONTINUED.match(text, start, limit):
        yield continued.end(), bare_end(view, continued.end(), _LINE_STOPS, limit), Form.SETTING
    elif sign == ":-" or (sign in (":", ":=") and text.endswith("${", 0, key.start())):
        if not _NO_DEFAULT.match(text, start - 1, limit):
            yield start, bare_end(view, start, _DEFAULT_STOPS, limit), Form.SETTING
    elif assigns[0] == ": " and not key["close"] and (member := _in_a_flow_mapping(text, line, key.start(), start)):
        yield *member.span(), Form.SETTING
    elif opening and not in_string and sign in (":", "::"):
        yield from after_a_colon(view, start, key.start(), limit)
    elif opening and not in_string and sign in ("=", ":=", "?=", "=>"):
        yield from _set_on_a_line(view, key, assigns, opening["indent"], limit)
    else:
        yield _set_in_a_line(view, key, assigns, start, limit)
        yield from _name_in_a_log(text, assigns, limit)
        if in_string and key["name"].isupper() and (whole := quoted(view, key.start() - 1, limit)):
            yield from _rest_of_string(text, start, whole[1])


def _default_of_another(text: str, start: int, limit: int) -> Iterator[Value]:
    if default := _DEFAULT_OF_ANOTHER.match(text, start, limit):
        yield *default.span(1), Form.SETTING


def _gives_no_data(text: str, key: re.Match[str], assigns: re.Match[str]) -> bool:
    name, at = key["name"], key.start()
    # The colon is that of a choice between two strings.
    if assigns[0] == " : " and text.endswith(("? '", '? "'), 0, at):
        return True
    if assigns[0] == "=" and text.endswith((":", "["), 0, at) and _AN_EXPRESSION.match(text, assigns.end()):
        return _BOUND_IN_A_TAG.search(text, max(0, at - _LONGEST_MARGIN), at) is not None
    if assigns["sign"].startswith(("==", "!=")):
        return _A_MEMBERS_NAME.fullmatch(name) is not None
    return assigns[0] == "=" and name.isupper() and _A_COMMANDS_OUTPUT.match(text, assigns.end()) is not None


def _in_a_flow_mapping(text: str, line: int, key_at: int, start: int) -> re.Match[str] | None:
    """YAML's mapping on one line. In JavaScript, a sign would follow it."""
    mapping = _FLOW_MAPPING.match(text, line) if key_at - line <= _LONGEST_MARGIN else None
    return _IN_A_FLOW.match(text, start) if mapping and mapping.start(1) < key_at else None


def _delimited(view: View, start: int, assigns: re.Match[str], limit: int) -> Iterator[Value]:
    """A value whose own quotes or brackets show where it ends."""
    text = view.text
    if assigns[0] == "=" and (braced := _BRACED.match(text, start, limit)) and ";" in text[max(0, start - 40) : start]:
        yield *braced.span(1), Form.QUOTED
    elif lists.opens_at(view, start):
        yield start, start, Form.NESTED
    elif (wrapped := _BEFORE_A_STRING.match(text, start, limit)) and (inside := quoted(view, wrapped.end(), limit)):
        yield *inside, Form.QUOTED
    elif written := list(strings(view, start, limit)):
        yield from written
    elif not view.was_escaped(start) and (hashed := _NO_COMMENT.match(text, start - 1, limit)):
        yield *hashed.span(1), Form.SETTING
    elif _OPENS_NESTED.match(text, start, limit):
        yield start, start, Form.NESTED
    elif look_up := _FROM_THE_ENVIRONMENT.match(text, start, limit):
        yield from strings(view, look_up.end(), limit)
    elif fallback := FALLBACK.search(text, start, line_end(view, start, min(limit, start + _LONGEST_LOOK_UP))):
        yield from strings(view, fallback.end(), limit) if "," not in text[start : fallback.start()] else ()


def strings(view: View, start: int, limit: int) -> Iterator[Value]:
    """One string, or the old and the new, as the plans of Terraform and Pulumi show them."""
    if inside := quoted(view, start, limit):
        yield *inside, Form.QUOTED
        if view.text.startswith((" -> ", " => "), inside[1] + 1) and (new := quoted(view, inside[1] + 5, limit)):
            yield *new, Form.QUOTED


def _name_in_a_log(text: str, assigns: re.Match[str], limit: int) -> Iterator[Value]:
    if assigns[0] == "=" and (name := _NAME_IN_A_LOG.match(text, assigns.end(), limit)):
        yield *name.span(), Form.SETTING


def _rest_of_string(text: str, start: int, end: int) -> Iterator[Value]:
    """`"KEY=two words"`, as Docker and systemd quote a variable."""
    first = text.find(" ", start, end)
    if 0 < text.count(" ", start, end) <= 3 and not _COMMAND_FOLLOWS.search(text, first, end):
        yield start, end, Form.ENVIRONMENT


def after_a_colon(view: View, start: int, key_start: int, limit: int) -> Iterator[Value]:
    """A value as YAML and headers have it: the rest of the line, or the block that follows."""
    text = view.text
    end = line_end(view, start, limit)
    indent = key_start - text.rfind("\n", max(0, key_start - _LONGEST_MARGIN), key_start) - 1
    if _BLOCK.match(text, start):
        if lines := list(block_lines(text, start, indent, limit)):
            yield lines[0][0], lines[-1][1], Form.QUOTED
    elif end > start:
        first = bare_end(view, start, WORD_STOPS, end)
        if text[end - 1] in ",;{" or (text[end - 1] == '"' and first == end - 1):
            yield start, first, Form.LOOSE
            return
        yield start, end, Form.SETTING
        if first < end:
            yield start, first, Form.PROSE


def _set_on_a_line(view: View, key: re.Match[str], assigns: re.Match[str], indent: str, limit: int) -> Iterator[Value]:
    """`KEY=value` at the start of a line: a setting, a variable before a command, or a statement."""
    text, start = view.text, assigns.end()
    end = line_end(view, start, limit)
    spaced = bool(assigns["before"] or assigns["after"])
    first = bare_end(view, start, _LINE_STOPS, end)
    word = bare_end(view, start, WORD_STOPS, end)
    is_code = end > start and text[end - 1] in ",;("
    # A variable of PHP, Perl or PowerShell is given no text without quotes.
    is_code |= spaced and indent.endswith("$")
    # A diff's sign stands in the first column, and a list's may be indented.
    is_indented = len(indent) > 2 and indent.lstrip(" ") != "- "
    if is_code or (spaced and is_indented) or (indent and text[end - 1] == ")" and word < end):
        yield start, word, Form.LOOSE
        return
    form = Form.ENVIRONMENT if key["name"].isupper() and not spaced else Form.SETTING
    if _COMMAND_FOLLOWS.search(text, first, end):
        end = first
    elif word < first and (form is Form.SETTING or _MORE_PAIRS.match(text, word, first)):
        end = word
    yield start, end, form
    if word < end and not spaced:
        yield start, word, form


def _set_in_a_line(view: View, key: re.Match[str], assigns: re.Match[str], start: int, limit: int) -> Value:
    """`key=value` among other things: in a query, a connection string, a log line, a command or a call."""
    text = view.text
    before = text[max(0, key.start() - 2) : key.start()]
    tight = assigns[0] == "="
    if tight and before.endswith(("?", "&")):
        return start, bare_end(view, start, _QUERY_STOPS, limit), Form.SETTING
    if tight and before.endswith(";"):
        # A connection string's keys have capitals, and its values are no code, whatever dots they have.
        form = Form.ENVIRONMENT if key["name"] in ("Password", "Pwd", "PWD") else Form.SETTING
        return start, bare_end(view, start, _CONNECTION_STOPS, limit), form
    # Oracle's `(HOST = name)(PORT = 1521)`.
    if assigns["sign"] == "=" and key["name"].isupper() and before in ("(", "=(", " (", ")(", "\n("):
        return start, bare_end(view, start, _DESCRIPTOR_STOPS, limit), Form.SETTING
    if tight and before.endswith(("(", "[", "{", ", ")) and (printed := _PRINTED_WORDS.match(text, start, limit)):
        return start, printed.end(), Form.SETTING
    end = bare_end(view, start, WORD_STOPS, limit)
    following = text[end : end + 1]
    if tight and not (before.endswith(("(", ", ")) or following in (",", ")")):
        return start, end, Form.ENVIRONMENT if key["name"].isupper() else Form.SETTING
    ends_a_list = assigns[0] == ": " and before == ", " and following in ("", "\r", "\n")
    return start, end, Form.SETTING if ends_a_list or _is_a_whole_message(text, key.start(), end) else Form.LOOSE


def _is_a_whole_message(text: str, key_at: int, end: int) -> bool:
    """A program logs its settings one to a line, and a line that opens with the time is no code."""
    if text[end : end + 1] not in ("", "\r", "\n"):
        return False
    before = text[max(0, key_at - _LONGEST_MARGIN) : key_at].rpartition("\n")[2]
    return _OPENS_A_MESSAGE.fullmatch(before) is not None
