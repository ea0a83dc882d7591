import base64
import gzip
import json
from urllib.parse import quote

import pytest

from doublure.policy import Policy
from doublure.project.review.answering import rule_for
from tests.support.planted import ADDRESS, EMAIL, HOST, TOKEN
from tests.support.sites import Says


def decision(reply):
    return reply.headers.get("doublure-decision", "allowed")


def test_fetch_leaves_the_body_alone(forward):
    body = gzip.compress(forward.project.engine.masker().mask(HOST).encode())
    with forward.site("fetch", lambda seen: Says(body, {"Content-Encoding": "gzip"})) as site:
        with forward.client.stream("GET", f"{site.address}/simple/requests/", headers={"Range": "bytes=0-"}) as reply:
            assert b"".join(reply.iter_raw()) == body
        assert forward.client.head(site.address).headers["Content-Length"] == str(len(body))
    assert site.record[0].headers["Range"] == "bytes=0-"


@pytest.mark.parametrize(("method", "body"), [("POST", b""), ("PUT", b"x"), ("DELETE", b""), ("GET", b"x")])
def test_fetch_takes_only_get_and_head_with_no_body(forward, method, body):
    forward.declare("site.test", 443, "fetch")
    assert decision(forward.client.request(method, "https://site.test/", content=body)) == "method-or-path"
    assert forward.network.lookups == []


@pytest.mark.parametrize(
    "target",
    [
        *(f"/{HOST}", f"/?q={HOST.upper()}", f"/?q={quote(EMAIL)}", "/simple/norvik-ledger/", "/@norvik%2fledger"),
        *(f"/?a={TOKEN}", "/" + "".join(f"%{ord(each):02x}" for each in ADDRESS), "/" + quote("n\u043ervik")),
    ],
)
def test_fetch_refuses_a_url_with_a_known_value(forward, target):
    forward.project.engine.masker().mask(f"{HOST} {EMAIL} {ADDRESS} {TOKEN}")
    forward.declare("site.test", 443, "fetch")
    assert decision(forward.client.get(f"https://site.test{target}")) == "real-value"
    assert forward.network.lookups == []


@pytest.mark.parametrize("target", ["/simple/zorblax/", "/?from=db.acme-corp.io", "/simple/norvik-ledger/"])
def test_fetch_knows_the_policys_values_and_those_of_every_conversation(forward, target):
    egress = {"destinations": [{"host": "site.test", "class": "fetch"}]}
    policy = {"scope": "conversation", "rules": [{"value": "zorblax"}, {"zone": "acme-corp.io"}], "egress": egress}
    forward.project.engine.set_policy(Policy.model_validate(policy))
    if "norvik" in target:
        forward.project.engine.masker("a conversation").mask(HOST)
    assert decision(forward.client.get(f"https://site.test{target}")) == "real-value"


def test_fetch_sends_only_the_headers_of_a_download(forward):
    forward.project.engine.masker().mask(HOST)
    with forward.site("fetch") as site:
        headers = {"npm-scope": "@unheard-of", "User-Agent": f"tool on {HOST}", "Accept": "text/html"}
        assert forward.client.get(site.address, headers=headers).is_success
    assert set(site.record[0].headers) == {"Host", "Accept", "Accept-Encoding"}


def test_guarded_passes_a_clean_post_byte_for_byte(forward):
    body = '{ "text": "Le déploiement a réussi 🎉" }'.encode()
    with forward.site("guarded") as site:
        assert forward.client.post(site.address, content=body, headers={"Content-Type": "application/json"}).is_success
    assert site.record[0].body == body


@pytest.mark.parametrize(
    "sent",
    [
        {"json": {"text": f"{HOST} is down"}},
        {"json": {"blocks": [{"fields": {ADDRESS: 1}}]}},
        {"json": {"password": "Wint3r!sComing"}},
        {"json": {"text": "mara.lindqvist\uff20norvik\uff0efr"}},
        {"json": {"text": "10\u200b.42.\u200d7.15"}},
        {"json": {"text": "\u0661\u0660.\u0664\u0662.\u0667.\u0661\u0665"}},
        {"json": {"text": "10\u00b742\u00b77\u00b715"}},
        {"json": {"text": "db-01.norvik.\u0456nt\u0435rn\u0430l"}},
        {"json": {"text": TOKEN.replace("p", "\u0440")}},
        {"json": {"text": base64.b64encode(f"the host {HOST} is down".encode()).decode()}},
        {"content": f'{{"text": "{ADDRESS}", "text": "fine"}}'},
        {"data": {"payload": json.dumps({"text": f"from {ADDRESS}"})}},
        {"content": gzip.compress(ADDRESS.encode(), mtime=0), "headers": {"Content-Encoding": "gzip"}},
        {"files": {"file": ("log.txt", EMAIL)}},
        {"params": {"text": f"from {ADDRESS}"}},
        {"headers": {"X-Title": HOST}},
        {"headers": {"Content-Type": f"text/plain; name={HOST}"}},
    ],
    ids=lambda sent: ascii(sent)[:50],
)
def test_guarded_refuses_the_whole_post_however_the_value_is_spelt(forward, sent):
    forward.declare("site.test", 443, "guarded")
    reply = forward.client.post("https://site.test/hook", **sent)
    assert (decision(reply), forward.network.lookups) == ("real-value", [])
    assert not any(value in reply.text for value in (HOST, ADDRESS, EMAIL, TOKEN))


def test_guarded_refuses_only_the_classes_of_its_rule_and_always_secrets(forward):
    with forward.site("guarded", forbid=["email"]) as site:
        outcomes = [forward.client.post(site.address, json={"text": text}) for text in (ADDRESS, EMAIL, TOKEN)]
    assert [decision(reply) for reply in outcomes] == ["allowed", "real-value", "real-value"]
    assert "class email" in outcomes[1].text
    assert len(site.record) == 1


@pytest.mark.parametrize("opened_by", ["the policy", "an answer"])
def test_a_class_that_is_open_to_the_provider_is_still_refused_where_a_rule_forbids_it(forward, opened_by):
    with forward.site("guarded", forbid=["ip"]) as site:
        policy = {
            "egress": forward.project.engine.policy.egress,
            "rules": [{"network": "10.9.0.0/16", "action": "open"}],
        }
        if opened_by == "an answer":
            forward.project.review.answer(rule_for("open", "class", None, "ip"), "mara")
        else:
            policy["classes"] = {"ip": {"action": "open"}}
        forward.project.engine.set_policy(Policy.model_validate(policy))
        outcomes = [forward.client.post(site.address, json={"text": text}) for text in (ADDRESS, "10.9.1.1", EMAIL)]
    assert [decision(reply) for reply in outcomes] == ["real-value", "allowed", "allowed"]


def test_a_webhooks_own_secret_may_stand_in_a_path_that_the_rule_lists(forward):
    forward.project.engine.masker().mask(TOKEN)
    with forward.site("guarded", paths=["/services"]) as listed, forward.site("guarded") as unlisted:
        assert decision(forward.client.post(f"{listed.address}/services/{TOKEN}", json={})) == "allowed"
        assert decision(forward.client.post(f"{listed.address}/services/{ADDRESS}", json={})) == "real-value"
        assert decision(forward.client.post(f"{unlisted.address}/services/{TOKEN}", json={})) == "real-value"


def test_guarded_refuses_what_it_cannot_read(forward):
    forward.declare("site.test", 443, "guarded")
    assert decision(forward.client.post("https://site.test/", content=b"\x00\xff")) == "unreadable"
