from hypothesis import given
from hypothesis import strategies as st

from doublure_detector.passages import LONGEST, Name, Passages, cut

pieces = st.one_of(st.text(max_size=8), st.sampled_from([" ", "\n", "end. Next", "x" * 300, "a-" * 200, "so on " * 70]))


@given(st.lists(pieces, max_size=12).map("".join))
def test_passages_are_short_and_drop_no_letter(text):
    ranges = list(cut(text))
    covered = {index for start, end in ranges for index in range(start, end)}
    assert all(0 < end - start <= LONGEST for start, end in ranges)
    assert all(index in covered for index, character in enumerate(text) if character.isalpha())


def test_sentences_end_at_a_full_stop_but_not_after_a_title_or_an_initial():
    text = "We saw Dr. Aalto and Mrs. J. Kerbrat. They left.\r\nDone"
    assert [text[start:end] for start, end in cut(text)] == [
        "We saw Dr. Aalto and Mrs. J. Kerbrat. ",
        "They left.",
        "Done",
    ]


def test_a_sentence_may_end_with_a_number():
    assert list(cut("See ticket 4821. It is closed.")) == [(0, 17), (17, 30)]


def test_a_repeated_line_is_read_once_and_placed_everywhere():
    passages = Passages(["hi Ana\nhi Ana", "42", "hi Ana"])
    assert passages.distinct == ["hi Ana"]
    placed = passages.place([[Name(3, 6, "person", 0.9)]])
    assert [[name[:2] for name in names] for names in placed] == [[(3, 6), (10, 13)], [], [(3, 6)]]


def test_overlapping_finds_become_one_of_the_surer_kind():
    placed = Passages(["Ana Lund"]).place([[Name(0, 5, "place", 0.6), Name(4, 8, "person", 0.9)]])
    assert placed == [[Name(0, 8, "person", 0.9)]]
