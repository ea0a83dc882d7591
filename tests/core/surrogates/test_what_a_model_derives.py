"""A model writes more than it was sent. What it derives restores, and what is its own stays."""

from itertools import islice

import pytest

from doublure.surrogates import codes, placement
from doublure.surrogates.coinage import coined
from doublure.surrogates.draws import Draw
from doublure.values.networks import Net
from tests.support.engines import left_in, streamed
from tests.support.marked import cases

SEED = bytes(32)
# What the model writes, and what the engineer gets.
AFTER_A_DOMAIN = r"""
staging.WORD.example⇥staging.norvik.co.uk
WORD.example.conf⇥norvik.co.uk.conf
WORD.example.company⇥norvik.co.uk.company
staging.WORD.example.com/login⇥staging.norvik.example.com/login
WORD\.example\.org$⇥norvik\.example\.org$
ou=people,dc=WORD,dc=example⇥ou=people,dc=norvik,dc=co,dc=uk
DC=WORD, DC=example⇥DC=norvik, DC=co, DC=uk
dc=WORD,dc=example,dc=com⇥dc=norvik,dc=example,dc=com
"""


def assert_restores(masker, reply, real):
    assert masker.restore(reply) == real
    assert streamed(masker, reply) == real


@pytest.mark.parametrize("case", cases(AFTER_A_DOMAIN))
def test_the_reserved_suffix_restores_only_where_it_is_ours(masker, case):
    word = masker.mask("norvik.co.uk").partition(".")[0]
    reply, real = case.split("\t")
    assert_restores(masker, reply.replace("WORD", word), real)
    assert masker.restore(masker.mask(real)) == real


def test_a_first_letter_in_brackets_restores_and_is_masked_again(masker):
    word = masker.mask("norvik.internal").partition(".")[0]
    real = "ps aux | grep '[n]orvik' | grep [Nn]orvik"
    assert_restores(
        masker, f"ps aux | grep '[{word[0]}]{word[1:]}' | grep [{word[0].upper()}{word[0]}]{word[1:]}", real
    )
    masked = masker.mask(real)
    assert "orvik" not in masked
    assert masker.restore(masked) == real


def test_a_domain_with_its_first_letter_in_brackets_gets_its_suffix(masker):
    word = masker.mask("norvik.fr").partition(".")[0]
    assert_restores(masker, f"grep '[{word[0]}]{word[1:]}.example' x", "grep '[n]orvik.fr' x")


def test_a_prefix_in_a_query_restores(masker):
    prefix = masker.mask("10.42.7.15").removesuffix("7.15")
    assert_restores(masker, f"WHERE ip LIKE '{prefix}%'", "WHERE ip LIKE '10.42.%'")


@pytest.fixture
def issued(masker, monkeypatch):
    """`norvik` has the surrogate `queststar`."""
    with monkeypatch.context() as patch:
        patch.setattr("doublure.surrogates.coinage.coined", lambda *_, **__: iter(["queststar"]))
        assert masker.mask("norvik.internal") == "queststar.internal"
    return masker


@pytest.mark.parametrize("own", ["t.requestStart", "docs/queststart.md", "REQUESTSTART", "onQuestStarted()"])
def test_ordinary_words_that_spell_a_surrogate_stay(issued, own):
    assert_restores(issued, own, own)


@pytest.mark.parametrize("derived", ["WORDs", "myWORD", "WORDdb", "WORDtest", "WORDTable", "a\\nWORD", "WORD"])
def test_a_surrogate_that_is_run_into_other_words_restores(issued, derived):
    assert_restores(issued, derived.replace("WORD", "queststar"), derived.replace("WORD", "norvik"))


def test_no_surrogate_is_two_words_that_programs_use():
    made = {word for subject in range(3000) for word in islice(coined(SEED, str(subject)), 8)}
    assert not made & {"wallclock", "coursecard", "gameclock", "quickstar", "coldstar", "citybook", "flightplane"}


@pytest.mark.parametrize(
    ("real", "own"),
    [
        ("+44 7911 {:06}", ["900123", "900000", "900456"]),
        ("+1 646 28{:05}", ["415 555", "212 555", "5550100", "5550199"]),
    ],
)
def test_no_phone_number_is_one_that_a_model_makes_up(real, own):
    made = [codes.invent("phone", real.format(n), Draw(SEED, str(n))) for n in range(4000)]
    assert not [number for number in made if any(part in number for part in own)]


@pytest.mark.parametrize("own", ["172.20.0.0/16", "172.19.0.0/16"])
def test_no_network_is_first_moved_to_one_that_a_model_picks(own):
    real, root = Net.parse("172.31.0.0/16"), Net.parse("172.16.0.0/12")
    first = {next(placement.in_its_range(real, root, None, Draw(SEED, str(n)))).surrogate for n in range(100)}
    assert Net.parse(own) not in first


@pytest.mark.parametrize(
    ("known", "again", "private"),
    [
        ("52.47.110.9", 'resource "aws_security_group_rule" "allow_52_47_110_9"', "52_47_110"),
        ("52.47.110.9", "logs/52-47-110-9.txt", "52-47-110"),
        ("phone: +33 6 12 44 89 07", '{"country": 33, "rest": "612448907"}', "612448907"),
        ("hostname: zephyr", "for h in zephyr{01..04}; do", "zephyr"),
        ("hostname: zephyr", "pdsh -w zephyr0[1-3] uptime", "zephyr0"),
    ],
)
def test_what_restoring_gives_is_masked_when_a_tool_prints_it(masker, known, again, private):
    masker.mask(known)
    masked = masker.mask(again)
    assert not left_in(masked, private)
    assert masker.restore(masked) == again
