"""Valid bash that the grammar lacks, put in words that it has. The same commands run either way."""

import re
from collections.abc import Callable

# Each here-document is searched to its end, in a step that cannot be interrupted.
_MAX_HERE_DOCUMENTS = 64
_WORD = r"""(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^\s;&|<>()"'\\]++){1,8}+"""
_OPENING = re.compile(r"""(?<!<)<<(?P<dash>-?) ?['"\\]?(?P<mark>\w++)['"]?""")
_FORMS: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    # `!(a|b)` becomes `*`, and `@(a|b)` and its kin become `{a,b,}`.
    (re.compile(r"!\([\w.*?|-]++\)"), "*"),
    (re.compile(r"[?*+@]\(([\w.*?|-]++)\)"), lambda found: "{" + found[1].replace("|", ",") + ",}"),
    # `for i do` gains a semicolon.
    (re.compile(r"\b(for \w++) (?=do\b)"), r"\1; "),
    # `[ \( a \) ]` is spelt `test`.
    (re.compile(r"(?<!\S)\[(?=[^\n\]]{0,200} \\[(<>] )"), "test"),
    # `<<EOF>file` gains a blank.
    (re.compile(r"(?<!<)(<<-? ?\w++)(?=[>|])"), r"\1 "),
    # `$((10#$n))` loses its base.
    (re.compile(r"\b\d\d?#(?=\$)"), ""),
    # `> file <<< text` changes places.
    (re.compile(rf"((?:[\d&]?>[>&]? ?{_WORD} ){{1,3}})(<<< ?{_WORD})"), r"\2 \1"),
    # `echo ==;` gains quotes.
    (re.compile(r"(?<= )(==|=~)(?= ?[;&|])"), r"'\1'"),
    # `<<EOF 2>&1 | tail` has its `<<EOF` last before the pipe.
    (re.compile(rf"(?<!<)(<<-? ?{_WORD})((?: (?:[\d&]?>[>&]? ?)?{_WORD})++)(?= ?(?:\||&&))"), r"\2 \1"),
    # What follows `<<EOF;` or `<<EOF &` moves below the document.
    (
        re.compile(
            r"""(?P<opening>(?<!<)<<-? ?['"]?(?P<mark>\w++)['"]?(?:&&|>&|&>|[^\n;&])*+)[;&](?P<rest>.*+)"""
            r"(?P<document>(?:\n.*+)*?\n\t*(?P=mark)$)",
            re.MULTILINE,
        ),
        r"\g<opening>\g<document>\n\g<rest>",
    ),
]


def reworded(script: str) -> str:
    """Only for a script that does not parse, since this takes no notice of quotes."""
    if script.count("<<") <= _MAX_HERE_DOCUMENTS:
        for form, replacement in _FORMS:
            script = form.sub(replacement, script)
    return script


def with_plain_documents(script: str) -> str:
    """The grammar ends a here-document at any line that starts with its mark, and keeps the tabs that `<<-` drops."""
    if script.count("<<") > _MAX_HERE_DOCUMENTS:
        return script
    done = ""
    while opening := _OPENING.search(script):
        mark, rest = opening["mark"], script[opening.end() :]
        tabs = "\t*" if opening["dash"] else ""
        if end := re.search(rf"""\n{tabs}{mark}(?![^\n)"'`])""", rest):
            body = re.sub(r"\n\t+", "\n", rest[: end.start()]) if tabs else rest[: end.start()]
            suffix = "_DOUBLURE" if re.search(rf"\n[^\S\n]*{mark}", body) else ""
            before, after = script[: opening.end("mark")], script[opening.end("mark") : opening.end()]
            done, script = f"{done}{before}{suffix}{after}{body}\n{mark}{suffix}", rest[end.end() :]
        else:
            done, script = done + script[: opening.end()], rest
    return done + script
