"""A token that looks like a name or a number by chance is told by the rest of its column."""

import base64
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

import pytest

from tests.support.leak_audit import audit
from tests.support.marked import noise

BASE32, BASE36 = ascii_lowercase + "234567", ascii_uppercase + digits


def rows_found(tmp_path, name, values, operator="tokenise", **spec):
    table = "\n".join([f"id,{name}", *(f"{row},{value}" for row, value in enumerate(values))])
    return sorted({row for row, _, _ in audit(tmp_path, table, "--no-model", columns={name: operator}, **spec).found})


def tokens(prefix, length, alphabet, count=120):
    return [prefix + noise(length, alphabet, seed) for seed in range(count)]


@pytest.mark.parametrize(
    ("name", "operator", "values"),
    [
        ("mrn", "tokenise", tokens("tok_", 16, BASE32)),
        ("last_name", "tokenise", tokens("PT-", 8, ascii_lowercase)),
        ("card_token", "tokenise", tokens("", 10, BASE36)),
        ("email", "hash", tokens("", 22, ascii_letters + digits + "-_")),
        ("ssn", "encrypt", tokens("", 26, ascii_uppercase)),
    ],
)
def test_evenly_drawn_tokens_pass_whatever_their_alphabet(tmp_path, name, operator, values):
    assert rows_found(tmp_path, name, values, operator) == []


@pytest.mark.parametrize(
    ("values", "leak"),
    [
        (tokens("", 10, BASE36), "W284719305"),
        (tokens("", 10, BASE36), "4471902238"),
        (tokens("", 10, BASE36), "RICHARDSON"),
        (tokens("", 10, BASE36), "Woltkampen"),
        (tokens("", 10, BASE36), "C-20481733"),
        (tokens("tok_", 8, BASE32), "mara_kerbrat"),
        (tokens("tok_", 16, BASE32), "tok_mkerbrat"),
    ],
)
def test_a_real_value_among_them_blocks_even_at_their_length(tmp_path, values, leak):
    assert rows_found(tmp_path, "customer", [*values, leak]) == [len(values) + 1]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("member_id", [noise(2, ascii_uppercase, seed) + noise(9, digits, seed) for seed in range(120)]),
        ("last_name", tokens("", 8, ascii_lowercase)),
        ("email", [base64.b64encode(f"{one}@norvik.fr".encode()).decode() for one in tokens("", 8, "aeiolmnrst")]),
        ("password", tokens("", 10, ascii_lowercase + "2")),
        ("ref", tokens("ghp_", 36, ascii_letters + digits)),
    ],
)
def test_a_whole_column_of_real_values_is_not_taken_for_them(tmp_path, name, values):
    assert len(rows_found(tmp_path, name, values, "hash")) > 100


def test_the_specs_own_recogniser_still_counts(tmp_path):
    recognisers = [{"type": "VOUCHER", "pattern": r"\bV-\w{10}\b"}]
    assert len(rows_found(tmp_path, "ref", tokens("V-", 10, BASE36), recognisers=recognisers)) == 120


@pytest.mark.parametrize(
    ("name", "operator", "values"),
    [
        ("member_id", "tokenise", tokens("u_", 6, ascii_lowercase + digits)),
        ("ssn", "encrypt", [f"TOKEN(44):{one}=" for one in tokens("", 43, ascii_letters + digits)]),
        ("ssn", "encrypt", [f"eyJhbGciOiJkaXIifQ..{noise(16, seed=n)}.{noise(n + 12)}.{noise(22)}" for n in range(30)]),
        ("email", "hash", [f"pbkdf2_sha256$600000${noise(22, seed=n)}${noise(43, seed=n)}=" for n in range(30)]),
        ("account_number", "mask", [f"ending in {number}" for number in range(4100, 4130)]),
        ("ip_address", "generalise", [f"154.131.{number}.0/24" for number in range(30, 60)]),
        ("postal_code", "generalise", [f"{number}XX" for number in range(340, 370)]),
    ],
)
def test_what_well_known_tools_write_passes(tmp_path, name, operator, values):
    assert rows_found(tmp_path, name, values, operator) == []
