import asyncio

import pytest

from doublure.base.errors import InputError, UnavailableError
from doublure.serving.tokenreview import Identity, TokenReviewer, bearer_token
from tests.support.tokenreviews import token_reviews


@pytest.fixture
def reviews(tmp_path):
    with token_reviews(tmp_path) as running:
        yield running


def test_names_the_account_and_pod_of_a_token(reviews):
    identity = asyncio.run(TokenReviewer("gate", reviews.server).review_async(reviews.issue("team", "ledger", "gate")))
    assert identity == Identity("system:serviceaccount:team:ledger", "team", "ledger", "ledger")


def test_refuses_another_audience_and_what_is_no_token(reviews):
    reviewer = TokenReviewer("gate", reviews.server)
    tokens = [reviews.issue("team", "ledger", "detector"), "unknown", "", "\ud83d", "x" * 100_000]
    assert [reviewer.review(token) for token in tokens] == [None] * len(tokens)
    assert reviews.calls == 2


def test_an_answer_is_cached_until_it_lapses(reviews):
    now = [0]
    reviewer = TokenReviewer("gate", reviews.server, clock=lambda: now[0])
    token = reviews.issue("team", "ledger", "gate")
    assert reviewer.review(token)
    del reviews.statuses[token]
    assert reviewer.review(token)
    now[0] = 31
    assert reviewer.review(token) is None


def test_an_outage_is_an_error_and_is_not_remembered(reviews):
    reviewer, token = TokenReviewer("gate", reviews.server), reviews.issue("team", "ledger", "gate")
    reviews.down = True
    with pytest.raises(UnavailableError, match="answered 500"):
        reviewer.review(token)
    reviews.down = False
    reviews.server.token_file.write_text("rotated")
    assert reviewer.review(token)


def test_outside_a_cluster_it_says_so(monkeypatch):
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
    with pytest.raises(InputError, match="only in a cluster"):
        TokenReviewer("gate")


@pytest.mark.parametrize(("header", "token"), [("Bearer a.b", "a.b"), ("bearer  a ", "a"), ("Basic a", ""), (None, "")])
def test_reads_a_bearer_header(header, token):
    assert bearer_token(header) == token
