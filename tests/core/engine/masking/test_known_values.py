"""Once a value is known, its parts are masked in every spelling, and each reuse of a surrogate comes back."""

import base64

import pytest

from doublure.engine.engine import Piece
from doublure.text.spans import Candidate
from doublure.values.references import REFERENCE
from tests.support.engines import ADDRESS, HOST, left_in, scratch_project

RESPELLINGS = [
    str.upper,
    lambda host: host.split(".")[0],
    lambda host: host.replace("-01", "-03"),
    lambda host: host.replace(".", "\\."),
    lambda host: "*." + host.split(".", 1)[1],
    lambda host: f"https://{host}:5432/status?peer={host}",
    lambda host: host.split(".")[0].replace("-", "_").upper(),
    lambda host: f"role/{host.split('.')[2]}-admin",
    lambda host: f"class {host.split('.')[2].title()}Client:",
]


@pytest.mark.parametrize("respell", RESPELLINGS)
def test_another_form_of_a_host_has_the_same_atoms_both_ways(masker, respell):
    surrogate = masker.mask(HOST)
    assert masker.restore(respell(surrogate)) == respell(HOST)
    assert masker.mask(respell(HOST)) == respell(surrogate)


@pytest.mark.parametrize(
    "form", ["dump_{}_old", "host%3D{}%26", '{{"log":"a\\n{}"}}', "\x1b[31m{}\x1b[0m", "     1\t{}\n     2\tx"]
)
@pytest.mark.parametrize("value", [ADDRESS, HOST])
def test_what_surrounds_a_value_does_not_hide_it(masker, form, value):
    assert masker.mask(form.format(value)) == form.format(masker.mask(value))


@pytest.mark.parametrize(
    "text", ["nor\u200bvik", "ｎｏｒｖｉｋ", "NoRVik", "nor%76ik", "mynorvikdb", "Nörvik", "x\\norvik"]
)
def test_a_disguised_part_is_masked_and_restores_to_its_own_spelling(masker, text):
    masker.mask(HOST)
    masked = masker.mask(text)
    assert "orvik" not in masked.lower()
    assert masked != text
    assert masker.restore(masked) == text


def test_values_that_differ_only_in_suffix_or_case_stay_distinct(masker):
    values = ["norvik.fr", "norvik.com", "norvik.example", "pg-main-01", "PG_Main", "pG-mAIN"]
    masked = masker.mask(" ".join(values)).split()
    assert len(set(masked)) == len(values)
    assert [masker.restore(one) for one in masked] == values


def test_a_dictionary_word_is_masked_as_a_host_and_stays_in_prose_and_code(masker):
    assert not left_in(masker.mask("host: billing\nssh code\n"), "billing", "code")
    text = "The billing code is in billing_total(), and exits with code 1."
    assert masker.mask(text) == text


def test_a_known_word_is_not_found_across_two_others(masker):
    masker.mask("see rhandle.fr")
    assert masker.mask("class ErrorHandler:") == "class ErrorHandler:"


def test_an_everyday_word_in_a_name_does_not_spread(masker):
    masker.mask("Author: The Tokenizing Error Qwerk <q@example.com>")
    assert masker.mask("Note: The call raised an Error here.") == "Note: The call raised an Error here."


def test_a_surname_alone_follows_the_full_name(masker):
    full = masker.mask("Author: Mara Stone <m@example.com>").split()
    assert masker.mask("Ask Stone about the stone wall.") == f"Ask {full[2]} about the stone wall."


def test_a_name_in_another_script_is_found_again():
    with scratch_project() as project:
        project.engine.learn([Candidate("person", "田中太郎"), Candidate("person", "Иван Петров")])
        masked = project.engine.masker().mask("担当は田中太郎です。Петров согласен")
        assert "田中" not in masked
        assert "Петров" not in masked
        assert "согласен" in masked


def test_a_request_is_learnt_whole_before_any_of_it_is_masked(masker):
    early, _ = masker.mask_all([Piece("the norvik ledger"), Piece(HOST)])
    assert not left_in(early.text, "norvik")


def test_a_secret_has_the_same_reference_when_it_later_stands_bare(masker):
    (reference,) = REFERENCE.findall(masker.mask('SMTP_PASSWORD="corr3ct battery"'))
    assert masker.mask("login with corr3ct battery failed") == f"login with {reference} failed"
    assert masker.restore(reference) == reference


def test_encoded_text_is_masked_and_encoded_again(masker):
    text = f"config: {base64.b64encode(f'upstream {HOST}'.encode()).decode()}"
    masked = masker.mask(text)
    assert base64.b64decode(masked.split()[1]).decode() == f"upstream {masker.mask(HOST)}"
    assert masker.restore(masked) == text


def test_encoded_text_that_holds_a_secret_is_withheld_whole(masker):
    wrapped = base64.encodebytes(b"# " + b"settings " * 12 + b"\nDB_PASSWORD=Tr0ub4dor-horse\n").decode()
    assert REFERENCE.fullmatch(masker.mask(wrapped).strip())


def test_text_that_holds_an_issued_surrogate_still_restores(masker):
    text = " ".join([masker.mask(f"{HOST} norvik.fr 52.47.110.9 +33 6 44 71 20 93"), HOST])
    assert masker.restore(masker.mask(text)) == text


def test_a_reformatted_phone_number_restores(masker):
    surrogate = masker.mask("+33 6 44 71 20 93")
    assert masker.restore(surrogate.replace(" ", "")) == "+33644712093"


def test_known_finds_real_values_and_passes_surrogates(masker):
    masked = masker.mask(f"{HOST} {ADDRESS}")
    assert masker.known(masked) == []
    assert [span[:2] for span in masker.known(f"/norvik/{ADDRESS}")] == [(1, 7), (8, 18)]


def test_json_keys_numbers_and_keyed_values_are_masked(masker):
    value = {HOST: {"namespace": "treasury", "card": 4532015112830366, "port": 5432, "type": "thinking"}}
    masked = masker.mask_json(value)
    ((host, fields),) = masked.items()
    assert host == masker.mask(HOST)
    assert [key for key in fields if fields[key] == value[HOST][key]] == ["port", "type"]
    assert masker.restore_json(masked) == value


def test_text_that_is_encoded_too_many_times_to_read_is_withheld(masker):
    text = f"ssh {HOST}".encode()
    for _ in range(5):
        text = base64.b64encode(text)
    assert REFERENCE.fullmatch(masker.mask(text.decode()))


def test_encoded_text_is_withheld_where_another_value_overlaps_its_edge():
    encoded = base64.b64encode(f"upstream {HOST}".encode()).decode()
    with scratch_project(f"custom: [{{name: ticket, pattern: 'ref {encoded[:4]}'}}]") as project:
        assert encoded[4:] not in project.engine.masker().mask(f"ref {encoded}")


def test_a_known_word_inside_a_public_name_stays_and_the_text_is_not_withheld():
    link = "# https://github.com/louislam/uptime-kuma\n"
    with scratch_project() as project:
        project.engine.learn([Candidate("host", "uptime-kuma.dravel.io")])
        masked = project.engine.masker().mask(f"{link}host: {HOST}")
    assert masked.startswith(link) and HOST not in masked


def test_a_secret_that_opens_with_a_known_name_is_counted_and_never_stored_in_encoded_text():
    encoded = base64.b64encode(b"DB_PASSWORD=bluefinlabs5678").decode()
    with scratch_project() as project:
        project.engine.learn([Candidate("own", "bluefinlabs")])
        masker = project.engine.masker()
        assert "secret" in masker.mask_all([Piece("DB_PASSWORD=bluefinlabs1234")])[0].counts
        assert REFERENCE.fullmatch(masker.restore(masker.mask(encoded)))


def test_the_teams_name_as_a_password_is_withheld_there_and_its_hosts_still_restore():
    with scratch_project() as project:
        project.engine.learn([Candidate("own", "quillon.io")])
        masker = project.engine.masker()
        assert REFERENCE.fullmatch(masker.mask('apikey = "quillon"').split('"')[1])
        masked = masker.mask("https://docs.quillon.io by quillon")
        assert "quillon" not in masked and masker.restore(masked) == "https://docs.quillon.io by quillon"


def test_a_login_of_two_words_has_one_surrogate_as_an_anchor_and_as_its_alias(masker):
    anchor, alias = masker.mask(f"- &zorvik-yubikey age1{'q' * 58}\n- *zorvik-yubikey").splitlines()
    assert alias[3:] == anchor.split()[1][1:] != "zorvik-yubikey"


@pytest.mark.parametrize(
    ("value", "spreads"),
    [
        ("127.0.0.1", False),
        ("us-east-1", False),
        ("ClusterIP", False),
        ("https://kubernetes.default.svc", False),
        ("quillonberry", True),
        ("k8Jq2mZx91", True),
    ],
)
def test_a_setting_in_a_kubernetes_secret_is_withheld_only_there(masker, value, spreads):
    assert value not in masker.mask(f"kind: Secret\nstringData:\n  item: {value}\n")
    assert bool(REFERENCE.search(masker.mask(f"see {value} here"))) is spreads


def test_a_weak_password_in_a_kubernetes_secret_is_withheld_everywhere(masker):
    masker.mask("kind: Secret\nstringData:\n  password: admin123\n")
    assert "admin123" not in masker.mask("try admin123")
