"""A company's name beside its legal form, in the scripts that `positions.tsv` cannot spell."""

import re
from collections.abc import Iterator

from doublure.text.allowance import counted
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind

_KATAKANA = r"[\u30a1-\u30fc]"
_JAPANESE_FORM = "(?:株式|有限|合同)会社"
_NAMED = re.compile(
    # One form may stand inside another's quotes.
    r"""\b(?:(?:ООО|ОАО|ЗАО|ПАО|АО|НПО|НПП|ТОО|ТОВ|ФГУП|ГУП|МУП) ["«„“]){1,2}+(\w[\w .&-]{1,60}?)["»“”]"""
    rf"|{_JAPANESE_FORM} ?({_KATAKANA}{{2,30}})|(?<!{_KATAKANA})({_KATAKANA}{{2,30}}+) ?{_JAPANESE_FORM}"
    r"|(?:\(주\) ?|주식회사 )([\uac00-\ud7a3]{2,20})(?![\uac00-\ud7a3])"
)


def find(view: View) -> Iterator[Finding]:
    for named in counted(_NAMED.finditer(view.text)) if not view.text.isascii() else ():
        yield Finding(*named.span(named.lastindex or 0), Kind.ORGANISATION, Evidence.POSITION)
