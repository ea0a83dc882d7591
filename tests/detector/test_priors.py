"""The corrections, on odds that are set here and so do not depend on the model."""

import pytest

from doublure_detector import priors
from doublure_detector.model.features import Listed
from doublure_detector.words import KINDS, WORD, Word, whole_names


def names(text, name, kind, lexicon=None, elsewhere=0.001):
    """The names in `text` once corrected, if the model is sure of `name`."""
    inside = range(text.index(name), text.index(name) + len(name))
    words = []
    for match in WORD.finditer(text):
        chance = 0.95 if match.start() in inside else elsewhere * match[0].istitle()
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
        ("他是墨西哥人", "墨西哥人", "place", "墨西哥"),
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


def test_a_name_takes_in_its_arabic_article():
    assert corrected("said al-Rashid today", "Rashid", "person") == ["al-Rashid"]
