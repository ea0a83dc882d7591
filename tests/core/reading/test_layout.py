"""What is found in a line's plain form is found however the line is laid out."""

import json
import re

import pytest

from tests.support.marked import cases, unmarked

PLAIN = r"""
sentinel auth-pass main «greywhale»
d-i passwd/root-password password «newboot»
10.30.2.15 «gandalf»
«ozzek»:x:1004:1004::/:/bin/zsh
ServerName «tsunami»
radius-server key 7 «0214055F5A545C»
<AdminPassword>⏎  <Value>«Hq72mzLw»</Value>⏎</AdminPassword>
id,first_name,last_name⏎1041,«Dale»,«Winter»⏎1042,«May»,«Long»
"""


def each_line(form):
    return lambda text: "\n".join(form.format(number=at, line=line) for at, line in enumerate(text.split("\n"), 9))


LAYOUTS = {
    "grep": each_line("etc/app.conf:{number}:{line}"),
    "grep in one file": each_line("{number}:{line}"),
    "grep with no numbers": each_line("etc/app.conf:{line}"),
    "grep's context": each_line("etc/app.conf-{number}-{line}"),
    "a diff with no header": each_line("+{line}"),
    "Compose": each_line("web-1  | {line}"),
    "git grep in a revision": each_line("HEAD~2:etc/app.conf:{number}:{line}"),
    "git blame": each_line("^3f9c1b7 (root 2026-03-02 09:12:01 +0000 {number:>2}) {line}"),
    "git's graph": each_line("| +{line}"),
    "a diff of words": each_line("{{+{line}+}}"),
    "a plain diff": each_line("< {line}"),
    "bat": each_line("{number:>4} │ {line}"),
    "pytest": each_line("E       {line}"),
    "BuildKit": each_line("#8 0.412 {line}"),
    "cat -A": each_line("{line}^M$"),
    "a quoted mail": each_line("> {line}"),
    "switched off": each_line("# {line}"),
    "trailing space": each_line("{line} "),
    "pasted with an indent": each_line("    {line}"),
    "numbered after other output": lambda text: "ok\n" + each_line("{number:>6}\t{line}")(text),
    "in a ConfigMap": lambda text: "data:\n  file: |\n" + each_line("    {line}")(text),
    "in JSON": lambda text: json.dumps({"stdout": text + "\n"}, ensure_ascii=False),
}


def left(case, masked):
    """As words of their own, since another name's surrogate may be `Wintermond`."""
    private = re.findall("(?s)«(.*?)»", case)
    return [value for value in private if re.search(rf"{re.escape(value)}(?![a-z])", masked)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("case", cases(PLAIN))
def test_a_value_goes_in_any_layout(masker, case, layout):
    masked = masker.mask(LAYOUTS[layout](unmarked(case)))
    assert left(case, masked) == []


PADDED = r"""
'password'⇥⇥=> '«craftsman»',
ldap_default_authtok⇥=⇥«Hq72mzLw»
givenName:     «Will»⏎sn:     «Black»
"Type" : "SecureString",⏎"Value" : "«Hq72mzLw»",
hash_hmac( 'sha256', $body, '«greentiger»' );
psql \⏎  -h «tamarind» \⏎  -U «ozzek» -d postgres
htpasswd  -bc /etc/nginx/.htpasswd admin «peekaboo5»
$ ssh «badger»␍⏎
"""


@pytest.mark.parametrize("case", cases(PADDED.replace("␍", "\r")))
def test_a_value_goes_however_its_line_is_padded(masker, case):
    masked = masker.mask(unmarked(case))
    assert left(case, masked) == []


def test_a_name_in_the_margin_goes_too(masker):
    masked = masker.mask("hosts/kestrel.dravel.fr/passwd:3:ozzek:x:1004:1004::/:/bin/zsh")
    assert "kestrel" not in masked and "ozzek" not in masked and masked.endswith(":x:1004:1004::/:/bin/zsh")


def test_a_key_takes_no_value_from_lines_far_below(masker):
    text = "a = 1 \nb = 2\npassword:\n" + "\n" * 6 + "Hq72mzLw \n"
    assert masker.mask(text) == text


@pytest.mark.parametrize(
    "layout",
    [
        each_line("2026-03-02T09:12:01.1234567Z {line}"),
        each_line("build\tRun tests\t2026-03-02T09:12:01.1Z {line}"),
        lambda text: repr(f"{text}\n".encode()),
        lambda text: repr(f"{text}\n".splitlines(keepends=True)),
    ],
)
@pytest.mark.parametrize("case", ["[db]\npassword = «greywhale»", "id,first_name,last_name\n1,«Dale»,«Winter»"])
def test_a_setting_or_a_row_is_found_in_a_builds_log_and_as_python_prints_it(masker, layout, case):
    assert left(case, masker.mask(layout(unmarked(case)))) == []


def test_a_name_is_found_and_restores_as_cat_shows_its_accents_and_tabs(masker):
    shown = "id^Ilast_name^Ihost$\n1^ISjM-CM-6strM-CM-6m^Iquillon$\n"
    masked = masker.mask(shown)
    assert "Sj" not in masked and "quillon" not in masked
    assert masker.restore(masked) == shown
