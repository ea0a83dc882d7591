"""A name that an application goes by is known before the agent reads a file in which nothing shows what it is."""

import pytest

from doublure.project.learning.scan import Scan
from tests.support.engines import scratch_project
from tests.support.expected import assert_masks_just_the_marked

LINK, MAIL = 'open("https://www.quenbrix.com.pe/help")', "to = 'billing@quenbrix.com.pe'"
ALONE = "class QuenbrixCache {}"


@pytest.mark.parametrize(
    ("folder", "texts", "later"),
    [
        ("src", [LINK, MAIL, *[ALONE] * 5], r"D:\«QUENBRIX»FILES"),
        ("src", [LINK, *[ALONE] * 6], r"D:\QUENBRIXFILES"),
        ("src", [LINK, MAIL, *[ALONE] * 4], r"D:\QUENBRIXFILES"),
        ("src", ["// see https://quenbrix.com.pe"] * 2 + [ALONE] * 5, r"D:\QUENBRIXFILES"),
        ("wwwroot", [LINK, MAIL, *[ALONE] * 5], r"D:\QUENBRIXFILES"),
        ("src", ['get("https://api.twilio.com")'] * 2 + ["new TwilioClient()"] * 5, "new TwilioClient()"),
    ],
)
def test_a_domain_is_learnt_if_strings_use_it_and_many_files_its_name(tmp_path, folder, texts, later):
    (tmp_path / folder).mkdir()
    for number, text in enumerate(texts):
        (tmp_path / folder / f"Part{number}.cs").write_text(text)
    scan = Scan()
    scan.add_folder(tmp_path)
    with scratch_project() as project:
        project.engine.learn(scan.candidates)
        assert_masks_just_the_marked(project.engine.masker(), later)
