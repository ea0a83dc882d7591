import pytest

from doublure.text.lexicon import listed, long_list
from doublure.text.long_lists import LongList


@pytest.mark.parametrize(
    "name", ["english", "surnames", "common/teams-words", "common/pairs", "common/sites", "common/repositories"]
)
def test_each_word_of_a_shipped_list_is_found(name):
    assert [word for word in listed(name).split() if word not in long_list(name)] == []


@pytest.mark.parametrize("absent", ["", "a", "ab ab-c", "abd", "b", "zz", "note"])
def test_a_part_of_a_word_two_words_and_a_comment_are_not_in_it(absent):
    assert absent not in LongList("# a note\nab ab-c\nabc\n# more\naa bb\n")


def test_it_can_be_made_from_words_in_any_order():
    words = [f"w{number}" for number in range(100, 0, -1)]
    made = LongList.of(words)
    assert all(word in made for word in words) and sorted(made) == sorted(words)
