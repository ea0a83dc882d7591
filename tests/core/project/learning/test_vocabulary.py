"""A word that a program's files are named with is no person's or place's, whatever a weak sign says."""

import pytest

from doublure.project.learning.scan import Scan
from tests.support.engines import scratch_project
from tests.support.expected import assert_masks_just_the_marked

FILES = ("Sacca.java", "SaccaRepository.java", "nuova_sacca.js")
WEAK_SIGN = "thanks @sacca for that"


def learnt_from(root, names):
    for name in names:
        (root / name).touch()
    scan = Scan()
    scan.add_folder(root)
    return scan.candidates


@pytest.mark.parametrize(
    ("names", "first", "later"),
    [
        (FILES, WEAK_SIGN, "new Sacca(saccaId)"),
        (FILES[:2], WEAK_SIGN, "new «Sacca»(«sacca»Id)"),
        (("sacca.md", "sacca-1.pdf", "sacca-2.png"), WEAK_SIGN, "new «Sacca»(«sacca»Id)"),
        (FILES, "surname: Sacca", "new «Sacca»(«sacca»Id)"),
        (FILES, "as SACCA\\mkerbrat", "new «Sacca»(«sacca»Id)"),
        (("Kowalski.py", "kowalski_a.py", "kowalski_b.py"), "thanks @kowalski for that", "«kowalski»_laptop"),
    ],
)
def test_only_a_weak_sign_of_a_person_stops_spreading(tmp_path, names, first, later):
    with scratch_project() as project:
        project.engine.learn(learnt_from(tmp_path, names))
        assert project.engine.masker().mask(first) != first
        assert_masks_just_the_marked(project.engine.masker(), later)


def test_files_that_are_named_after_a_known_person_open_nothing(tmp_path):
    with scratch_project() as project:
        project.engine.masker().mask(WEAK_SIGN)
        project.engine.learn(learnt_from(tmp_path, FILES))
        assert_masks_just_the_marked(project.engine.masker(), "new «Sacca»(«sacca»Id)")
