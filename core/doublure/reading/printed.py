"""How languages and servers print a key with its value. What stands round the pair shows that it is data."""

import re
from typing import NamedTuple

from doublure.reading.values import Form, Value

_NEAR = 200


class _Printed(NamedTuple):
    after: str
    """What follows the key's name. Its group is the value."""
    before: str = ""
    form: Form = Form.QUOTED


_FORMS = {
    "PHP's serialize": _Printed(r'";s:\d{1,4}:"([^\n]{1,1000}?)";(?=[sibdaON][:;]|\}|\W{0,3}(?:\n|\Z))'),
    "PHP's var_dump": _Printed(r'"(?::[\w"\\:]{1,100})?\]=>\s{1,80}string\(\d+\) "([^\n]{1,1000})"\r?(?:\n|\Z)'),
    "PHP's print_r": _Printed(
        r"(?::[\w\\:]{1,100})?\] => (?!Array\b|\w+ Object\b)([^\r\n]{0,300}[^\s,;])[ \t]*+(?=\r?\n|\Z)",
        r"  \[",
        Form.SETTING,
    ),
    "Erlang's binaries": _Printed(r'(?:">>)?(?:, ?| => )<<"([^"\n]{1,1000})"(?:/utf8)?>>'),
    "a record of C#'s, which no `new` makes": _Printed(
        r" = (\w[^\n{}()=,]{0,200}?)(?=, [A-Z]\w+ = | \})",
        r"(?<!new )(?<![\w.])[A-Z]\w+ \{ (?:[^\n{}]*, )?",
        Form.SETTING,
    ),
    "a struct or a map of Go's, whose source has a space here": _Printed(
        r":(\w[^\n:{}\[\],]{0,200}?)(?= \w+:|[}\]])",
        r"(?:\{[A-Z]\w*:[^\n{}]* |map\[(?:\w+:[^\n\]]* )?)",
        Form.SETTING,
    ),
    "a line of LTSV": _Printed(r":([^\s:][^\t\n]{0,300})(?=\t\w+:)", r"\w:[^\t\n]*\t", Form.SETTING),
    "a pair of a Python mapping's": _Printed(r"', '([^'\n]{1,1000})'\)", r"(?:Dict|_items)\(\[(?:[^\n]*\), )?\('"),
    "an entry as Node prints it": _Printed(r"', '([^'\n]{1,1000})' \]", r"(?:\[|\],)\s+\[ '"),
    "an interpreter's answer": _Printed(
        r"""(?:["'][\])])?\r?\n(?:Out\[\d+\]: |=> )?b?["']([^\n]{1,1000})["']\r?(?:\n|\Z)""",
        r"""(?:>>>|\(Pdb\)|ipdb>|In \[\d+\]:|irb\(\w+\):[\d:]+>) (?:pp? )?(?:[\w.]+[\[(]["'])?""",
    ),
    "a part of a form": _Printed(
        r'"(?:\r?\n[\w-]+: [^\n]{1,100})?\r?\n\r?\n([^\r\n]{1,1000})\r?\n--', r'form-data; name="'
    ),
    "a page's input, unless it is a button or a choice": _Printed(
        r'"(?: (?!type="(?:submit|button|checkbox|radio))[\w-]+(?:="[^"\n]{0,200}")?){1,8}? value="([^"<\n]{1,300})"',
        r'<input(?: (?!type="(?:submit|button|checkbox|radio))[\w-]+(?:="[^"\n]*")?)* name="',
    ),
    "a ConfigMap as kubectl describes it": _Printed(
        r":\r?\n----\r?\n([^\r\n]{1,1000})\r?(?:\n\r?\n|\n?\Z)", "", Form.SETTING
    ),
    "a string in gdb, and in Go's spew": _Printed(
        r'(?: = 0x[0-9a-f]{4,16}|: \(string\) \(len=\d+\)) "([^"\n]{1,1000})"'
    ),
    "a member in XML-RPC": _Printed(r"</name>\s{0,40}<value>\s{0,40}<string>([^<]{1,1000})</string>"),
    "an entry of XStream's": _Printed(r"</string>\s{0,40}<string>([^<]{1,1000})</string>", r"<entry>\s*<string>"),
}
_COMPILED = [(re.compile(after), re.compile(rf"(?:{before})\Z"), form) for after, before, form in _FORMS.values()]
_ANY = re.compile("|".join(one.after for one in _FORMS.values()))


def value_of(text: str, key: re.Match[str]) -> Value | None:
    for after, before, form in _COMPILED if _ANY.match(text, key.end("name")) else ():
        if (value := after.match(text, key.end("name"))) and _follows(before, text, key.start()):
            return *value.span(1), form
    return None


def _follows(before: re.Pattern[str], text: str, key_at: int) -> bool:
    return before.search(text, max(0, key_at - _NEAR), key_at) is not None
