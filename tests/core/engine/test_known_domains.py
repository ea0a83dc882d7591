"""A domain whose ending is also a word or a file's is found by its place, and after that wherever it stands."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

AT_FIRST_SIGHT = r"""
  - name: «dyn.q0s.de»
log in with your «2q4c.org» address
name = "«dev.quillon.link»."
domain = "«quillon.rs»";
zone_name = "«quillon.link»"
-Value "*.«quillon.link»" -Force
v=spf1 include:«quillon.link» ~all
rule: "Host(`{{ .Name }}.«quillon.pl»`)"
see «quillon.cl» and «quillon.tw»
copy the key of «quillon.one» first
host = factura.id
{{ abbonamento.cliente.pk }}
cat src/quillon.rs
find . -name "*.test.sh"
import k8s.io
"""


@pytest.mark.parametrize("case", cases(AT_FIRST_SIGHT))
def test_a_domain_is_told_from_code_by_how_it_is_written(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("shown", ["see https://harbor.tools/docs", "write to mara@harbor.tools"])
@pytest.mark.parametrize(
    "case",
    ["ping me on «harbor.tools» today", "try «kestrel.harbor.tools» first", "/etc/certs/«ledger.harbor.tools».pem"],
)
def test_a_known_domain_is_masked_with_its_labels_wherever_it_stands(masker, shown, case):
    masker.mask(shown)
    assert_masks_just_the_marked(masker, case)
    plain = case.replace("«", "").replace("»", "")
    assert "harbor" not in (masked := masker.mask(plain))
    assert "kestrel" not in masked
    assert masker.restore(masked) == plain


def test_a_known_domain_has_one_surrogate_in_a_url_and_in_a_sentence(masker):
    host = masker.mask("https://kestrel.harbor.tools").removeprefix("https://")
    assert masker.mask("try kestrel.harbor.tools first") == f"try {host} first"


@pytest.mark.parametrize("text", ["harbor.tools()", "harbor.toolset", "in the harbor. tools are"])
def test_other_text_with_its_letters_stays(masker, text):
    masker.mask("see https://harbor.tools/docs")
    assert masker.mask(text) == text
