"""The model has seen little Korean, and takes any few words for a person. A Korean name has a narrow form."""

import re
from collections.abc import Mapping, Sequence

from doublure.values.classes import Kind
from doublure_detector.priors.lists import ORDINARY
from doublure_detector.priors.odds import shifted
from doublure_detector.words import Word, likeliest

_HANGUL = re.compile("[가-힣]")
_FAMILY = (
    "남궁|황보|제갈|선우|독고|사공|서문|[김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하곽성차주우구민류나진지엄채원천"
    "방공현함변염여추도소석선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예경봉]"
)
_OF_GIVEN_NAMES = (
    "[가강건겸경계고관광교구국권규균근금기길나난남다단달담대덕도동두라란람래려련렬령례로록룡루률름리린림만명모목무문미민배범별병보복봄"
    "봉부비빈빛사산삼상새서석선설섭성세소솔솜송수숙순슬승시식신실아안애양언엽여연열영예오옥온완왕요용우욱운웅원월유윤율은을의이익인일임자"
    "장재전정제조종주준중지진찬창채천철초춘충치태택표필하학한해행향헌혁현형혜호홍화환회효후훈휘흠흥희]"
)
_PARTICLE = "(?:[은는이가을를의와과도만아야랑께로]|에게|한테|께서|으로|입니다|이다|이라고|라고|예요|에요|이?었|였)"
_TITLE = "(?:씨|님|[과부차팀사실]장|대리|교수|선생|대표|이사|기자)"
# Each has the name in its one group, less the particle or title that is written on to it.
_NAME = re.compile(
    f"((?:{_FAMILY}){_OF_GIVEN_NAMES}{{2}})(?:{_PARTICLE}|{_TITLE}|(?![가-힣]))"
    f"|([가-힣]{{1,6}}) (?:씨|님)|([가-힣]{{2,4}}?) ?{_TITLE}"
)
_HAS_NO_NAMES_FORM = -7.0
_POLITE_VERB = re.compile("(?:[어아해세네]요|습니다)$")
_IS_A_VERB = -12.0


def corrected(passage: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> Sequence[Word]:
    if not _HANGUL.search(passage):
        return words
    return [
        _as_a_person(passage, word, lexicon) if _HANGUL.search(word.text) and likeliest(word) == Kind.PERSON else word
        for word in words
    ]


def _as_a_person(passage: str, word: Word, lexicon: Mapping[str, int]) -> Word:
    match = _NAME.match(passage, word.start)
    name = "".join(match.groups("")) if match else ""
    if not name or lexicon.get(name) == ORDINARY:
        return shifted(word, _IS_A_VERB if _POLITE_VERB.search(word.text) else _HAS_NO_NAMES_FORM)
    return word._replace(end=word.start + len(name), text=name)
