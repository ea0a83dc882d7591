"""Street addresses in Chinese, Japanese, Korean and Cyrillic. They are read as written, since folding loses them."""

import re
from collections.abc import Iterator
from functools import cache

from doublure.text.allowance import counted
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind

# Less the words that lead up to an address, since no space shows where it begins.
_CHINESE = "(?:(?![是在于於到的址为為往至去从從和])[一-鿿])"
_JAPANESE = "[一-鿿々ァ-ヶー]"
_CYRILLIC_TYPE = (
    r"(?i:в?ул\.|улиц[аеыу]|вулиц[яі]|просп\.|проспекте?|пр-к?т|пер\.|переул(?:ок|ке)|бульваре?|шоссе|наб\.)"
)
_CYRILLIC_NAME = r"[А-ЯЁЇІЄ][\w-]{1,20}(?: [А-ЯЁЇІЄ][\w-]{1,20})?"
_LONGEST_STREET = 60

# The house number with what follows it, and the street that must come just before.
_FORMS = (
    (
        r"(?<=[路街道巷弄同段])\d{1,5}[号號弄巷](?:院?\d{1,4}(?:[号號][楼樓]?|[楼樓室栋幢层]|单元)){0,4}",
        rf"{_CHINESE}{{2,24}}",
    ),
    (
        rf"(?<={_JAPANESE})\d{{1,4}}(?:丁目\d{{1,4}}(?:番地?|-)?(?:\d{{1,4}}号?)?|番地\d{{0,4}}|(?:-\d{{1,4}}){{1,3}})",
        rf"{_JAPANESE}{{0,7}}(?:[都道府県]{_JAPANESE}{{1,6}}[市区町村]|市{_JAPANESE}{{1,4}}区"
        rf"|(?<={_JAPANESE})(?<!都)[市区](?=[一-鿿])(?![場分間切別域画]))[一-鿿々ァ-ヶの]{{1,10}}",
    ),
    (
        r"(?:(?<=[로길])|(?<=[로길] ))\d{1,4}(?:번?길 \d{1,4})?(?:-\d{1,3})?(?![\d개건명초분회%])",
        r"(?:[가-힣]{2,6}(?:시|도) ){0,2}[가-힣]{1,4}(?:시|구|군) [가-힣]{2,7}(?<!으로) ?",
    ),
    (
        r"(?<=[ .])\d{1,4}[а-я]?(?:/\d{1,3})?(?:,? (?:кв|корп|стр|оф)\.? ?\d{1,4}){0,3}\b",
        rf"\b(?:{_CYRILLIC_TYPE} ?{_CYRILLIC_NAME}|{_CYRILLIC_NAME} {_CYRILLIC_TYPE}),? (?:(?:д|буд)\. ?|дом )?",
    ),
)
_NUMBER_AFTER_A_WORD = r"[а-яіїє々ァ-ヶーの一-鿿가-힣][.,]? ?(?=\d)"


@cache
def _compiled() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    """Classes of this size are slow to compile, and most commands never need them."""
    return [(re.compile(number), re.compile(rf"{street}\Z")) for number, street in _FORMS]


def find(view: View) -> Iterator[Finding]:
    text = view.text
    for lead in () if text.isascii() else counted(re.finditer(_NUMBER_AFTER_A_WORD, text)):
        at = lead.end()
        for number, street in _compiled():
            if (after := number.match(text, at)) and (before := street.search(text, max(0, at - _LONGEST_STREET), at)):
                yield Finding(before.start(), after.end(), Kind.STREET_ADDRESS, Evidence.SHAPE)
