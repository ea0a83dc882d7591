"""A given name beside a surname is found with no name model, however the two are joined."""

import pytest

from tests.support.engines import scratch_project
from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

JOINED = r"""
{"by":"«Kerbrat», «Mathilde»"}
PAX «KERBRAT»/«MATHILDE»
new Member("«Mathilde»", "«Kerbrat»", 31);
«Ana»_«Kerbrat»_CV.pdf
«Mathilde»-«Kerbrat».docx
<a href="/team/«mathilde»-«kerbrat»">
GET /people/«mathilde».«kerbrat» HTTP/1.1
GET /search?q=«Mathilde»+«Kerbrat»&page=2
1:1 «Mathilde» / «Kerbrat»
«Kerbrat»⇥«Mathilde»⇥3
Laptop for «John» «Kerbrat»
«Mathilde» «Kerbrat»'s laptop
«Mathilde» «Baker»
"""
HARMLESS = r"""
the Fisher-Yates shuffle
TAI_THAM = 1
nach Austritt/Tod
<div aria-labelledby="menu">
import julia.zorblat
Rose Garden
tz = "America/Santiago"
America/Argentina/Cordoba
Mathilde.Zorblat(1)
Ada Kubernetes
"""


@pytest.mark.parametrize("case", cases(JOINED) + cases(HARMLESS))
def test_both_words_go_and_nothing_else(masker, case):
    assert_masks_just_the_marked(masker, case)


def test_a_longer_name_that_a_rule_opens_stays_whole():
    with scratch_project("rules: [{value: Mathilde Kerbrat Holdings, action: open}]") as project:
        masked = project.engine.masker().mask("Mathilde Kerbrat Holdings, not Mathilde Okonkwo")
    assert masked.startswith("Mathilde Kerbrat Holdings, not ") and "Okonkwo" not in masked
