import pytest

from doublure.api import open_run
from doublure.base.errors import DetectorError
from doublure_proxy.tools.messages import Exchange
from tests.support.signins import ADDRESS, OKTA, leaks


@pytest.fixture
def exchange():
    with open_run(detector=None) as run:
        run.mask(ADDRESS)
        yield Exchange(run)


def ask(exchange, method, **params):
    return exchange.from_client({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


def answered(exchange, **body):
    assert ask(exchange, "anything").to_server
    return exchange.from_server({"jsonrpc": "2.0", "id": 1, **body}).to_client


@pytest.mark.parametrize(
    "message",
    [
        {"id": 1, "error": {"code": -1, "message": f"no {ADDRESS}", "data": OKTA}},
        {"id": 1, "result": {"_meta": {ADDRESS: 1}, "nextCursor": ADDRESS, "requestState": ADDRESS}},
        {"id": ADDRESS, "result": {}, "extra": ADDRESS},
        {"method": "notifications/message", "params": {"level": "info", "data": OKTA}},
        {"method": f"invented/{ADDRESS}", "params": {"progressToken": ADDRESS, "requestId": ADDRESS}},
        {"id": ADDRESS, "method": "sampling/createMessage", "params": {"messages": [{"content": {"text": ADDRESS}}]}},
    ],
)
def test_nothing_that_the_server_says_holds_a_real_value(exchange, message):
    ask(exchange, "tools/call", name="events")
    sent = exchange.from_server({"jsonrpc": "2.0"} | message).to_client
    assert sent
    assert not leaks(str(sent))


def test_binary_content_is_withheld(exchange):
    content = [{"type": "image", "data": "AAAA"}, {"type": "resource", "resource": {"uri": "a:b", "blob": "AAAA"}}]
    image, resource = answered(exchange, result={"content": content})["result"]["content"]
    assert "withheld" in image["text"] and "withheld" in resource["resource"]["text"]


def test_a_cursor_comes_back_as_the_server_gave_it(exchange):
    handle = answered(exchange, result={"nextCursor": f"after {ADDRESS}"})["result"]["nextCursor"]
    assert ask(exchange, "resources/list", cursor=handle).to_server["params"] == {"cursor": f"after {ADDRESS}"}
    assert "no such cursor" in ask(exchange, "resources/list", cursor=ADDRESS).to_client["error"]["message"]


def test_an_answer_to_the_servers_request_is_resolved_or_refused(exchange):
    request = exchange.from_server({"jsonrpc": "2.0", "id": 5, "method": "elicitation/create"}).to_client
    answer = {"jsonrpc": "2.0", "id": request["id"]}
    resolved = exchange.from_client(answer | {"result": {"ip": "[ip-1]"}}).to_server
    assert resolved == {"jsonrpc": "2.0", "id": 5, "result": {"ip": ADDRESS}}
    refused = exchange.from_client(answer | {"result": {"ip": ADDRESS}}).to_server
    assert refused["id"] == 5 and "real value" in refused["error"]["message"]


@pytest.mark.parametrize("method", ["tools/call", "prompts/get", "resources/read", "invented/tomorrow"])
def test_a_real_value_never_reaches_the_server(exchange, method):
    routed = ask(exchange, method, arguments={"q": ADDRESS})
    assert routed.to_server is None
    assert "real value" in str(routed.to_client)


@pytest.mark.parametrize("message", [None, [], [{"method": "tools/call"}], "x"])
def test_what_is_no_request_gets_an_error(exchange, message):
    assert exchange.from_client(message).to_client["error"]["code"] == -32600


def test_a_result_that_cannot_be_masked_becomes_an_error():
    class Down:
        def detect(self, texts):
            raise DetectorError("the detector is down")

    with open_run(detector=Down()) as run:
        reply = answered(Exchange(run), result={"text": "seen by Ilse Brandvold"})
    assert reply["error"]["message"] == "Doublure withheld a message: the detector is down"
    assert "result" not in reply


def test_a_parameter_that_takes_a_label_loses_what_no_label_could_meet(exchange):
    free = {"type": "string", "enum": ["open", "closed"]}
    bound = {"ip": {"type": "string", "format": "ipv4"}, "countries": {"items": {"enum": ["US"]}}, "state": free}
    [tool] = answered(exchange, result={"tools": [{"inputSchema": {"properties": bound}}]})["result"]["tools"]
    assert tool["inputSchema"]["properties"] == {"ip": {"type": "string"}, "countries": {"items": {}}, "state": free}


def test_a_bare_code_that_the_server_repeats_is_labelled_again(exchange):
    assert answered(exchange, result={"country": "NG"})["result"] == {"country": "[country-1]"}
    assert ask(exchange, "tools/call", arguments={"q": "[country-1]"}).to_server["params"]["arguments"] == {"q": "NG"}
    assert exchange.from_server({"id": 1, "result": {"q": "NG"}}).to_client["result"] == {"q": "[country-1]"}
