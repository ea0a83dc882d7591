import base64
import json
import string

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    pkcs12,
)

from doublure.recognisers import secrets
from tests.support.marked import ALPHANUMERIC, cases, marked_by, noise, unmarked

HEX = "0123456789abcdef"
BASE64 = ALPHANUMERIC + "+/"
URL_SAFE = ALPHANUMERIC + "_-"
# The start of each form, and the length and alphabet of the rest.
FORMS = [
    ("ghp_", 36, ALPHANUMERIC),
    ("gho_", 20, ALPHANUMERIC),
    ("github_pat_", 82, ALPHANUMERIC + "_"),
    ("glpat-", 20, URL_SAFE),
    ("AKIA", 16, string.ascii_uppercase + "234567"),
    ("sk-ant-api03-", 95, URL_SAFE),
    ("sk-proj-", 120, URL_SAFE),
    ("sk-", 48, ALPHANUMERIC),
    ("sk_live_", 24, ALPHANUMERIC),
    ("xoxb-123456789012-1234567890123-", 24, ALPHANUMERIC),
    ("AIza", 35, URL_SAFE),
    ("hvs.", 24, ALPHANUMERIC),
    ("npm_", 36, ALPHANUMERIC),
    ("pypi-AgEIcHlwaS5vcmc", 70, URL_SAFE),
    ("dop_v1_", 64, HEX),
    ("dapi", 32, HEX),
    ("shpat_", 32, HEX),
    ("SK", 32, HEX),
    ("lin_api_", 40, ALPHANUMERIC),
    ("pul-", 40, HEX),
    (f"SG.{noise(22)}.", 43, URL_SAFE),
    (f"eyJhbGciOiJIUzI1NiJ9.eyJ{noise(40)}.", 43, URL_SAFE),
    ("$2b$12$", 53, ALPHANUMERIC + "./"),
    ("$argon2id$v=19$m=65536,t=3,p=4$", 60, BASE64),
]
SETTINGS = ["«{}»", "saw «{}», then left", '{{"a":"x\\n«{}»"}}', "a%3D«{}»%26b", "\x1b[31m«{}»\x1b[0m", "(«{}»)"]
LINES = [noise(64, BASE64, seed) for seed in range(3)] + ["q1Zx9w=="]


def armour(word):
    return f"-----{word} RSA PRIVATE" + " KEY-----"


@pytest.mark.parametrize(("start", "length", "alphabet"), FORMS)
def test_a_token_is_found_whole_wherever_it_stands(start, length, alphabet):
    for seed in range(40):
        case = SETTINGS[seed % len(SETTINGS)].format(start + noise(length, alphabet, seed))
        assert marked_by(secrets.find, unmarked(case)) == case


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n    ", "\\n", " ", "\n+", "\n# ", "\nkey.pem-7-", '\\n" +\n  "'])
def test_the_body_of_a_private_key_is_found_in_any_layout(gap):
    case = f"{armour('BEGIN')}{gap}«{gap.join(LINES)}»{gap}{armour('END')}"
    found = marked_by(secrets.find, unmarked(case))
    # A diff's `+` is also a letter of base64.
    assert found.replace("«+", "+«").replace("+»", "»+").replace("\n»+", "»\n+") == case


@pytest.fixture(scope="module")
def bare_keys():
    keys = [rsa.generate_private_key(65537, 1024), ed25519.Ed25519PrivateKey.generate()]
    keys += (ec.generate_private_key(curve()) for curve in (ec.SECP256R1, ec.SECP384R1, ec.SECP521R1, ec.SECP256K1))
    plain, locked = NoEncryption(), BestAvailableEncryption(b"harbour")
    forms = [(key, PrivateFormat.PKCS8, plain) for key in keys] + [(keys[0], PrivateFormat.PKCS8, locked)]
    forms += [(key, PrivateFormat.TraditionalOpenSSL, plain) for key in keys if key is not keys[1]]
    forms += [(keys[1], PrivateFormat.OpenSSH, plain)]
    bodies = [key.private_bytes(Encoding.PEM, *form).decode().splitlines()[1:-1] for key, *form in forms]
    store = base64.b64encode(pkcs12.serialize_key_and_certificates(b"a", keys[0], None, None, locked)).decode()
    return [*bodies, [store]], [key.public_key() for key in keys]


@pytest.mark.parametrize("gap", ["", "\n", '" +\n    "'])
def test_a_private_key_with_no_armour_is_found(bare_keys, gap):
    for lines in bare_keys[0]:
        case = f'blob = "«{gap.join(lines)}»";'
        assert marked_by(secrets.find, unmarked(case)) == case


def test_a_logged_key_of_a_session_is_found():
    case = f"CLIENT_RANDOM {noise(64, '0123456789abcdef')} «{noise(96, '0123456789abcdef')}»"
    assert marked_by(secrets.find, unmarked(case)) == case


def test_a_public_key_is_no_secret(bare_keys):
    for key in bare_keys[1]:
        text = key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()
        assert marked_by(secrets.find, text) == text


def test_a_private_key_that_is_cut_off_is_still_found():
    body = "\n".join(LINES[:3])
    for case in (f"{armour('BEGIN')}\n«{body}»\nand so on", f"a log line\n«{body}\n{LINES[3]}»\n{armour('END')}"):
        assert marked_by(secrets.find, unmarked(case)) == case


def test_a_private_key_goes_on_after_a_long_line():
    case = f"{armour('BEGIN')}\n«{noise(800)}\n{LINES[0]}»"
    assert marked_by(secrets.find, unmarked(case)) == case


def test_a_private_key_in_a_json_file_leaves_nothing():
    text = json.dumps({"private_key": "\n".join([armour("BEGIN"), *LINES, armour("END"), ""]), "id": "a"})
    before, _, rest = marked_by(secrets.find, text).partition("«")
    assert not any(line in before + rest.partition("»")[2] for line in LINES)


@pytest.mark.parametrize(
    "case",
    [
        *cases("""
s.getsockopt_with_a_long_name(x) or s.resolveAllPendingRequest()
sk-learn-is-a-library-for-machine-learning
ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
commit 3f2b8c1e9d4a4c6b8e2f1a7d5c9b0e343f2b8c1e
"""),
        f'if line == "{armour("BEGIN")}": return',
        f"-----BEGIN CERTIFICATE-----\n{LINES[0]}\n-----END CERTIFICATE-----",
        f"{armour('BEGIN')}\nwithheld_secret_0123456789ab\n{armour('END')}",
    ],
)
def test_look_alikes_stay(case):
    assert marked_by(secrets.find, case) == case


def test_only_a_vendors_prefix_is_public():
    assert secrets.public_prefix("ghp_" + noise(36)) == "ghp_"
    assert secrets.public_prefix("sk-ant-api03-" + noise(95)) == "sk-ant-"
    assert secrets.public_prefix("ASIAtrip2024!") == ""
    assert secrets.public_prefix("hunter22") == ""
