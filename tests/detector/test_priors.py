"""The corrections, on odds that are set here and so do not depend on the model."""

import re

import pytest

from doublure_detector import priors
from doublure_detector.model.features import Listed
from doublure_detector.priors import chinese
from doublure_detector.priors.lists import ORDINARY
from doublure_detector.words import KINDS, WORD, Word, whole_names


def names(text, name, kind, lexicon=None, elsewhere=0.001, sureness=0.95):
    """The names in `text` once corrected, if the model is sure of `name`."""
    inside = range(text.index(name), text.index(name) + len(name))
    words = []
    for match in WORD.finditer(text):
        chance = sureness if match.start() in inside else elsewhere * match[0].istitle()
        words.append(Word(*match.span(), match[0], True, [chance * (one == kind) for one in KINDS], 0))
    return whole_names(text, priors.corrected(text, words, lexicon or {}))


def corrected(text, *given, **named):
    return [text[name.start : name.end] for name in names(text, *given, **named)]


@pytest.mark.parametrize(
    ("text", "found", "kind", "name"),
    [
        ("王建国于去年离职", "王建国于", "person", "王建国"),
        ("项目由王建国负责", "由王建国", "person", "王建国"),
        ("于建国去年离职", "于建国", "person", "于建国"),
        ("他是泉州人", "泉州人", "place", "泉州"),
        ("他是杨秋人", "杨秋人", "person", "杨秋人"),
        ("他是让·马丁", "让·马丁", "person", "让·马丁"),
        ("Lo firmó Pedro de su mano", "Pedro de", "person", "Pedro"),
        ("Lo firmó Pedro de los otros", "Pedro de los", "person", "Pedro"),
    ],
)
def test_a_small_word_of_the_sentence_is_no_part_of_the_name_beside_it(text, found, kind, name):
    assert corrected(text, found, kind) == [name]


@pytest.mark.parametrize("word", ["Subwidget", "Joinable", "Tooltips", "Metaclasses"])
def test_jargon_that_is_made_of_known_parts_is_no_name_in_a_comment(word):
    assert corrected(f"# {word}: see above", word, "person") == []
    assert corrected("# Metabank: see above", "Metabank", "person") == ["Metabank"]


def test_a_listed_name_keeps_a_character_that_is_also_a_small_word():
    assert corrected("飞往的黎波里", "的黎波里", "place", {"的黎波里": int(Listed.PLACE)}) == ["的黎波里"]


def test_a_capitalised_word_beside_a_name_joins_it_in_an_english_sentence():
    assert corrected("we hired Kerbrat Roofing last year", "Kerbrat", "organisation", elsewhere=0.1) == [
        "Kerbrat Roofing"
    ]
    assert corrected("gestern kaufte Kerbrat Aktien dazu", "Kerbrat", "organisation", elsewhere=0.1) == ["Kerbrat"]


def test_a_short_ordinary_word_is_a_name_only_after_a_title():
    lexicon = {"lay": int(Listed.ORDINARY)}
    assert corrected("we hear that Mr. Lay will be away", "Lay", "person", lexicon) == ["Lay"]
    assert corrected("we hear that the Lay will be away", "Lay", "person", lexicon) == []


@pytest.mark.parametrize(("verb", "kind"), [("lives in", "place"), ("moved to", "place"), ("wrote to", "organisation")])
def test_a_home_is_a_place_though_the_model_takes_it_for_a_company(verb, kind):
    assert [name.kind for name in names(f"she {verb} Castle Kerbrat", "Castle Kerbrat", "organisation")] == [kind]


CHINESE = {
    **dict.fromkeys(("泉州", "和田", "长春", "天津", "玄武湖", "汉中", "武汉"), int(Listed.PLACE)),
    **dict.fromkeys(("欧阳", "山田", "佐佐木"), int(Listed.FAMILY_NAME)),
    **dict.fromkeys(("罗斯福", "王成"), int(Listed.PERSON)),
    **dict.fromkeys(("出城", "胜利"), int(Listed.ORDINARY)),
    "田园": int(Listed.PLACE),
}


@pytest.mark.parametrize(
    ("found", "kind", "name"),
    [
        ("张建邦博士", "person", "张建邦"),
        ("罗斯福任", "person", "罗斯福"),
        ("努尔哈赤出城", "person", "努尔哈赤"),
        ("博杰普尔语", "person", "博杰普尔"),
        ("天津政府", "organisation", "天津"),
        ("日喀则地区", "place", "日喀则"),
        ("玄武湖外", "place", "玄武湖"),
        ("有泉州", "place", "泉州"),
    ],
)
def test_a_chinese_name_is_cut_from_the_words_beside_it(found, kind, name):
    assert corrected(f"，{found}，", found, kind, CHINESE) == [name]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("王成才", "person"),
        ("王诗语", "person"),
        ("任长春", "person"),
        ("王公主", "person"),
        ("欧阳元任", "person"),
        ("铃木健人", "person"),
        ("爱新觉罗溥任", "person"),
        ("高桥胜则", "person"),
        ("佐佐木胜利", "person"),
        ("和田园区", "place"),
        ("武汉中", "place"),
        ("星河临时政府", "organisation"),
    ],
)
def test_a_chinese_name_keeps_what_only_looks_like_a_word_beside_it(name, kind):
    assert corrected(f"，{name}，", name, kind, CHINESE) == [name]


@pytest.mark.parametrize(("kind", "kept"), [("person", ["沐川"]), ("place", []), ("organisation", [])])
def test_of_doubtful_chinese_names_only_a_persons_is_kept(kind, kept):
    assert corrected("，沐川，", "沐川", kind, sureness=0.6) == kept


def test_a_doubtful_chinese_place_is_kept_if_it_could_well_be_a_person():
    words = [Word(at, at + 1, character, True, [0.3, 0, 0.4], 0) for at, character in enumerate("梁山")]
    assert [name[:2] for name in whole_names("梁山", priors.corrected("梁山", words, {}))] == [(0, 2)]


def test_a_doubtful_place_in_latin_letters_is_kept_in_a_chinese_sentence():
    assert corrected("他住在 Kerbrat 附近", "Kerbrat", "place", sureness=0.6) == ["Kerbrat"]


@pytest.mark.parametrize("rest", ["帝国灭亡了", "王朝", "语很难学", "话", "族的节日"])
def test_a_place_that_opens_the_name_of_an_old_state_a_language_or_a_people_is_left(rest):
    assert corrected(f"，萨珊{rest}", "萨珊", "place") == []


@pytest.mark.parametrize(
    ("name", "kind", "rest"),
    [
        ("李沐川", "person", "帝国理工毕业"),
        ("李沐川", "person", "话不多"),
        ("星河", "organisation", "语料库"),
        ("泉州", "place", "语音服务中断"),
        ("泉州", "place", "话务员请假"),
        ("泉州", "place", "人"),
    ],
)
def test_a_name_is_kept_before_what_only_looks_like_the_rest_of_such_a_term(name, kind, rest):
    lexicon = dict.fromkeys(("语音", "话务员"), int(Listed.ORDINARY))
    assert corrected(f"，{name}{rest}", name, kind, lexicon) == [name]


CALLINGS = dict.fromkeys(("作家", "运动员", "回家"), int(Listed.ORDINARY))


@pytest.mark.parametrize("rest", ["作家写的", "运动员", "人", "国籍", "英语"])
def test_a_chinese_nationality_is_left_as_an_english_one_is(rest):
    assert corrected(f"，美国{rest}", "美国", "place", CALLINGS) == []


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("，美国的机房", "美国"),
        ("，美国那家店", "美国"),
        ("他从美国回家", "美国"),
        ("，泉州作家", "泉州"),
        ("，香港人", "香港"),
    ],
)
def test_a_country_as_a_place_is_kept_and_so_is_any_town(text, place):
    assert corrected(text, place, "place", CALLINGS) == [place]


@pytest.mark.parametrize(
    ("found", "people"),
    [
        ("王稼祥和李沐川", ["王稼祥", "李沐川"]),
        ("杨廷和之子杨慎", ["杨廷和", "杨慎"]),
        ("田中和子", ["田中和子"]),
        ("李和平", ["李和平"]),
    ],
)
def test_two_chinese_people_are_not_run_into_one(found, people):
    assert corrected(f"，{found}，", found, "person", CHINESE) == people


@pytest.mark.parametrize(
    ("written", "kind", "name"),
    [
        ("(老)泉州(郊)", "place", "泉州"),
        ("(西邻)日喀则", "place", "日喀则"),
        ("罗斯福(饰)", "person", "罗斯福"),
        ("(召)李沐川", "person", "李沐川"),
        ("日喀则(岭)", "place", "日喀则岭"),
        ("王成(才)", "person", "王成才"),
        ("(李)沐川", "person", "李沐川"),
        ("山田(林檎)", "person", "山田林檎"),
        ("(欧阳)罗斯福", "person", "欧阳罗斯福"),
        ("泉州(贸易)", "organisation", "泉州贸易"),
    ],
)
def test_a_doubtful_edge_is_cut_from_a_chinese_name_only_if_a_whole_name_is_left(written, kind, name):
    """The model doubts what is in brackets."""
    parts = re.split("[()]", written)
    text, chances = "".join(parts), [(0.95, 0.4)[at % 2] for at, part in enumerate(parts) for _ in part]
    words = [
        Word(at, at + 1, text[at], True, [chance * (one == kind) for one in KINDS], 0)
        for at, chance in enumerate(chances)
    ]
    assert [text[one.start : one.end] for one in whole_names(text, chinese.corrected(words, CHINESE))] == [name]


def test_a_name_takes_in_its_arabic_article():
    assert corrected("said al-Rashid today", "Rashid", "person") == ["al-Rashid"]


def test_rounding_does_not_choose_between_readings_that_tie():
    text, lexicon = "中央銀行の", dict.fromkeys(("中央", "銀行", "中央銀行"), ORDINARY)

    def chances(noise):
        words = [
            Word(at, at + 1, text[at], True, [0, chance + noise, 0], 0)
            for at, chance in enumerate((0.91, 0.87, 0.53, 0.47, 0.001))
        ]
        return [sum(word.chances) for word in priors.corrected(text, words, lexicon)]

    for step in range(1, 50):
        assert chances(step * 1e-8) == pytest.approx(chances(0), abs=1e-5)
