import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from doublure.base.errors import DetectorError, StoreError
from doublure.engine.engine import Piece
from doublure.engine.masking import batch, targets
from doublure.policy import Policy
from doublure.policy.masking import Rule
from doublure.project.project import open_project
from doublure.text.spans import Candidate, Span
from tests.support.engines import ADDRESS, HOST, left_in, scratch_project

TEXT = f"{HOST} {ADDRESS} 52.47.110.9 mara.lindqvist@norvik.fr +33 6 44 71 20 93"


def test_surrogates_outlive_the_process_and_differ_between_projects(tmp_path, masker):
    with open_project(tmp_path, Policy()) as project:
        masked = project.engine.masker().mask(TEXT)
    with open_project(tmp_path, Policy()) as project:
        assert project.engine.masker().restore(masked) == TEXT
        assert project.engine.masker().mask(TEXT) == masked
    assert masker.mask(TEXT) != masked
    assert not [file for file in tmp_path.iterdir() if b"norvik" in file.read_bytes()]


def test_two_engines_on_one_store_agree(tmp_path):
    with open_project(tmp_path, Policy()) as one, open_project(tmp_path, Policy()) as other:
        french = one.engine.masker().mask("norvik.fr")
        american = other.engine.masker().mask("norvik.com")
        assert french != american
        assert one.engine.masker().mask("norvik.com norvik.fr") == f"{american} {french}"


def test_a_mapping_that_could_not_be_stored_is_forgotten(tmp_path, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with open_project(tmp_path, Policy()) as project:
        with monkeypatch.context() as patch, pytest.raises(StoreError):
            patch.setattr(project.store, "put_many", full)
            project.engine.masker().mask(TEXT)
        masked = project.engine.masker().mask(TEXT)
    with open_project(tmp_path, Policy()) as project:
        assert project.engine.masker().restore(masked) == TEXT


def test_conversations_have_surrogates_of_their_own_but_protect_each_other():
    with scratch_project("scope: conversation") as project:
        one, other = project.engine.masker("one"), project.engine.masker("other")
        masked = one.mask(TEXT)
        assert not set(masked.split()[:4]) & set(other.mask(TEXT).split())
        assert other.restore(masked.split()[0]) == masked.split()[0]
        assert not left_in(project.engine.masker("third").mask("the norvik ledger"), "norvik")


def test_an_isolated_conversation_leaves_nothing_once_forgotten():
    with scratch_project() as project:
        masked = project.engine.masker("run", isolated=True).mask(HOST)
        assert project.engine.masker().mask("norvik") == "norvik"
        project.engine.forget("run")
        assert project.engine.masker("run", isolated=True).restore(masked) == masked
        assert list(project.engine.inventory()) == []


def test_threads_never_get_each_others_values(masker):
    texts = [f"user{n}x@team{n}z.fr on 10.{n}.0.9" for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: masker.restore(masker.mask(text)), texts)) == texts


def test_what_is_learnt_is_masked_before_it_was_ever_seen():
    with scratch_project() as project:
        assert project.engine.learn([Candidate("organisation", "Norvik"), Candidate("organisation", "Norvik")]) == 1
        assert not left_in(project.engine.masker().mask("NORVIK_HOME is where norvik lives"), "norvik")


def test_text_that_fails_the_check_is_withheld(masker, monkeypatch):
    masker.mask(HOST)
    monkeypatch.setattr(targets.Chooser, "with_known_parts", lambda self, document, recognised: recognised)
    (masked,) = masker.mask_all([Piece(f"norvik is at {ADDRESS}")])
    assert masked.withheld
    assert masked.text == batch.NOTICE


@pytest.mark.parametrize(
    "text", ["smtp://ann@wexford.ie:Zorblax77x@mail.norvik.fr", "PASSWORD=Zorblax77x\nuser=Zorblax77x"]
)
def test_a_secret_is_not_kept_as_part_of_a_name(text):
    with scratch_project() as project:
        assert "Zorblax" not in project.engine.masker().mask(text)
        stored = [row for name in ("mappings", "questions") for _, row in project.store.scan(name, "")]
    assert stored
    assert not [row for row in stored if b"zorblax" in row.lower()]


def test_a_pseudonym_is_stable_and_keeps_its_form(masker):
    real = "072aca80-fbc3-4d19-aad2-221422ea7358"
    assert masker.pseudonym(real) == masker.pseudonym(real) != real
    assert [len(group) for group in masker.pseudonym(real).split("-")] == [8, 4, 4, 4, 12]


def test_an_answer_opens_a_value_for_one_conversation():
    with scratch_project() as project:
        project.engine.masker("one").mask("Author: Mara Lindqvist <m@example.com>")
        project.review.answer(Rule(action="open", value="mara lindqvist"), "tester", "one")
        assert project.engine.masker("one").mask("ask Mara Lindqvist") == "ask Mara Lindqvist"
        assert not left_in(project.engine.masker("other").mask("ask Mara Lindqvist"), "mara", "lindqvist")


class Scripted:
    """Finds one name, and records what it was given."""

    def __init__(self, fail_on_call=None):
        self.calls, self.fail_on_call = [], fail_on_call

    def detect(self, texts):
        self.calls.append(texts)
        if len(self.calls) == self.fail_on_call:
            raise TimeoutError
        return [[Span(at, at + 9, "person")] if (at := text.find("Lindqvist")) >= 0 else [] for text in texts]


def test_the_model_reads_each_line_that_could_hold_a_name_once_wherever_it_is():
    log = "".join(f"{n} GET /healthz 200\n" for n in range(10_000)) + "1 paged Lindqvist\n2 paged Lindqvist\n"
    with scratch_project(detector=(detector := Scripted())) as project:
        assert not left_in(project.engine.masker().mask(log), "lindqvist")
        project.engine.masker().mask(log)
    assert detector.calls == [["1 paged Lindqvist"]]


def test_what_a_person_wrote_is_read_whole_but_not_the_log_that_they_pasted():
    written = f"{HOST} is down so ask mara"
    with scratch_project(detector=(detector := Scripted())) as project:
        project.engine.masker().mask_all([Piece(f"{written}\n10:00:01 worker has now started", typed=True)])
    assert detector.calls == [[written.replace("0", "1")]]


def test_a_detector_that_fails_is_a_refusal_and_its_finished_work_is_kept():
    lines = [f"We met Qz{a}{b} {'at length ' * 12}" for a in "abcdefghij" for b in "abcdefghij"]
    with scratch_project(detector=(detector := Scripted(fail_on_call=2))) as project:
        with pytest.raises(DetectorError):
            project.engine.masker().mask("\n".join(lines))
        project.engine.masker().mask("\n".join(lines))
    assert detector.calls[2] == detector.calls[1] != detector.calls[0]


@pytest.mark.parametrize("answer", [[], [[Span(0, 999, "person")]], [[Span(0, 2, "nonsense")]], None])
def test_a_detector_that_answers_nonsense_is_a_refusal(answer):
    detector = Scripted()
    detector.detect = lambda texts: answer
    with scratch_project(detector=detector) as project, pytest.raises(DetectorError):
        project.engine.masker().mask("We met Lindqvist")


def test_a_value_that_the_rules_open_is_not_counted_as_unrestored():
    with scratch_project("rules: [{zone: norvik.fr, action: open}]") as project:
        assert project.engine.masker().unrestored("mara@norvik.fr, db.norvik.fr and db.wexlandy.fr") == 1


def test_what_is_open_as_one_class_is_explained_as_masked_for_its_words_of_another():
    with scratch_project("classes: {person: {action: open}}") as project:
        project.engine.masker().mask("ingrid.solvang@molvik.no")
        assert "Solvang" not in project.engine.masker().mask("Ingrid Solvang")
        assert "mask" in {one.action for one in project.engine.explain("Ingrid Solvang")}
