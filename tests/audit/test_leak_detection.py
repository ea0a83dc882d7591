import base64
import csv
import hashlib
import io
import uuid

import httpx
import pytest

from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_detector.embedded import load
from tests.support.leak_audit import EMAIL, PHONE, audit, invoke
from tests.support.proxy import running_proxy
from tests.support.standin import running_standin

DIGEST = hashlib.sha256(b"invented").hexdigest()


def one_cell(tmp_path, column, operator, value):
    table = io.StringIO()
    csv.writer(table).writerows([["id", column], ["1", value]])
    outcome = audit(tmp_path, table.getvalue(), columns={"id": "passthrough", column: operator})
    return [kind for _, _, kind in outcome.found]


@pytest.mark.parametrize(
    ("column", "value", "kind"),
    [
        ("status", EMAIL, "EMAIL_ADDRESS"),
        ("notes", "write to alice@acme.corp", "EMAIL_ADDRESS"),
        ("notes", "**mara%40norvik.fr**", "EMAIL_ADDRESS"),
        ("blob", base64.b64encode(EMAIL.encode()).decode(), "EMAIL_ADDRESS"),
        ("amount", PHONE, "PHONE_NUMBER"),
        ("notes", "order 4155552671 shipped", "PHONE_NUMBER"),
        ("phone", "4155552671.0", "PHONE_NUMBER"),
        ("notes", f"{uuid.UUID(DIGEST[:32])} (415) 555-2671", "PHONE_NUMBER"),
        ("ref", "536-90-4399", "US_SSN"),
        ("ref", "123-45-6789", "US_SSN"),
        ("order_id", "4539148803436467", "CREDIT_CARD"),
        ("notes", "Call John at noon", "PERSON"),
        ("seen", "37.774929,-122.419416", "LOCATION"),
        ("product", "Tunde Okonkwo", "PERSON"),
        ("ssn", "536904399", "US_SSN"),
        ("notes", "passport 912803456", "US_PASSPORT"),
        ("notes", "paid with 4539 1488 0343 6467", "CREDIT_CARD"),
        ("ref", "DE89370400440532013000", "IBAN_CODE"),
        ("ref", "NHS 943 476 5919", "UK_NHS"),
        ("notes", "see MRN: 00482913", "MEDICAL_RECORD_NUMBER"),
        ("source", "10.42.7.15", "IP_ADDRESS"),
        ("source", "3c:22:fb:9a:11:02", "MAC_ADDRESS"),
        ("source", "pg-main-prod-01.par.norvik.internal", "URL"),
        ("notes", "https://norvik.fr/people/1?ip=84.12.7.9", "URL"),
        ("notes", "token " + "ghp_" + "x7Kq" * 9, "CREDENTIAL"),
        ("password", "Tr0ub4dor-horse", "CREDENTIAL"),
        ("notes", "spoke with Tunde Okonkwo today", "PERSON"),
        ("plan", "Maëlle Kerbrat", "PERSON"),
        ("full_name", "Зиму Зогадо", "PERSON"),
        ("last_name", "Hill", "PERSON"),
        ("username", "mkerbrat", "USER_NAME"),
        ("city", "Saint-Étienne", "LOCATION"),
        ("city", "Nice", "LOCATION"),
        ("notes", "lives at 12 rue des Lilas, 75011 Paris", "LOCATION"),
        ("zip", "94107", "LOCATION"),
        ("seen", "2024-01-31T10:00:00", "DATE_TIME"),
        ("notes", "born 31 Jan 1984", "DATE_TIME"),
        ("dob", "19840131", "DATE_TIME"),
        ("joined", "43851", "DATE_TIME"),
        ("age", "93", "AGE"),
    ],
)
@pytest.mark.parametrize("operator", ["passthrough", "hash"])
def test_a_leak_is_found_once_in_any_column_under_its_presidio_name(tmp_path, column, operator, value, kind):
    assert one_cell(tmp_path, column, operator, value) == [kind]


CLEAN = {
    ("email", "hash"): [DIGEST, DIGEST[:16], "a" + "4155552671" * 3 + "f"],
    ("email", "mask"): ["j***@gmail.com", "ma***ra@norvik.fr", "xxxx@norvik.fr", f"{DIGEST[:12]}@gmail.com"],
    ("email", "substitute"): ["odrile@quenby.example", "Tunde.Okonkwo@example.com"],
    ("ref", "passthrough"): ["41555526-7141-4555-8267-141555526714", "ORD-2024-001234", "4155552671", "AB1234563"],
    ("name", "redact"): ["[REDACTED]", "***", "<PERSON>", "Redacted", "N/A", "[person-1]"],
    ("last_name", "mask"): ["S****", "Joh***", "J. D.", "Xxxxx"],
    ("full_name", "tokenise"): ["tok_9f8e7d6c", "PERSON_12", "Patient 7", "TKN-C34DEEEB"],
    ("phone", "mask"): ["***-***-2671", "+1-XXX-XXX-2671", "+1 415 555 0134", "+44 20 7946 0958"],
    ("card", "mask"): ["**** **** **** 6467", "453914******6467"],
    ("address", "encrypt"): [base64.b64encode(bytes.fromhex(DIGEST)).decode()],
    ("password", "hash"): [DIGEST, f"$2b$12${DIGEST[:53]}", "withheld_secret_" + DIGEST[:12]],
    ("dob", "generalise"): ["1985", "1980s", "1980-1989", "1985-01-01"],
    ("age", "generalise"): ["30-39", "90+", "65"],
    ("zip", "generalise"): ["941", "941**", "94100"],
    ("city", "generalise"): ["Île-de-France", "Northeast", "Large city", "California"],
    ("country", "passthrough"): ["France", "US", "Luxembourg"],
    ("ip", "mask"): ["203.0.113.9", "2001:db8::7", "127.0.0.1", "84.12.0.0", "192.168.x.x"],
    ("amount", "passthrough"): ["4155552671", "1,234,567.89", "0.4539148803436467", "1 234 567,50", "1.2e9"],
    ("status", "passthrough"): ["Active", "PENDING", "Gold", "Amber", "Engineering", "USD", "Visa"],
    ("ssn", "tokenise"): ["P-48213", "SSN_0007"],
    ("name", "encrypt"): ["HAROLDWQ4KXMBRTZ"],
    ("order", "passthrough"): ["402-4539148-8034369", "4222222222222"],
    ("app_version", "passthrough"): ["4.12.7.150"],
    ("views", "passthrough"): ["4155552671"],
    ("client", "passthrough"): ["web", "iOS", "cli"],
    ("agent", "passthrough"): [
        "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
        "Chrome/122.0.0.0 Safari/537.36"
    ],
    ("login", "passthrough"): ["failed"],
    ("medication", "passthrough"): ["Metformin", "Lisinopril 10 mg", "Warfarin"],
    ("extension.url", "passthrough"): ["https://profiles.norvik.fr/fhir/frailty"],
    ("tax", "nullify"): ["", "NULL"],
    ("notes", "redact"): [
        "<PERSON> lives in <LOCATION>",
        "Mark as resolved",
        "Shipped via DHL",
        "fixed in 2.14.1",
        "see main.py",
        "leaflet on Crohn disease",
        "at https://fhir.hospital.example/Patient/1.",
    ],
}


@pytest.mark.parametrize(("column", "operator"), CLEAN)
def test_masked_and_harmless_values_pass(tmp_path, column, operator):
    found = {value: one_cell(tmp_path, column, operator, value) for value in CLEAN[column, operator]}
    assert {value: kinds for value, kinds in found.items() if kinds} == {}


def test_a_hash_that_is_all_digits_is_told_by_the_rest_of_its_column(tmp_path):
    def found(*values):
        return audit(tmp_path, "\n".join(["phone", *values]), "--no-model", columns={"phone": "hash"}).found

    assert found("336447120931", DIGEST[:12]) == []
    assert found("336447120931", DIGEST[:16]) == found("4155552671", DIGEST[:10]) == [(1, "phone", "PHONE_NUMBER")]
    assert found("4539148803436467", DIGEST[:16]) == [(1, "phone", "CREDIT_CARD")]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("- name: DB_PASSWORD\n  value: {}\n", True),
        ('  "name": "DB_PASSWORD",\n  "value": "{}"\n', True),
        ("Password:\n  {}\n", True),
        ("- name: THEME\n  value: {}\n", False),
        ("password:\n  type: string\n", False),
        ("PASSWORD=\nPORT=8080\n", False),
        ("password:\n  [REDACTED]\n", False),
    ],
)
def test_a_password_is_found_under_its_key(tmp_path, text, found):
    outcome = audit(tmp_path, text.format("Tr0ub4dor-horse"), "--no-model", name="out.log")
    assert outcome.found == [(2, "text", "CREDENTIAL")] * found


def test_a_date_beside_the_records_counts_once_the_spec_names_it(tmp_path):
    document = '{"patient": {"seen": "2021-03-03"}, "visits": [{"n": 1}]}'
    outcome = audit(tmp_path, document, name="a.json", columns={"patient.seen": "generalise"})
    assert outcome.found == [(0, "patient.seen", "DATE_TIME")]


def test_a_url_that_holds_a_direct_identifier_is_not_merely_linkable(tmp_path):
    def verdict(url):
        return audit(tmp_path, f"page\n{url}\n", "--regime", "gdpr", columns={"page": "passthrough"}).verdict

    assert verdict("https://norvik.fr/help") == "pass-with-caveats"
    assert verdict(f"https://norvik.fr/help?from={EMAIL}") == "block"


def test_without_the_model_it_still_finds_what_has_a_shape_and_says_so(tmp_path):
    outcome = audit(tmp_path, f"notes\nask Okonkwo at {EMAIL}\n", "--no-model")
    assert outcome.found == [(1, "notes", "EMAIL_ADDRESS")]
    assert "name model was off" in outcome.text


def test_a_project_tells_its_surrogates_from_real_values(tmp_path):
    real = (
        f"Mara Lindqvist <{EMAIL}> used pg-main-prod-01.par.norvik.internal from 10.42.7.15, card 4539 1488 0343 6467\n"
    )
    with open_project(tmp_path / "state", Policy(), detector=load()) as project:
        masked = project.engine.masker().mask(real)
    with_project = ("--state-dir", tmp_path / "state")
    assert audit(tmp_path, masked, name="out.txt").verdict == "block"
    assert audit(tmp_path, masked, *with_project, name="out.txt").found == []
    leaky = audit(tmp_path, f"{masked}the norvik job\nfrom 84.12.7.9\n", *with_project, name="out.txt").report
    assert sorted((one["row"], one["known_value"]) for one in leaky["findings"]) == [(2, True), (3, False)]


def test_a_mistyped_state_dir_is_not_made(tmp_path):
    outcome = audit(tmp_path, "id\n1\n", "--state-dir", tmp_path / "absent")
    assert (outcome.exit_code, (tmp_path / "absent").exists()) == (2, False)


@pytest.mark.parametrize(("rules", "kinds"), [("[]", []), ("[{class: ip, action: open}]", ["IP_ADDRESS"])])
def test_sent_audits_what_the_provider_received(tmp_path, rules, kinds):
    prompt = f"On 2026-12-01 Claude saw Mara Lindqvist ({EMAIL}) log in from 84.12.7.9. Hi Claude, see https://pypi.org/project/ruff"
    request = {"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": prompt}]}
    policy = tmp_path / "policy.yaml"
    policy.write_text(f"rules: {rules}")
    with running_standin({}) as provider, running_proxy(tmp_path, provider.url, policy, load()) as proxy:
        assert "has sent nothing" in invoke("--sent", "--state-dir", tmp_path).text
        assert httpx.post(f"{proxy.url}/v1/messages", json=request, timeout=60, trust_env=False).status_code == 200
    outcome = invoke("--sent", "--state-dir", tmp_path, "--format", "json")
    assert ([kind for _, _, kind in outcome.found], outcome.exit_code) == (kinds, len(kinds))
    assert ("Tell your security team" in outcome.text) == bool(kinds)
