"""Valid bash that the grammar lacks, put in words that it has. The same commands run either way."""

import re

# Each here-document is searched to its end, in a step that cannot be interrupted.
_MAX_HERE_DOCUMENTS = 64
_WORD = r"""(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^\s;&|<>()"'\\]++){1,8}+"""
_FORMS = [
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
