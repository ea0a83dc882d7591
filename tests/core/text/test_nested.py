"""A document keeps its fields inside another one's string."""

import json
import shlex
from urllib.parse import urlencode

import pytest

from tests.support.engines import left_in
from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

RECORD = {"password": "tulip42x", "last_name": "Black", "phone": "081377204918", "page": "2"}
AS_JSON = json.dumps(RECORD)
AS_YAML = "".join(f"{key}: {value}\n" for key, value in RECORD.items())
AS_ATTRIBUTES = "<r " + " ".join(f'{key}="{value}"' for key, value in RECORD.items()) + "/>"
NESTED = {
    "json in csv": 'id,body\n1,"' + AS_JSON.replace('"', '""') + '"\n',
    "indented json in csv": 'id,body\n1,"' + json.dumps(RECORD, indent=2).replace('"', '""') + '"\n',
    "xml in csv": 'id,body\n1,"' + AS_ATTRIBUTES.replace('"', '""') + '"\n',
    "json in C#": 'var s = @"' + AS_JSON.replace('"', '""') + '";',
    "python in sql": "SELECT '" + repr(RECORD).replace("'", "''") + "';",
    "python in a shell": "echo " + shlex.quote(repr(RECORD)),
    "python in a shell, with backslashes": "echo '" + repr(RECORD).replace("'", r"'\''") + "'",
    "json in PowerShell": '$s = "' + AS_JSON.replace('"', '`"') + '"',
    "json in cmd": 'curl -d ^"' + AS_JSON.replace('"', '^\\^"') + '^"',
    "json in a form": urlencode({"body": AS_JSON}),
    "json in nginx's log": 'POST 200 "' + AS_JSON.replace('"', r"\x22") + '"',
    "yaml in rsyslog's": "Mar  3 10:00:01 localhost app: sent#012" + AS_YAML.replace("\n", "#012"),
    "yaml in Java": "s = " + " +\n    ".join(map(json.dumps, AS_YAML.splitlines(keepends=True))) + ";",
    "yaml in a page": "| 1 | " + AS_YAML.replace("\n", "<br>") + " |",
}


@pytest.mark.parametrize("nesting", NESTED)
def test_its_fields_are_masked_and_the_rest_stays(masker, nesting):
    masked = masker.mask(NESTED[nesting])
    assert [value for value in ("tulip42x", "Black", "081377204918") if value in masked] == []
    assert "page" in masked


@pytest.mark.parametrize(
    "case",
    cases(r"""
{"user":"","password":"","host":""}
user,password,note⏎"","",x⏎
cfg = {'user': '', 'password': '', 'x': 'y'}
Use `"password"` and `name` in "the `text`".
"""),
)
def test_an_empty_string_or_a_quotation_is_no_nesting(masker, case):
    assert_masks_just_the_marked(masker, case)


def test_a_form_keeps_a_password_with_a_space_in_one_piece(masker):
    masked = masker.mask("/in?" + urlencode({"password": "tulip, quarle 42", "page": 2}))
    assert left_in(masked, "tulip", "quarle", "page") == ["page"]


@pytest.mark.parametrize(
    "case",
    cases(r"""
msg=ok host=«Quenbrix» OK code=200
msg=ok password=«Tulipane» Failed reason=x
PASSWORD=«#quarle9&tulip=42»⏎A=1⏎
password: '«tulip42x»⏎  and more words'⏎x: 1⏎
/in?password=«tulip42x%2C+for+the+win»&page=2
token=«Kq7Zr2LmX9vT4bNw0YcHd5sJe8aGf3uP%3D+next»
EXTRA_HOST = "«quenbrixhost»"
KEY_USER_NAME = "«wolkamname»"
y = $"a{b}" + "x;pwd={«sunny.maple»}"
"""),
)
def test_a_longer_reading_of_a_value_does_not_hide_the_plain_one(masker, case):
    assert_masks_just_the_marked(masker, case)
