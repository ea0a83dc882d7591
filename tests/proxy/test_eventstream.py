from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doublure.base.errors import InputError
from doublure_proxy import eventstream
from doublure_proxy.eventstream import Event, EventReader

EVENTS = st.builds(Event, st.sampled_from([b"", b"ping"]), st.binary(max_size=20).filter(lambda d: b"\r" not in d))


def read(data, cuts):
    reader, edges = EventReader(), [0, *sorted(cuts), None]
    return [event for start, end in pairwise(edges) for event in reader.feed(data[start:end])]


@given(st.lists(EVENTS, max_size=4), st.sampled_from([b"\n", b"\r\n", b"\r"]), st.lists(st.integers(0, 150)))
def test_events_are_read_back_with_any_line_end_and_any_cut(events, line_end, cuts):
    assert read(b"".join(map(Event.encode, events)).replace(b"\n", line_end), cuts) == events


def test_comments_ids_and_an_unfinished_event_are_dropped():
    assert read(b"\xef\xbb\xbfdata:a\n: note\nid: 7\n\n: alive\n\ndata: half", []) == [Event(b"", b"a")]


def test_an_endless_event_is_refused(monkeypatch):
    monkeypatch.setattr(eventstream, "MAX_EVENT_BYTES", 100)
    with pytest.raises(InputError, match="larger"):
        read(b"data: 0123456789\n" * 10, [50])
