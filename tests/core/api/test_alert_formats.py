"""Alerts as security products write them, under the triage policy."""

import json

import pytest

from doublure.api import UnlabelledError, open_run

COLUMNS = [
    {"name": name, "type": "keyword"} for name in ("hits", "source.geo.city_name", "source.geo.country_iso_code")
]
BUCKETS = {"buckets": [{"key": "GB", "doc_count": 7, "top_cities": {"buckets": [{"key": "Little Snoring"}]}}]}
ALERTS = {
    "esql": {"columns": COLUMNS, "values": [[7, "Little Snoring", "GB"], [None, ["Bath", "Orange"], "GB"]]},
    "esql by column": {"columns": COLUMNS, "values": [[7, 8], ["Orange", "Little Snoring"], ["GB", "GB"]]},
    "several terms": {
        "aggs": {"regions": {"buckets": [{"key": ["GB", "Little Snoring"], "key_as_string": "GB|Bath"}]}}
    },
    "rows first": {"rows": [["a, [b]", "Bath", "GB"]], "fields": ["note", "City", "Country"]},
    "aggregation": {"aggregations": {"2": BUCKETS, "device_types": {"buckets": [{"key": "Mobile"}]}}},
    "entra": {"location": {"city": "Bath", "state": "Little Snoring", "countryOrRegion": "GB"}},
    "workspace": {"networkInfo": {"regionCode": "GB", "subdivisionCode": "GB-BAS"}},
    "guardduty": {"city": {"cityName": "Bath"}, "geoLocation": {"lat": 51.38, "lon": -2.36}},
    "ocsf": {"observables": [{"name": "src_endpoint.location.region", "value": "Little Snoring"}]},
    "cef": {"raw": 'CEF:0|A|B|1|2|C|4|cs1=GB cs1Label=Source Location srccity="Bath" cicode=Little Snoring act=Mobile'},
    "arcsight": {"raw": "CEF:0|A|B|1|2|C|4|sourceGeoRegionCode=Orange destinationGeoLocationInfo=Bath act=Mobile"},
    "entra named location": {"networkLocationDetails": [{"networkNames": ["Orange office"]}]},
    "sentinel": {"columns": [{"name": "AccountDisplayName"}, {"name": "hits"}], "rows": [["Orange Little", 7]]},
    "beside a city": {"detail": {"state": "Little Snoring", "city": "Bath", "cc": "GB"}, "job": {"state": "Mobile"}},
    "beside a city, with a prefix": {"sourceGeoCity": "Bath", "sourceGeoRegion": "Little Snoring"},
    "in a row with a city": {"columns": ["region", "geo.city_name"], "rows": [["Little Snoring", "Bath"]]},
    "entra change": {"displayName": "City", "oldValue": "[]", "newValue": '["Little Snoring"]'},
    "workspace change": {"name": "CHANGE_LAST_NAME", "parameters": [{"name": "OLD_VALUE", "value": "Snoring"}]},
    "birth date": {"parameters": [{"name": "BIRTHDATE", "value": "1951-03-08"}]},
    "beside its label": {"geo": {"city_name": "Orange"}, "summary": "Orange is a new city for jo"},
}
PLACES = ("Little", "Snoring", "Bath", "Orange", "GB", "51.38", "1951")


@pytest.fixture
def run():
    with open_run(detector=None) as run:
        yield run


@pytest.mark.parametrize("name", ALERTS)
@pytest.mark.parametrize("quotings", [0, 1, 2], ids=["parsed", "text", "text in json"])
def test_a_place_is_labelled_wherever_its_name_stands(run, name, quotings):
    alert = ALERTS[name]
    for _ in range(quotings):
        alert = json.dumps(alert if isinstance(alert, dict) else {"text": alert})
    with pytest.raises(UnlabelledError):
        run.check_output(alert)
    masked = run.mask(alert)
    assert [place for place in PLACES if place in str(masked)] == []
    assert ("Mobile" in str(masked)) == ("Mobile" in str(alert))
    assert not quotings or json.loads(masked)
    run.check_output(masked)


def test_json_with_no_spaces_keeps_all_its_members(run):
    place = {"lat": 51.38, "long": -2.36, "city": None, "coordinates": [-2.3612, 51.3812], "postal_code": 9008}
    alert = json.dumps({"a": [{"location": place}, {"pin": 482913}], "z": 1}, separators=(",", ":"))
    masked = json.loads(run.mask(alert))
    assert masked["a"][0]["location"] == {
        "lat": "[coordinate-1]",
        "long": "[coordinate-2]",
        "city": None,
        "coordinates": ["[coordinate-3]"],
        "postal_code": "[postal-code-1]",
    }
    assert masked["z"] == 1 and "482913" not in str(masked)
    assert json.loads(run.restore(run.mask(alert)))["a"][0] == {"location": place}


@pytest.mark.parametrize("written", [dict, json.dumps])
def test_a_key_that_takes_its_meaning_from_another_keeps_a_rule_of_its_own(tmp_path, written):
    rules = [{"path": path, "class": "place"} for path in ("office.region", "newValue", "parameters.site")]
    (tmp_path / "policy.yaml").write_text(json.dumps({"style": "labels", "fields": rules}))
    alert = {
        "office": {"city": "Bath", "region": "zorgo 1"},
        "change": {"name": "Desk", "newValue": "zorgo 2"},
        "event": {"name": "moved", "parameters": [{"name": "site", "value": "zorgo 3"}]},
    }
    with open_run(tmp_path / "policy.yaml", detector=None) as run:
        assert "zorgo" not in str(run.mask(written(alert)))


def test_rows_that_are_cut_short_still_have_their_columns(run):
    assert "Little" not in run.mask(json.dumps(ALERTS["esql"]).partition("ring")[0])


@pytest.mark.parametrize("typed", ["Winter2026!", "Winter2026", "Tr0ub4dor&3", "p@ssw0rd", "(7horse", "xK9mQ2vLp"])
def test_a_password_that_was_typed_as_a_name_is_withheld_everywhere(run, typed):
    masked = run.mask({"actor": {"alternateId": typed}, "message": f"no such account: {typed}"})
    assert typed not in str(masked) and typed not in str(run.restore(masked))


@pytest.mark.parametrize("typed", ["jo@corp.example", "corp\\jberg", "WS-0042$", "svc_backup01", "Administrator"])
def test_an_account_that_was_typed_stays(run, typed):
    assert run.mask({"user": {"name": typed}})["user"]["name"].endswith(typed)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("clicked the link (pw was maple4Ever!).", "maple4Ever"),
        ("he entered Blue-Heron-42 as his password", "Heron"),
        ("net use Y: //files/pay /user:backup lantern77x", "lantern77x"),
        ("plink -pw lantern77x ops@srv", "lantern77x"),
        ("runas /user:adm Gr4nite!Peak", "Gr4nite"),
        ("second sign-in (-33.92487, 18.42406)", "18.42406"),
        ("authentication failure; user=hunter2!x", "hunter2"),
        ("Account Name: Autumn2026$ Logon Type: 3", "Autumn"),
        ("lives at N37 X2K4", "X2K4"),
        ("her maiden name is Harrow", "Harrow"),
    ],
)
def test_what_a_ticket_gives_in_passing_is_labelled(run, text, value):
    assert value not in run.mask(text)


@pytest.mark.parametrize("text", ["see INC#48213 on WS-0042$", "scores 0.9132, 0.4410, 0.1207", "moved to Win11!"])
def test_what_only_looks_like_a_password_or_a_position_stays(run, text):
    assert run.mask(text) == text


def test_entra_gives_what_was_typed_as_the_principal_of_a_failed_sign_in(run):
    typed, real = run.mask([{"userPrincipalName": "Tr0ub4dor&3"}, {"userPrincipalName": "jo@corp.example"}])
    assert "Tr0ub" not in str(typed) and real == {"userPrincipalName": "jo@corp.example"}
