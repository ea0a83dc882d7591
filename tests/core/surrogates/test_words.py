"""What a name's surrogate keeps, and how it reads."""

import re
from itertools import islice, product

import pytest

from doublure.policy import parse_policy
from doublure.surrogates.coinage import coined
from doublure.surrogates.journal import Journal
from doublure.surrogates.words import Words
from doublure.text.edits import leftmost_longest
from doublure.text.lexicon import is_common, words
from doublure.text.spans import Candidate
from tests.support.engines import HOST, left_in, scratch_project, streamed

SEED = bytes(32)


def form(tails):
    return f"(?:{'|'.join(words('coined-heads'))})(?:{'|'.join(words(tails))})"


THING, NAME = form("coined-tails"), form("coined-name-tails")


def test_a_host_reads_as_a_thing_and_a_person_as_a_name(masker):
    host, email = masker.mask("norvik-db-01.kvalsund.internal mara@tolvane.fr").split()
    assert re.fullmatch(rf"{THING}-db-01\.{THING}\.internal", host)
    assert re.fullmatch(rf"{NAME}@{THING}\.example", email)
    author = masker.mask('{"full_name": "Ilse Quarmby"}').split('"')[3]
    assert author.istitle()
    assert re.fullmatch(f"{NAME} {NAME}", author.lower())


def test_no_made_up_word_is_an_ordinary_one_and_there_is_room_for_a_million():
    heads, tails = words("coined-heads"), words("coined-tails") | words("coined-name-tails")
    assert {word for pair in product(heads, tails) if is_common(word := "".join(pair))} <= words("coined-taken")
    assert len(heads) ** 2 * len(words("coined-tails")) > 4_000_000
    made = {word for subject in range(100) for word in islice(coined(SEED, str(subject)), 30)}
    assert len(made) > 2900
    assert not [word for word in made if is_common(word) or any(rude in word for rude in words("coined-rude"))]


def test_a_surrogate_never_holds_its_own_word():
    assert not [
        word for seed in range(200) if "wood" in (word := next(coined(bytes([seed]) * 32, "wood", is_a_name=True)))
    ]


def test_words_stay_apart_when_the_short_forms_run_out():
    table = Words(Journal(SEED))
    reals = [f"w{number}" for number in range(9000)]
    text = "-".join(table.mask(real, is_a_name=True) for real in reals)
    assert [edit.new for edit in leftmost_longest(table.find(text, text.encode()))] == reals


def test_a_surrogate_restores_in_camel_case(masker):
    word = masker.mask("norvik.internal").partition(".")[0]
    head = next(head for head in words("coined-heads") if word.removeprefix(head) in words("coined-tails"))
    assert masker.restore(f"{head.title()}{word.removeprefix(head).title()}Client") == "NorvikClient"


@pytest.mark.parametrize(
    "kept", ["db-replica-02", "db-primary-a", "lb-0", "eu-west-edge-03", "us.worker", "redis-standby-1", "api"]
)
def test_words_for_roles_regions_and_numbers_stay(masker, kept):
    masked = masker.mask(f"{kept}.norvik.internal\nhostname: {kept}")
    assert re.fullmatch(rf"{re.escape(kept)}\.{THING}\.internal\nhostname: {re.escape(kept)}", masked)


def test_nobody_is_asked_about_a_name_that_passes_whole():
    with scratch_project() as project:
        project.engine.masker().mask("hostname: db-replica-02\nhostname: norvik-db-01")
        assert [question.value for question in project.review.pending(project.engine.policy)] == ["norvik-db-01"]


def test_a_pattern_still_matches_the_names_beside_it(masker):
    pattern, *names = masker.mask("lb* lb-0.norvik.internal lb-1.norvik.internal").split()
    assert pattern == "lb*"
    assert all(name.startswith("lb-") for name in names)


def test_a_person_or_an_owner_is_masked_whatever_the_word(masker):
    assert not left_in(masker.mask('{"full_name": "Mara West"} www.gateway.fr'), "west", "gateway")
    assert masker.mask("db-west-01.norvik.internal").startswith("db-west-01.")


@pytest.mark.parametrize("policy", ["keep: {role: false}", "keep: {environment: false}"])
def test_a_policy_can_give_up_roles(policy):
    with scratch_project(policy) as project:
        assert not left_in(project.engine.masker().mask("db-replica-02.norvik.internal"), "db", "replica")


@pytest.mark.parametrize("rule", ["{value: edge}", "{value: edge-01}", "{zone: edge.internal}", "{zone: edge.fr}"])
def test_a_word_that_a_rule_names_is_masked_in_every_name(rule):
    with scratch_project(f"rules: [{rule}]") as project:
        masker, text = project.engine.masker(), "edge-db-01.par.internal norvik-edge.par.internal"
        masked = masker.mask(text)
        assert left_in(masked, "edge", "db") == ["db"]
        assert masker.restore(masked) == text


@pytest.mark.parametrize(
    ("kind", "value", "left"),
    [
        ("organisation", "Primary", []),
        ("host", "api.primary.com", []),
        ("repository", "primary/infra", []),
        ("own", "primary.com", []),
        ("host", "primary-01.norvik.internal", ["primary"]),
    ],
)
def test_a_word_is_masked_if_the_workspace_shows_it_to_name_the_owner(kind, value, left):
    with scratch_project("scope: conversation") as project:
        project.engine.learn([Candidate(kind, value)])
        assert left_in(project.engine.masker("one").mask("primary-db-01.par.internal"), "primary") == left


@pytest.mark.parametrize(
    ("policy", "own", "left"),
    [
        ("", "mozilla", []),
        ("", "mozilla.org", []),
        ("rules: [{zone: mozilla.org, action: mask}]", "norvik", []),
        ("", "norvik", ["mozilla"]),
    ],
)
def test_a_products_name_stays_in_a_name_unless_the_team_is_its_maker(policy, own, left):
    with scratch_project(policy) as project:
        project.engine.learn([Candidate("own", own)])
        assert left_in(project.engine.masker().mask('bucket = "mozilla-quennel-state"'), "mozilla") == left


def test_a_name_keeps_the_surrogate_that_it_had_before_roles_were_kept():
    with scratch_project("keep: {role: false}") as project:
        text = "db-replica-02.norvik.internal norvik-db.par.internal eu-lb-1.norvik.internal"
        before = project.engine.masker().mask(text)
        project.engine.set_policy(parse_policy(""))
        assert project.engine.masker().mask(text) == before
        assert left_in(project.engine.masker().mask("db-standby-03.norvik.internal"), "db", "standby") == ["standby"]


@pytest.mark.parametrize("pattern", [r"{0}\.({1}|internal)$", "{0}.(?:internal|{1})", "{0}.{{{1},internal}}"])
def test_a_suffix_among_alternatives_is_treated_as_in_a_name(masker, pattern):
    word = masker.mask(f"norvik.fr {HOST}").partition(".")[0]
    real, masked = pattern.format("norvik", "fr"), pattern.format(word, "example")
    assert masker.restore(masked) == streamed(masker, masked) == real
    assert masker.mask(real) == masked
    literal = pattern.format("norvik", "example")
    assert masker.restore(masker.mask(literal)) == literal
