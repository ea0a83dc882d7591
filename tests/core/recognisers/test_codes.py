import pytest

from doublure.recognisers import codes
from doublure.values.classes import Kind
from tests.support.marked import cases, kind_of_field, marked_by, unmarked
from tests.support.written_values import CODES

HARMLESS = r"""
2024-03-01 10:42:07.123 +0100 [01/Mar/2024:10:42:07 +0000] 01-03-2024 10 2024-03-01-10-42-07
1709286127 1709286127123 1709286127123456789 20240301104207
Chrome/122.0.6261.112 10.42.7.15 192.168.100.2000 v1.27.3+20240301
total 1 234 567 890 bytes, 4 539 578.76 EUR, x = a+12345678901, +0.12345678901
3f2b8c1e-4539-5787-6362-1486aaaabbbb 45395787-6362-1486-8e2f-4539578763621486
sha256:ab4539578763621486cd 0.4539578763621486
00:00:00:00:00:00 ff:ff:ff:ff:ff:ff 01:00:5e:00:00:fb
MD5:3c:22:fb:9a:10:e4:3c:22:fb:9a:10:e4:3c:22:fb:9a fe80:0:0:0:1:2:3:4
00000010  01 02 03 04 05 06 07 08  09 10 11 12 13 14 15 16
order 0671229014 id=415-555-2671-77 @@ -120,7 +120,8 @@
phone_verified_at: 1709286127
request_id=3f2b8c1e-9d4a-4c6b-8e2f-1a7d5c9b0e34 size=481516234297
processed 512 345 678 rows on ports 61234 61235 with bytes 21 14 41 73
Total: 512 345 678, the number of rows is 512 345 678
Listening on 20000-30000
the serial number is 406 12 345
math.sin(123456789) RFC 7231 cell = 1234567
"""


@pytest.mark.parametrize(("kind", "case"), [(kind, case) for kind, block in CODES.items() for case in cases(block)])
def test_a_code_is_found_whole_with_its_class(kind, case):
    assert marked_by(codes.find, unmarked(case), kind) == case


@pytest.mark.parametrize("number", ["11 96123-4567", "098765 43210", "1300 975 707", "8 (912) 345-67-89"])
def test_a_layout_that_only_one_country_has_needs_no_cue(number):
    assert marked_by(codes.find, f"see {number}.", Kind.PHONE) == f"see «{number}»."


def test_a_chinese_mobile_number_needs_a_word_for_calling():
    case = "订单13912345670已发货,请联系王先生«13812345678»"
    assert marked_by(codes.find, case.replace("«", "").replace("»", ""), Kind.PHONE) == case


def test_a_number_in_a_key_may_be_part_of_its_meaning():
    assert marked_by(codes.find, "phone_e164: 14155552671", Kind.PHONE) == "phone_e164: «14155552671»"


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_times_versions_amounts_and_hashes_stay(case):
    assert marked_by(codes.find, case) == case


def test_a_string_in_parsed_json_is_judged_by_its_path():
    assert kind_of_field(codes.find, ("user", "mobilePhone"), "4155552671") == Kind.PHONE
    assert kind_of_field(codes.find, ("Account",), "481516234297") == Kind.CLOUD_ID
    assert kind_of_field(codes.find, ("size",), "481516234297") is None
    assert kind_of_field(codes.find, ("phone",), "ask for it") is None
