import re
from pathlib import Path

import pytest

from scripts.write_cli_reference import PAGE, render

ROOT = Path(__file__).parent.parent.parent


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == render(), "run `make reference`"


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    def anchors(target):
        titles = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}

    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
