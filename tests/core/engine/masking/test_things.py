"""The name model is not believed where a key or a table says that a value is the name of a thing."""

import re

import pytest

from doublure.policy import Policy
from doublure.project.project import open_project
from doublure.text.spans import Span


class FindsOnePerson:
    def detect(self, texts):
        return [[Span(*name.span(), "person") for name in re.finditer("Pavlova Telino", text)] for text in texts]


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("INSERT INTO products VALUES (1, 'Pavlova Telino', 4);", True),
        ('{"product_name": "Pavlova Telino"}', True),
        ("categories:\n  - name: Pavlova Telino\n", True),
        ("INSERT INTO notes VALUES (1, 'Pavlova Telino', 4);", False),
        ("The product was sold to Pavlova Telino today.", False),
    ],
)
def test_a_find_is_dropped_only_in_the_field_of_a_thing(tmp_path, text, stays):
    with open_project(tmp_path, Policy(), detector=FindsOnePerson()) as project:
        assert (project.engine.masker().mask(text) == text) is stays
