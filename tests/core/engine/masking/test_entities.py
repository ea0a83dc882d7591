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
