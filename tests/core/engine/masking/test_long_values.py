import pytest

from tests.support.engines import HOST, streamed


def test_a_very_long_known_url_makes_a_stream_hold_back_no_more(masker):
    def most_held(text):
        """A stream's work on each delta is to read again what it holds."""
        stream, held, most = masker.stream(), 0, 0
        for character in text:
            held = 0 if stream.feed(character) else held + 1
            most = max(most, held)
        return most

    short = masker.mask(f"https://{HOST}/reports/7?page=1")
    before = most_held(f"see {short} now")
    url = f"https://{HOST}/{'reports/7/' * 2000}?page={'1' * 5000}"
    masked = masker.mask(url)
    assert "norvik" not in masked
    assert most_held(f"see {short} now") == before
    assert most_held(masked) <= before + 300
    assert streamed(masker, masked) == url


@pytest.mark.parametrize("value", ["norvik", "tr0ub4dor&3", "Rotterdam"])
@pytest.mark.parametrize("before_the_edge", [0, 1, 3, 5, 7])
def test_a_value_across_the_edge_of_a_search_window_is_masked(masker, value, before_the_edge):
    masker.mask("db.norvik.fr password=tr0ub4dor&3")
    margin = " " * (250_000 - before_the_edge)
    assert masker.mask(margin + value) == margin + masker.mask(value) != margin + value
