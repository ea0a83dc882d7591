"""What an agent gives its tools, what they repeat, and what it writes of them."""

import json

import pytest

from doublure.api import RealValueError, ToolError, UnlabelledError, open_run


@pytest.fixture
def run():
    with open_run("triage", detector=None) as run:
        yield run


@pytest.mark.parametrize(
    "event",
    [{"country": "NG"}, {"postal_code": "4625"}, {"latitude": 45.76}, {"location": {"state": "NW"}}, {"city": "Best"}],
)
def test_a_tool_that_repeats_its_argument_does_not_show_it(run, event):
    label = json.dumps(run.mask(event)).split('"')[-2]

    def fails(query):
        raise ValueError(f"invalid value: {query!r}")

    assert run.wrap(lambda query: [query, f"No results for {query}."])(label) == [label, f"No results for {label}."]
    with pytest.raises(ToolError, match=label.strip("[]")):
        run.wrap(fails)(label)


def test_a_word_that_is_also_the_value_is_labelled_only_where_it_is_repeated_and_in_that_call(run):
    run.mask({"country": "ID"})
    answer = run.wrap(lambda query: {"ID": "Event ID 4625", "asked": query})("[country-1]")
    assert answer == {"ID": "Event ID 4625", "asked": "[country-1]"}
    assert run.mask({"column": "ID"}) == {"column": "ID"}


@pytest.mark.parametrize(
    ("first_seen", "argument", "given"),
    [
        ("ec2-54-211-90-14.compute-1.amazonaws.com", "[ip-1]", "54.211.90.14"),
        ("10.42.7.19", "ip-[ip-1].ec2.internal", "ip-10-42-7-19.ec2.internal"),
        ("10.42.7.19 and 10.42.7.30", "[ip-1]-[ip-2]", "10.42.7.19-10.42.7.30"),
        ("10-244-1-5.default.pod.cluster.local", "[ip-1].default.pod", "10-244-1-5.default.pod"),
        ("84.14.22.9", "block-ip-[ip-1]", "block-ip-84.14.22.9"),
        ("/reset?email=eve%2Bx%40post.no", "/find?email=[email-1]", "/find?email=eve%2Bx%40post.no"),
        ("saw 91.108.4[.]77", "[ip-1]", "91.108.4.77"),
        ("/reset?email=eve%40post.no", "[email-1]", "eve@post.no"),
        ({"displayName": "UsageLocation", "oldValue": '["DE"]'}, "[country-1]", "DE"),
    ],
)
def test_a_tool_is_given_a_spelling_that_it_can_use(run, first_seen, argument, given):
    run.mask(first_seen)
    assert run.resolve({"query": argument}) == {"query": given}


@pytest.mark.parametrize(
    ("event", "masked"),
    [
        ([{"ip": "203.0.113.7:443"}, {"ip": "203.0.113.7"}], [{"ip": "[ip-1]:443"}, {"ip": "[ip-1]"}]),
        ({"ip": "203.0.113.7, 10.0.0.1"}, {"ip": "[ip-1], [ip-2]"}),
        ({"ip": "[2001:db8::7]:443"}, {"ip": "[[ip-1]]:443"}),
        ({"ip": "home.eve.test"}, {"ip": "[ip-1]"}),
        ([{"Location": "FR"}, {"country": "FR"}], [{"Location": "[country-1]"}, {"country": "[country-1]"}]),
        (
            {"type": "Point", "coordinates": [30.52, 39.77]},
            {"type": "Point", "coordinates": ["[coordinate-1]", "[coordinate-2]"]},
        ),
        ({"countries": {"FR": 3, "NG": 1}}, {"countries": {"[country-1]": 3, "[country-2]": 1}}),
        ({"timeZone": "Tokyo Standard Time"}, {"timeZone": "[place-1]"}),
        ("{@geoip.country.iso_code:KZ,@usr.id:dlarsen}", "{@geoip.country.iso_code:[country-1],@usr.id:dlarsen}"),
        (
            "City,Country,lon\nRadom,Poland,\nWuxi,China,",
            "City,Country,lon\n[city-1],[country-1],\n[city-2],[country-2],",
        ),
        ("from 2001[:]db8[:][:]7", "from [ip-1]"),
        ({"ip": "-", "city": "N/A", "country": "Unknown", "location": "/var/log/auth.log"}, None),
    ],
)
def test_a_field_gets_a_label_for_each_value_that_it_holds(run, event, masked):
    assert run.mask(event) == (masked or event)


@pytest.mark.parametrize(
    "line", ["Location: unusual for this user", "Country: unchanged", "IP: known VPN exit", "- City: unknown"]
)
def test_a_verdict_may_speak_of_a_field(run, line):
    assert run.mask(line) == line
    run.check_post(line)


@pytest.mark.parametrize(
    "line",
    [
        "City: nice",
        "Country: no",
        "city: little snoring",
        "Location: near lyon",
        "city=mexico_city",
        "city=hope",
        "city=lagos(NG)",
    ],
)
def test_a_place_that_reads_as_words_is_still_refused(run, line):
    with pytest.raises(UnlabelledError):
        run.check_post(line)


@pytest.mark.parametrize(
    "arguments",
    [
        {"query": "SigninLogs | extend Country = tostring(LocationDetails.countryOrRegion)"},
        {"query": "SigninLogs | extend IP = IPAddress"},
        {"query": "FROM logs | EVAL city = source.geo.city_name"},
        {"query": "index=auth | eval ip=coalesce(src_ip,dest_ip)"},
        {"query": "SELECT * FROM a JOIN b ON a.ip = b.ip"},
        {"query": "source.ip:*"},
        {"sort": [{"source.ip": "asc"}], "projection": {"ip": 1, "city": 0}, "location": "westeurope"},
    ],
)
def test_a_query_that_holds_no_value_reaches_the_tool(run, arguments):
    assert run.resolve(arguments) == arguments


@pytest.mark.parametrize("query", ['ip=coalesce("84.14.22.9")', 'city = tostring("Lyon")'])
def test_a_value_inside_an_expression_is_refused(run, query):
    with pytest.raises(RealValueError):
        run.resolve({"query": query})
