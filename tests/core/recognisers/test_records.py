"""Names in records whose keys say nothing."""

import pytest

from doublure.text.spans import Span
from tests.support.engines import scratch_project
from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

KNOWN_ALONE = {
    **dict.fromkeys(("Kerbrat", "Okonkwo", "Lindqvist", "Tunde Okonkwo", "王建国"), "person"),
    **dict.fromkeys(("Zorblat", "Dravel", "Quennel"), "organisation"),
}
CASES = r"""
add("«Tunde» «Okonkwo»", 3);
add("«王建国»", 3);
add("Kerbrat", 3);
[{"by":"«Kerbrat»"},{"by":"«Okonkwo»"},{"by":"«Young»"},{"by":"«Lindqvist»"},{"by":"Unknown"},{"as":"Young"}]
VALUES (1,'«Kerbrat»','Paid'),(2,'«Young»','Owing'),(3,'«Okonkwo»','Late'),(4,'«Lindqvist»','Paid');
7,«Kerbrat»,Paid⏎8,«Young»,Owing⏎9,«Okonkwo»,Late⏎10,«Lindqvist»,Paid
who="«Kerbrat»" ok⏎who="«Young»" ok⏎who="«Okonkwo»" ok⏎who="«Lindqvist»" ok
ROTA = ["«Kerbrat»", "«Young»", "«Okonkwo»", "«Lindqvist»"]
["Kerbrat", "Kerbrat", "Kerbrat", "Kerbrat", "Young"]
["Ochre", "Kerbrat", "Beige", "Okonkwo", "Mauve", "Lindqvist", "Khaki"]
["«Zorblat»", "«Dravel»", "«Quennel»", "«Ozzekian»", "Annual Summary"]
~~~⏎code⏎~~~
"""


class KnowsNamesAlone:
    def detect(self, texts):
        return [[Span(0, len(text), KNOWN_ALONE[text])] if text in KNOWN_ALONE else [] for text in texts]


@pytest.mark.parametrize("case", cases(CASES))
def test_a_full_name_goes_alone_and_one_word_where_most_in_its_place_are_names(case):
    with scratch_project(detector=KnowsNamesAlone()) as project:
        assert_masks_just_the_marked(project.engine.masker(), case)
