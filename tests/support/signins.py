"""Sign-in events with values that are on no list, and what must and must not be left of them."""

ADDRESS, CITY, COUNTRY, OUTSIDER = "196.28.244.61", "Zorgoville", "Burkina Faso", "ilse.brandvold@postkasse.no"
COLLEAGUE = "mara.lindqvist@corp.example"
AGENT = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/122.0.0.0 Safari/537.36"

_WHERE = {
    "city": CITY,
    "state": "Plateau-Central",
    "country": COUNTRY,
    "postalCode": "01 BP 77",
    "geolocation": {"lat": 12.3714, "lon": -1.5197},
}
OKTA = {
    "uuid": "f790999f-fe87-467a-9880-6982a583986c",
    "published": "2026-09-30T22:23:07.777Z",
    "eventType": "user.session.start",
    "actor": {"id": "00u1qw1mqitPHM8AJ0g7", "type": "User", "alternateId": COLLEAGUE},
    "client": {
        "device": "Computer",
        "userAgent": {"rawUserAgent": AGENT},
        "ipAddress": ADDRESS,
        "geographicalContext": _WHERE,
    },
    "request": {"ipChain": [{"ip": ADDRESS, "geographicalContext": _WHERE}]},
    "displayMessage": f"A link went to {OUTSIDER}, after a sign-in in {CITY.upper()}",
}
ECS = {
    "@timestamp": OKTA["published"],
    "event": {"id": OKTA["uuid"], "action": OKTA["eventType"]},
    "source": {"ip": ADDRESS, "geo": {"city_name": CITY, "location": [-1.5197, 12.3714], "country_iso_code": "BF"}},
    "source.geo.region_name": _WHERE["state"],
    "source.geo.postal_code": _WHERE["postalCode"],
    "user": {"id": OKTA["actor"]["id"], "email": COLLEAGUE},
    "user_agent": {"original": AGENT},
    "message": f"{OUTSIDER} was last seen in {COUNTRY}, with its clock on Africa/Ouagadougou",
}
PRIVATE = (ADDRESS, CITY, COUNTRY, "brandvold", "postkasse", "Plateau", "BP 77", "12.3714", "1.5197", "BF", "Ouaga")
PUBLIC = (OKTA["uuid"], OKTA["published"], OKTA["eventType"], OKTA["actor"]["id"], COLLEAGUE, AGENT)


def leaks(text):
    return [value for value in PRIVATE if value in text or (len(value) > 2 and value.lower() in text.lower())]
