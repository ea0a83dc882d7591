import pytest

from tests.support.leak_audit import audit

NOTES = {"columns": {"text": "redact"}, "free_text_columns": ["text"], "name": "notes.txt"}


def test_a_column_is_known_by_its_name_whatever_it_holds(tmp_path):
    cells = {
        "member_id": ("W284719305", "US_HEALTH_INSURANCE_MEMBER_ID"),
        "PatientID": ("00482913", "MEDICAL_RECORD_NUMBER"),
        "license_plate": ("7ABC123", "VEHICLE_ID"),
        "device_serial": ("PJN724411H", "DEVICE_ID"),
        "advertising_id": ("6d92078a-8246-4ba4-ae5b-76104861e7dc", "DEVICE_ID"),
        "Account No.": ("88-20471", "ACCOUNT_NUMBER"),
        "certificate_number": ("B-77120", "LICENCE_NUMBER"),
        "subscriber": ("W284719305", "US_HEALTH_INSURANCE_MEMBER_ID"),
        "Nachname": ("Vogel", "PERSON"),
        "pt_name": ("LONG^HOPE", "PERSON"),
        "ZipCd": ("02139", "LOCATION"),
        "admit_ts": ("1741950000", "DATE_TIME"),
        "ssn_last4": ("9087", "US_SSN"),
        "tracker_sn": ("TLK-88213044", "DEVICE_ID"),
        "party": ("Labour", "NRP"),
        "hosp_num": ("H0048812", "OTHER_IDENTIFIER"),
        "android_id": ("9774d56d682e549c", "DEVICE_ID"),
        "iris_scan": ("a81f0c77d2e94b10aa31", "BIOMETRIC"),
        "birthdt": ("07041979", "DATE_TIME"),
        "badge_id": ("E20471", "OTHER_IDENTIFIER"),
        "voiceprint": ("AAECAwQFBgcICQ==", "BIOMETRIC"),
        "photo": ("20471.jpg", "PHOTOGRAPH"),
        "genotype": ("e3/e4", "GENETIC_DATA"),
        "trade_union": ("false", "NRP"),
    }
    table = f"{','.join(cells)}\n{','.join(value for value, _ in cells.values())}\n"
    outcome = audit(tmp_path, table, "--no-model", columns=dict.fromkeys(cells, "passthrough"))
    assert {column: kind for _, column, kind in outcome.found} == {name: kind for name, (_, kind) in cells.items()}


def test_a_value_in_a_note_is_known_by_the_words_beside_it(tmp_path):
    lines = {
        "Member ID: W284719305": "US_HEALTH_INSURANCE_MEMBER_ID",
        "chart # 00482913 was merged": "MEDICAL_RECORD_NUMBER",
        "pump serial no. PJN724411H": "DEVICE_ID",
        "hit by a van, plate KX19 TPO": "VEHICLE_ID",
        "patient id is ab12345": "MEDICAL_RECORD_NUMBER",
        "write to eve [at] postbox [dot] no": "EMAIL_ADDRESS",
        "Kind regards, Ishaan Quiroga": "PERSON",
        "Pt Okafor declined": "PERSON",
        "a ninety-four year old woman": "AGE",
        "Pt is 95 yo F": "AGE",
        "93M with a fall": "AGE",
        "The bride's aunt turns 101 that day": "AGE",
        "it is behind flat 3b 72 station st now": "LOCATION",
        "left with a neighbour at 14 station rd, signed for": "LOCATION",
        "Seen 14MAR2025": "DATE_TIME",
        "Admitted 3/14": "DATE_TIME",
        "discharged on March 18": "DATE_TIME",
        "d.o.b 14-02-62": "DATE_TIME",
        "Her MR# is 4471920.": "MEDICAL_RECORD_NUMBER",
        "Case ref CR-2025-004471 opened": "OTHER_IDENTIFIER",
        "Bar number 284719 verified": "OTHER_IDENTIFIER",
        "Customer number 88213-09 is locked": "OTHER_IDENTIFIER",
        "Transfer to a/c 55779911 failed.": "OTHER_IDENTIFIER",
        "per dr. venkataraman, hold heparin": "PERSON",
        "Med. Rec. #: 39-11-75": "MEDICAL_RECORD_NUMBER",
        "Missing from the kit. Registration 7ABC123": "VEHICLE_ID",
        "Okafor laptop returned.": "PERSON",
        "Halvorsen labs pending.": "PERSON",
        "gave Marisol chocolate": "PERSON",
        "Mr. Brown was seen today.": "PERSON",
        "Dr Foley placed the line": "PERSON",
        "Foley called about her results": "PERSON",
        "Tunde Okonkwo procedure is booked": "PERSON",
        "face: data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB": "PHOTOGRAPH",
    }
    found = audit(tmp_path, "\n".join(lines), **NOTES).found
    assert [(row, kind) for row, _, kind in found] == list(enumerate(lines.values(), 1))


def test_eponyms_medicines_products_and_measures_are_no_identifiers(tmp_path):
    lines = [
        "Foley catheter placed. Murphy sign negative. Babinski absent.",
        "s/p Whipple procedure; Jackson-Pratt drain removed.",
        "Lachman and McMurray tests negative. Mallampati II.",
        "Keytruda delivered; Xarelto 20 mg back in stock.",
        "Plan: Zofran, Percocet. Klebsiella in urine. Chiari I malformation.",
        "The arm turns 90 degrees. Meet at 10 by the lane.",
        "Temp 98F with pain 3/10, 85 yo, aged 90+",
        "Returned the Ralph Lauren shirt and a Dr. Martens boot.",
        "Bosch wipers fitted with a Phillips screw. Jenkins build fails. Lyme titer pending.",
        "Order number 88213044, lot no. 447192, on the Gold PPO.",
        "Minibar charge waived. Wi-Fi was slow. Parcel sent as 88213044. Read 48213771 rows.",
        "E. coli in urine. Okta MFA reset. Paid with Klarna. In the band 40000-49999.",
        "Member ID: [REDACTED], account number ****4471, patient PATIENT_0042",
    ]
    assert audit(tmp_path, "\n".join(lines), **NOTES).found == []
    table = "brand,product,title\nPaul Green,Nigella Lawson Mixing Bowl,Madison Leather Tote\n"
    assert audit(tmp_path, table, columns={"brand": "passthrough", "product": "passthrough"}).found == []


@pytest.mark.parametrize(
    ("column", "value", "kind"),
    [
        ("hiv_status", "positive", "HEALTH_DATA"),
        ("code", "E11.9", "HEALTH_DATA"),
        ("customer_id", "4471", "RECORD_KEY"),
    ],
)
def test_what_pseudonymised_data_is_made_of_is_a_caveat_and_blocks_any_other_claim(tmp_path, column, value, kind):
    def audited(**spec):
        table = f"id,{column}\n1,{value}\n2,{value}\n"
        return audit(tmp_path, table, "--no-model", **{"columns": {column: "passthrough"}} | spec)

    kept = audited()
    assert (kept.verdict, kept.found) == ("pass-with-caveats", [])
    assert kept.report["kept_columns"] == [{"column": column, "type": kind}]
    for outcome in (audited(classification="anonymised"), audited(columns={"id": "passthrough"})):
        assert (outcome.verdict, outcome.found) == ("block", [(1, column, kind), (2, column, kind)])


def test_a_pass_says_which_of_the_18_it_covers(tmp_path):
    report = audit(tmp_path, "id\n1\n", "--no-model").report
    assert [one["number"] for one in report["safe_harbor"]] == list(range(1, 19))
    assert [one["number"] for one in report["safe_harbor"] if one["status"] == "not checkable"] == [16, 17]
    assert "name model was off" in report["safe_harbor"][0]["how"]


def test_a_customers_number_that_the_spec_keeps_is_a_caveat_and_a_national_id_in_its_place_blocks(tmp_path):
    spec = {"columns": {"customer_number": "passthrough"}}
    assert audit(tmp_path, "customer_number\n8821309\n", "--no-model", **spec).verdict == "pass-with-caveats"
    assert audit(tmp_path, "customer_number\n536-90-4399\n", "--no-model", **spec).verdict == "block"
