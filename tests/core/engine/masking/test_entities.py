from doublure.text.spans import Span
from tests.support.engines import left_in, scratch_project


class Recording:
    def __init__(self):
        self.read = []

    def detect(self, texts):
        self.read += texts
        return [[Span(at, at + 9, "person")] if (at := text.find("Lindqvist")) >= 0 else [] for text in texts]


def test_the_model_reads_only_the_cells_that_no_column_has_classified():
    table = "first_name,last_name,city,note\nMaelle,Kerbrat,Quimper,paid\nTunde,Okonkwo,Ibadan,sent by Lindqvist\n"
    with scratch_project(detector=(detector := Recording())) as project:
        masked = project.engine.masker().mask(table)
    assert detector.read == [",sent by Lindqvist"]
    assert not left_in(masked, "maelle", "kerbrat", "quimper", "tunde", "okonkwo", "ibadan", "lindqvist")


class FindsOnce:
    def detect(self, texts):
        return [[Span(0, 3, "person")] if text.startswith("王建国") else [] for text in texts]


def test_a_chinese_name_that_the_model_saw_once_is_found_again_and_reads_as_a_name():
    with scratch_project(detector=FindsOnce()) as project:
        masker = project.engine.masker()
        surrogate = masker.mask("王建国签了合同").removesuffix("签了合同")
        masked = masker.mask("请把王建国的报告发来")
        assert surrogate.isascii() and surrogate.istitle()
        assert masked == f"请把{surrogate}的报告发来"
        assert masker.restore(masked) == "请把王建国的报告发来"
