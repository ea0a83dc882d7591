import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.reading.outline import Node, Outline
from doublure.text.view import View


def path_at(text, key="here"):
    view = View(text)
    return ".".join(Outline(view, Node(None), 0, len(view.text)).node_at(view.text.index(key)).path)


@pytest.mark.parametrize(
    "text",
    [
        "a:\n  x: 1\n  b:\n    here: 1\n",
        "a:\n- b:\n    here: 1\n",
        "z: 1\n---\na:\n  b: {x: [1], here: 2}\n",
        '{"a": {"x": "}]", "b": [{"here": 1}]}}',
        '{\n  "a": {\n    "x": "1\\n2",\n    "b": {\n      "here": 1',
        '{"a": "{\\"b\\": {\\"here\\": 1}}"}',
        '{"a": "b:\\n  here: 1\\n"}',
        "{'a': {'b': {'here': 1}}}",
        'resource "a" "name" {\n  b {\n    here = 1\n',
        "<a><x>1</x><b><here>1</here></b></a>",
        "<a>\n  <b>\n    <here>1</here>\n",
        "[a]\nb = {here = 1}\n",
        "    41\ta:\n    42\t  b:\n    43\t    here: 1\n",
        "@@ -1,2 +1,3 @@\n a:\n   b:\n+    here: 1\n",
    ],
)
def test_a_key_has_its_path_in_any_syntax_and_in_a_fragment(text):
    assert path_at(text) == "a.b.here"


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from([*"{}[]<>\"':=- \n\\/", "a", "b: ", "\\n", '\\"', "</", "  "]), max_size=30))
def test_any_offset_of_any_text_can_be_asked_about(parts):
    view = View("".join(parts))
    outline = Outline(view, Node(None), 0, len(view.text))
    for at in range(len(view.text)):
        node = outline.node_at(at)
        assert node is None or all(key in view.text for key in node.path)
