"""Masked data still parses, and a word comes back spelled as its place needs."""

import csv
import json
import re
from urllib.parse import parse_qsl, urlencode
from xml.etree import ElementTree

import pytest
import yaml

from doublure.engine.scopes import PROJECT
from doublure.values.references import holds_reference
from tests.support.engines import left_in, scratch_project, streamed

NUMBERS = {
    "password": 482119,
    "zip": 98052,
    "postcode": 8001,
    "staff": 731,
    "badge": -731.5,
    "badges": [731, 7],
    "n": 1,
}
STAFF = "custom: [{name: staff, pattern: '731'}]"
WRAPPED = {
    "json": (json.dumps, json.loads),
    "indented": (lambda data: json.dumps(data, indent=2), json.loads),
    "yaml": (yaml.safe_dump, yaml.safe_load),
    "json in json": (
        lambda data: json.dumps({"body": json.dumps(data)}),
        lambda text: json.loads(json.loads(text)["body"]),
    ),
    "json in csv": (
        lambda data: 'id,body\n1,"' + json.dumps(data).replace('"', '""') + '"\n',
        lambda text: json.loads(list(csv.reader(text.splitlines(), strict=True))[1][1]),
    ),
    "json in xml": (
        lambda data: '<a body="' + json.dumps(data).replace("&", "&amp;").replace('"', "&quot;") + '"/>',
        lambda text: json.loads(ElementTree.fromstring(text).get("body")),
    ),
}


@pytest.mark.parametrize("syntax", WRAPPED)
def test_data_still_parses_when_its_numbers_are_replaced(syntax):
    write, read = WRAPPED[syntax]
    with scratch_project(STAFF) as project:
        masker = project.engine.masker()
        masker.remember_secret("482119")
        masked = masker.mask(write(NUMBERS))
        parsed = read(masked)
        assert not left_in(masked, "482119", "731")
        assert holds_reference(parsed["password"])
        assert read(masker.restore(masked)) == NUMBERS | {"password": parsed["password"]}
        assert streamed(masker, masked) == masker.restore(masked)


@pytest.mark.parametrize(
    "text", ['[731, "731", [2, 731], "of 1, 731, 2"]', '{"ids": [' + "1, " * 60 + "731]}", '{"a": 731, "b": "731"}']
)
def test_a_number_and_a_string_of_the_same_digits_each_come_back(text):
    with scratch_project(STAFF) as project:
        masker = project.engine.masker()
        masked = masker.mask(text)
        assert "731" not in json.dumps(json.loads(masked))
        assert masker.restore(masked) == text


@pytest.mark.parametrize(
    ("code", "form"),
    [("98052", r"[1-9]\d{4}"), ("02139", r"0\d{4}"), ("8001", r"\d{4}"), ("N1 9GU", r"[A-Z]\d \d[A-Z]{2}")],
)
def test_a_postal_code_stays_a_postal_code(masker, code, form):
    new = json.loads(masker.mask(json.dumps({"postal_code": code})))["postal_code"]
    assert re.fullmatch(form, new)
    assert new != code
    assert (
        streamed(masker, f"Ship to {new}. Not 0.{new}, {new}.5 or x{new}")
        == f"Ship to {code}. Not 0.{new}, {new}.5 or x{new}"
    )


def test_a_postal_code_that_is_a_number_stays_one(masker):
    assert isinstance(json.loads(masker.mask('{"zip": 98052}'))["zip"], int)


def test_few_plain_numbers_ever_stand_for_postal_codes(masker):
    text = json.dumps([{"zip": str(code)} for code in range(10000, 11500)])
    masked = masker.mask(text)
    assert masker.restore(masked) == text
    assert sum(row["zip"][0] in "123456789" for row in json.loads(masked)) < 260


@pytest.mark.parametrize(
    ("before", "written", "after"),
    [
        ('{"last_name": "', r"Sj\u00f6gren", '"}'),
        ("GET /people?id=7&last_name=", "Sj%C3%B6gren", " HTTP/1.1"),
        ("<last_name>", "Sj&#246;gren", "</last_name>"),
        ('<person last_name="', "Sj&#xF6;gren", '"/>'),
    ],
)
def test_a_word_with_escapes_restores_plainly_in_prose(masker, before, written, after):
    masker.mask('{"last_name": "Sjögren"}')
    masked = masker.mask(before + written + after)
    assert masker.restore(masked) == streamed(masker, masked) == before + written + after
    word = masked.removeprefix(before).removesuffix(after)
    prose = f'Dear {word}, the name "{word}" is {word.upper()}.'
    assert masker.restore(prose) == streamed(masker, prose) == 'Dear Sjögren, the name "Sjögren" is SJÖGREN.'


@pytest.mark.parametrize("written", [r"Sj\u00f6gren", "Sj%C3%B6gren", "Sj&#246;gren"])
def test_escapes_that_stood_in_prose_come_back(masker, written):
    text = f'{{"last_name": "{written}"}}\nWe wrote to {written} today.'
    masked = masker.mask(text)
    assert "Sj" not in masked
    assert masker.restore(masked) == text


RECORD = {
    "address": '14 Quarlen Road & "Annex"\nFlat 3\nWoltham, 40281',
    "street": "Flat 2\nQuarlen Underpass",
    "full_name": "Проф. Квенбрикс Волткампов Старший",
    "password": "#2ic*Woyrq",
    "page": "2",
}
AS_TEXT = {
    **WRAPPED,
    "query": (lambda data: f"/find?{urlencode(data)}", lambda text: dict(parse_qsl(text.partition("?")[2]))),
    "attributes": (
        lambda data: ElementTree.tostring(ElementTree.Element("a", data), "unicode"),
        lambda text: ElementTree.fromstring(text).attrib,
    ),
    "csv": (
        lambda data: ",".join(data) + "\n" + ",".join('"' + one.replace('"', '""') + '"' for one in data.values()),
        lambda text: next(csv.DictReader(text.splitlines(keepends=True), strict=True)),
    ),
}


@pytest.mark.parametrize("syntax", AS_TEXT)
def test_a_value_with_breaks_and_quotes_is_masked_and_still_parses(masker, syntax):
    write, read = AS_TEXT[syntax]
    parsed = read(masker.mask(write(RECORD)))
    assert (parsed.keys(), parsed["page"]) == (RECORD.keys(), "2")
    assert left_in(" ".join(parsed.values()), "Quarlen", "Woltham", "40281", "Квенбрикс", "Волткампов", "Woyrq") == []


def test_each_line_of_an_address_restores_however_the_breaks_are_written(masker):
    real = "14 Quarlen Road\nWoltham, 40281"
    sent = json.loads(masker.mask(json.dumps({"address": real})))["address"]
    assert "Quarlen" not in sent
    assert masker.restore(sent.replace("\n", " / ")) == real.replace("\n", " / ")


@pytest.mark.parametrize(("line_break", "is_kept"), [("\n", True), ("\\n", False)])
def test_a_surrogate_that_a_store_has_for_several_lines_is_kept_unless_it_breaks_them(line_break, is_kept):
    real, issued = f"14 Quarlen Road{line_break}  Woltham, 40281", "15 Fenbrarel Road\n  Markuvin, 29868"

    def issue(scopes, writing):
        with writing():
            scopes[0].wholes.mask(real, lambda _: issued)

    with scratch_project() as project:
        project.engine.scopes.change([PROJECT], issue)
        masker = project.engine.masker()
        assert (issued in masker.mask(f'address: "{real}"\n')) is is_kept
        assert masker.restore(issued) == real
