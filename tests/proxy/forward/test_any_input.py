import anyio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.project.project import open_project
from tests.support.connects import KINDS, POLICY, Harness


@pytest.fixture(scope="module")
def harness(tmp_path_factory):
    with open_project(tmp_path_factory.mktemp("state"), POLICY) as project:
        yield Harness(project)


hosts = st.sampled_from([*(f"{kind}.test" for kind in KINDS), "other.test", "fetch.test@other.test", "[::1]", "0x7f.1"])
authorities = st.builds("{}{}".format, hosts, st.sampled_from([":80", ":80", "", ".:80", ":080", ":22", ":99999", ":"]))
connects = st.builds(
    "CONNECT {} HTTP/1.1\r\nHost: x\r\nUser-Agent: {}/1\r\n\r\n".format, authorities, st.sampled_from(["curl", "a"])
)
requests = st.builds(
    "{} {}{} HTTP/1.1\r\nHost: {}\r\n{}\r\n".format,
    st.sampled_from(["GET", "POST", "HEAD", "CONNECT"]),
    st.just("") | authorities.map("http://{}".format),
    st.sampled_from(["/", "/a?b=%ff", "*", "?a", "//other.test/", "#"]),
    authorities,
    st.sampled_from(["", "Content-Length: 3\r\n", "Transfer-Encoding: chunked\r\n", "Upgrade: websocket\r\n"]),
)
noise = st.binary(max_size=20) | st.sampled_from([b"\x16\x03\x01\x00\x02ab", b"3\r\nabc\r\n0\r\n\r\n"])
inputs = st.lists((connects | requests).map(str.encode) | noise, max_size=4).map(b"".join)


@given(inputs, st.integers(1, 9))
@settings(max_examples=250)
def test_no_input_looks_up_an_undeclared_name_or_depends_on_how_it_is_cut(harness, data, step):
    whole, cut = (anyio.run(harness.feed, data, size) for size in (65536, step))
    assert whole[:1] == cut[:1]


@pytest.mark.parametrize(
    ("data", "statuses"),
    [
        (b"CONNECT fetch.test:80 HTTP/1.1\r\nHost: x\r\n\r\nGET / HTTP/1.1\r\nHost: fetch.test\r\n\r\n", [200, 200]),
        (
            b"CONNECT fetch.test:80 HTTP/1.1\r\nHost: x\r\n\r\nCONNECT other.test:80 HTTP/1.1\r\nHost: x\r\n\r\n",
            [200, 400],
        ),
        (b"CONNECT fetch.test HTTP/1.1\r\nHost: x\r\n\r\n", [400]),
        (b"CONNECT fetch.test:80 HTTP/1.1\r\nHost: x\r\nContent-Length: 1\r\n\r\nx", [400]),
        (b"GET http://fetch.test@other.test/ HTTP/1.1\r\nHost: fetch.test\r\n\r\n", [400]),
        (b"GET http://fetch.test/ HTTP/1.1\r\nHost: fetch.test\r\nHost: other.test\r\n\r\n", [400]),
        (b"GET / HTTP/1.1\r\nHost: fetch.test\r\n\r\n", [400]),
        (b"GET http://fetch.test/" + b"a" * 300_000 + b" HTTP/1.1\r\n\r\n", [400]),
    ],
    ids=range(8),
)
def test_what_is_not_a_proxy_request_is_answered_400(harness, data, statuses):
    assert anyio.run(harness.feed, data) == statuses
