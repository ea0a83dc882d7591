import pytest

from doublure.policy import Policy
from doublure.policy.masking import Rule
from doublure.project.accesslog import AccessLog
from doublure.project.review import Review, questions
from doublure.project.review.grouping import grouped
from doublure.project.review.questions import Question
from doublure.store import Store


@pytest.fixture
def review(tmp_path):
    with Store.open(tmp_path) as store:
        yield Review(store, AccessLog(store))


def lines(kind, values):
    found = grouped(Question(kind, value, "", 1, 0, None) for value in values)
    return {(group.target, group.name): group.values for group in found}


def test_sightings_add_up_and_keep_where_they_were_first_seen(review, monkeypatch):
    monkeypatch.setattr(questions, "_MOST_ROWS", 4)
    for turn in range(10):
        review.ask([("host", "db.norvik.fr", f"turn {turn}", 2), ("user", f"cut{turn} \ud83d", "", 1)], f"talk {turn}")
        assert review.count_pending(Policy()) == turn + 2
    host, *users = review.pending(Policy())
    assert (host.where, host.times, host.conversation, len(users)) == ("turn 0", 20, "talk 9", 10)


def test_a_secret_is_never_queued(review):
    review.ask([("secret", "Tr0ub4dor-horse", "", 1)], None)
    assert review.queue.questions() == []


def test_a_rule_or_an_answer_settles_a_question_until_it_is_taken_back(review):
    review.ask([("host", "db.norvik.fr", "", 1), ("ip", "10.42.7.15", "", 1)], "talk")
    policy = Policy(classes={"ip": {}})
    assert (review.count_pending(Policy()), review.count_pending(policy)) == (2, 1)
    answer = review.answer(Rule(zone="norvik.fr"), "mara")
    assert (review.pending(policy), review.count_pending(policy)) == ([], 0)
    review.take_back(answer.id, "olaf")
    assert ([question.kind for question in review.pending(policy)], review.count_pending(policy)) == (["host"], 1)


def test_a_question_answered_for_one_conversation_comes_back_in_another(review):
    review.ask([("host", "db.norvik.fr", "", 1)], "first")
    review.answer(Rule(action="open", value="db.norvik.fr"), "mara", "first")
    assert review.count_pending(Policy()) == 0
    review.ask([("host", "db.norvik.fr", "", 1)], "second")
    assert review.count_pending(Policy()) == len(review.pending(Policy())) == 1


def test_answers_come_newest_first_and_the_conversations_before_the_projects(review, tmp_path):
    rules = [Rule(value=str(number)) for number in range(4)]
    assert review.answers("talk") == ()
    with Store.open(tmp_path) as other:
        for rule, conversation in zip(rules, ("talk", None, "talk", None), strict=True):
            Review(other, AccessLog(other)).answer(rule, "mara", conversation)
    assert review.answers("talk") == (rules[2], rules[0], rules[3], rules[1])
    assert review.answers("another") == review.answers(None) == (rules[3], rules[1])


@pytest.mark.parametrize(
    ("kind", "values", "expected"),
    [
        ("host", [f"db-{n}.par.norvik.internal" for n in range(500)], {("zone", "par.norvik.internal"): 500}),
        ("host", [f"db.site-{n}.norvik.co.uk" for n in range(500)], {("zone", "norvik.co.uk"): 500}),
        (
            "host",
            ["a.par.norvik.fr", "B.PAR.norvik.fr", "b.par.norvik.fr", "a.lon.norvik.fr", "bastion-01"],
            {("zone", "par.norvik.fr"): 2, ("value", "a.lon.norvik.fr"): 1, ("value", "bastion-01"): 1},
        ),
        ("email", ["mara@norvik.fr", "olaf@NORVIK.fr"], {("domain", "norvik.fr"): 2}),
        ("ip", [f"10.42.7.{n}" for n in range(1, 255)], {("network", "10.42.7.0/24"): 254}),
        ("ip", [f"10.42.{n}.1" for n in range(40)], {("network", "10.42.0.0/16"): 40}),
        ("ip", ["2a01:4f8:1:2::1", "2a01:4f8:1:2::2"], {("network", "2a01:4f8:1:2::/64"): 2}),
        ("ip", ["10.40.0.0/13", "10.40.0.9"], {("value", "10.40.0.0/13"): 1, ("value", "10.40.0.9"): 1}),
    ],
)
def test_values_are_grouped_by_the_narrowest_pattern_that_keeps_the_list_short(kind, values, expected):
    assert lines(kind, values) == expected


@pytest.mark.parametrize("suffix", ["fr", "co.uk", "internal", "eu-west-3.rds.amazonaws.com", "github.io"])
def test_a_suffix_that_others_share_is_never_offered_as_a_zone(suffix):
    assert {target for target, _ in lines("host", [f"norvik{n}.{suffix}" for n in range(20)])} == {"value"}
