import base64
import re

import pytest

from tests.support.engines import left_in

ENTRY = [
    "# Mara Lindqvist, Platform Engineering, Employees, Head Office, corp.norvik.fr",
    "dn: CN=Mara Lindqvist,OU=Platform Engineering,OU=Employees,DC=corp,DC=norvik,DC=fr",
    "description: for the reports of the last quarter, use ledgerx.norvik.internal or 10.42.7.15",
    "userPassword:: " + base64.b64encode(b"{SSHA}" + b"sdfkjhw4rKJh345jkhsdf7834hjksdf98" * 3).decode(),
    "displayName:: " + base64.b64encode(("Åsa, asa.sjogren@norvik.fr " * 4).encode()).decode(),
]
EVENT = ["BEGIN:VEVENT", "ATTENDEE;CN=Mara Lindqvist;RSVP=TRUE;PARTSTAT=ACCEPTED:mailto:mara.lindqvist@norvik.fr"]


def folded(lines, width, end="\n"):
    parts = [line[:width] + re.sub(f".{{1,{width - 1}}}", f"{end} \\g<0>", line[width:]) for line in lines]
    return end.join(parts) + end


def unfolded(text):
    return re.sub(r"\r?\n ", "", re.sub(r"(?m)^ *\d+\t", "", text))


def numbered(text):
    return "".join(f"{number:6}\t{line}" for number, line in enumerate(text.splitlines(keepends=True), 1))


@pytest.mark.parametrize("shown", [str, numbered])
@pytest.mark.parametrize("width", [64, 72, 75, 76, 78])
def test_a_value_is_masked_across_a_fold(masker, width, shown):
    masked = unfolded(masker.mask(shown(folded(ENTRY, width))))
    assert not re.search(r"(?i)norvik|lindq|ledgerx|10\.42\.", masked.partition("userPassword")[0])
    assert re.search(r"userPassword:: withheld_secret_\w+\n", masked)
    assert left_in(base64.b64decode(masked.split()[-1]).decode(), "sjogren", "norvik") == []


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_folded_word_restores_with_its_break_or_joined(masker, end):
    text = folded(EVENT, 72, end)
    masked = masker.mask(text)
    assert "lindq" not in masked.lower()
    assert masker.restore(masked) == text
    assert masker.restore(unfolded(masked)) == unfolded(text)


def test_encoded_text_on_numbered_lines_restores_without_the_numbers(masker):
    text = folded(["dn: cn=staff", ENTRY[-1]], 76)
    assert masker.restore(masker.mask(numbered(text)).split()[-1]) == text.partition(":: ")[2].rstrip()


@pytest.mark.parametrize("above", ["fqdn: a", "dn: cn=svc"])
def test_an_indented_line_under_a_long_comment_keeps_its_key(masker, above):
    text = f"{above}\n# Password of the account that is used to search the whole directory\n  password: sommerwind\n"
    assert "sommerwind" not in masker.mask(text)


def test_lines_of_another_format_are_not_joined(masker):
    text = "Description: a small library that reads the settings of the machine at local\n host.py and more\n"
    assert masker.mask(text) == text
