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
