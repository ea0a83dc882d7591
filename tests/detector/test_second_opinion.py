import numpy as np
import pytest

from doublure_detector.model.chinese_words import FIRST_WORD, NO_WORD, UNKNOWN, ChineseWords, is_chinese
from doublure_detector.second_opinion import averaged
from doublure_detector.words import WORD


def chance_of_a_name(first, second):
    return averaged(np.array([[*first, 0]], np.float32), np.array([[*second, 0]], np.float32))[0, :-1].sum()


def test_a_name_is_not_lost_when_the_networks_differ_on_its_kind():
    assert chance_of_a_name([0.9, 0, 0], [0, 0, 0.9]) == pytest.approx(0.9, abs=0.001)


def test_the_surer_network_prevails():
    assert chance_of_a_name([0.7, 0, 0], [0.01, 0, 0]) < 0.25
    assert chance_of_a_name([1, 0, 0], [0.2, 0, 0]) > 0.5


@pytest.mark.parametrize(
    ("passage", "is_read_twice"),
    [("请联系王伟", True), ("ask 王伟", True), ("山田さん", False), ("김철수(金哲洙)", False), ("ask Wang", False)],
)
def test_only_chinese_is_read_twice(passage, is_read_twice):
    assert is_chinese(passage) == is_read_twice


@pytest.mark.parametrize("text", ["用 Redis 数据库", "用 Redis 數據庫"])
def test_each_character_is_given_the_words_around_it_in_either_script(text):
    words = ChineseWords(["用", "数据", "数据库"], {"數": "数", "據": "据", "庫": "库"})
    use, data, database = range(FIRST_WORD, FIRST_WORD + 3)
    assert words.around(list(WORD.finditer(text))).tolist() == [
        [use, NO_WORD, NO_WORD, NO_WORD, NO_WORD],
        [UNKNOWN, NO_WORD, NO_WORD, NO_WORD, NO_WORD],
        [UNKNOWN, data, NO_WORD, database, NO_WORD],
        [UNKNOWN, NO_WORD, data, NO_WORD, database],
        [UNKNOWN, NO_WORD, NO_WORD, NO_WORD, database],
    ]
