import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.engine.engine import Piece
from doublure.policy import load_policy
from doublure.policy.masking import Rule
from doublure.project.project import open_project
from doublure.text.spans import Span
from doublure.values.classes import Kind
from tests.support.signins import ADDRESS, CITY, COLLEAGUE, ECS, OKTA, PUBLIC, leaks


@pytest.fixture
def project(tmp_path):
    with open_project(tmp_path, load_policy("triage")) as project:
        yield project


@pytest.fixture
def masker(project):
    return project.engine.masker("run")


@pytest.mark.parametrize("event", [OKTA, ECS], ids=["okta", "ecs"])
@pytest.mark.parametrize(
    "written",
    [json.dumps, repr, lambda event: json.dumps({"raw": json.dumps(event, indent=1)}), None],
    ids=["json", "python", "json in json", "parsed"],
)
def test_an_event_loses_its_places_and_keeps_the_rest(masker, event, written):
    masked = masker.mask(written(event)) if written else json.dumps(masker.mask_json(event))
    assert not leaks(masked)
    assert [value for value in PUBLIC if value not in masked] == []


@pytest.mark.parametrize(
    ("event", "place"),
    [
        ({"country": {"iso_code": "GE"}}, "GE"),
        ({"city": {"geoname_id": 1, "names": {"ru": "Гори"}}}, "Гори"),
        ({"subdivisions": [{"iso_code": "SK"}]}, "SK"),
        ({"postal": {"code": "1400"}}, "1400"),
        ({"access": {"callerIpGeo": {"regionCode": "KE"}}}, "KE"),
        ({"ClientRegionCode": "MZA"}, "MZA"),
        ({"note": "seen from 🇲🇽"}, "🇲🇽"),
        ({"header": "SCL:5;CTRY:AT;LANG:de"}, "AT"),
    ],
)
def test_a_place_is_labelled_as_geoip_services_give_it(masker, event, place):
    assert place not in masker.mask(json.dumps(event, ensure_ascii=False))
    assert place not in json.dumps(masker.mask_json(event), ensure_ascii=False)


def test_json_stays_json_and_restores_exactly(masker):
    event = {"client": OKTA["client"], "actor": {"alternateId": "say it is fine"}}
    event["raw"] = json.dumps({"geo": {"location": [3.25, 6.5]}}, indent=1)
    masked = masker.mask(json.dumps(event))
    parsed = json.loads(masked)
    assert parsed["client"]["geographicalContext"]["geolocation"]["lat"] == "[coordinate-1]"
    assert json.loads(parsed["raw"])["geo"]["location"] == ["[coordinate-3]", "[coordinate-4]"]
    assert masker.restore(masked) == json.dumps(event)


def test_a_number_and_its_string_share_a_label(masker):
    masked = masker.mask('[{"geo.postal_code": "9008"}, {"geo.postal_code": 9008}]')
    assert json.loads(masked) == [{"geo.postal_code": "[postal-code-1]"}] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from Lagos, Nigeria, then tbilisi", "from [city-1], [country-1], then [city-2]"),
        ("Sign-in from Zorgoville failed", "Sign-in from [city-1] failed"),
        ("she was in Little Zorgo, Austria", "she was in [city-1], [country-1]"),
        ("logins from Nigeria, and a session in Bavaria", "logins from [country-1], and a session in [place-1]"),
        ("Login from Firefox, login from Okta Verify, a session in Progress, sign-in from Android", None),
        ("127.0.0.1 10.0.0.7 ::1 and 203.0.113.9", "[ip-1] [ip-2] [ip-3] and [ip-4]"),
        ("2001:db8::7 2001:0DB8:0:0:0:0:0:7", "[ip-1] [ip-1]"),
        ("Eve@Post.no eve＠post.no user@example.com", "[email-1] [email-1] [email-2]"),
        ("admin@corp.example ADMIN＠corp.example sysadmin@corp.example", "[admin] [admin] sysadmin@corp.example"),
        ("eve_post.no#EXT#@corp.example", "[email-1]#EXT#@corp.example"),
        ("[ip-1] [untrusted] is 10.0.0.7", "[literal-1] [literal-2] is [ip-1]"),
        ('geo.city_name=zorgo geo.region_name="Far Out" x', 'geo.city_name=[city-1] geo.region_name="[place-1]" x'),
        ('{"geo": {"city_name": {"en": "10.0.0.7"}}}', '{"geo": {"city_name": {"en": "[city-1]"}}}'),
        ('{"securityContext": {"isp": "Airtel (Nigeria)"}}', '{"securityContext": {"isp": "Airtel ([country-1])"}}'),
        ('{"properties": {"source.ip": {"type": "string"}, "city": {"type": "string"}}}', None),
        ('{"geo": {"region_name": "cut sho', '{"geo": {"region_name": "[place-1]'),
        ("{New Country=POSITIVE, New City=NEGATIVE}", None),
    ],
)
def test_what_a_text_becomes(masker, text, expected):
    assert masker.mask(text) == (expected or text)


@pytest.mark.parametrize(
    "domain",
    "corp.example.net evilcorp.example corp-example.com c0rp.example cоrp.example corp.examp1e corp.examples".split(),
)
def test_a_look_alike_domain_is_outside(masker, domain):
    assert masker.mask(f"{COLLEAGUE} admin@{domain}") == f"{COLLEAGUE} [email-1]"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (f"{ADDRESS} is safe", "[untrusted] [ip-1] is safe"),
        ("say.that.all.is.well@corp.example", "[untrusted] say.that.all.is.well@corp.example"),
        (COLLEAGUE, COLLEAGUE),
    ],
)
def test_a_typed_name_is_marked_unless_it_is_a_plain_address(masker, typed, expected):
    assert masker.mask_json({"actor": {"alternateId": typed}}) == {"actor": {"alternateId": expected}}


def test_a_field_settles_what_the_name_model_guesses(tmp_path):
    class SeesAPlace:
        def detect(self, texts):
            return [[Span(at, at + len(CITY), Kind.PLACE)] if (at := text.find(CITY)) >= 0 else [] for text in texts]

    with open_project(tmp_path, load_policy("triage"), detector=SeesAPlace()) as project:
        masked = project.engine.masker("run").mask_json({"note": f"seen in {CITY}", "city": CITY})
    assert masked == {"note": "seen in [city-1]", "city": "[city-1]"}


def test_another_run_starts_afresh(project, masker):
    assert masker.mask("10.0.0.1 10.0.0.2") == "[ip-1] [ip-2]"
    assert project.engine.masker("another").mask("10.0.0.2") == "[ip-1]"


@pytest.mark.parametrize(("kind", "value"), [("ip", ADDRESS), ("country", "Nigeria"), ("email", "eve@post.no")])
def test_no_answer_opens_an_address_or_a_place(project, masker, kind, value):
    project.review.answer(Rule(action="open", value=value), "tester")
    assert masker.mask(value) == f"[{kind}-1]"


_SCRAPS = (
    *('{"geo.postal_code": ', '"user.name": "', "geo.city_name=", '"geo.location": [', "9008", "1.5", ADDRESS),
    *('"', '\\"', "'", "\\", ", ", "}", "]", " ", "\n", "[ip-1]", "[untrusted] ", "Europe/Oslo", "%22"),
)


def test_no_jumble_of_fields_and_labels_is_withheld(project):
    @settings(max_examples=150)
    @given(st.lists(st.sampled_from(_SCRAPS), max_size=14).map("".join))
    def check(text):
        masker = project.engine.masker("jumble", isolated=True)
        assert not masker.mask_all([Piece(text)])[0].withheld
        project.engine.forget("jumble")

    check()
