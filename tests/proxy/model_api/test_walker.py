from hypothesis import given
from hypothesis import strategies as st

from doublure.policy.model_api import ModelApi
from doublure.project.sent import strings
from doublure_proxy.model_api.dialects.messages import table
from doublure_proxy.model_api.shapes import Embedded, Leaf
from doublure_proxy.model_api.walker import Walker, fill
from doublure_proxy.model_api.wire import MAX_VALUES

PRIVATE = "db.norvik.internal"
KEYS = ["type", "id", "name", "text", "input", "content", "source", "model", "properties", "input_schema", "thinking"]
WORDS = ["text", "tool_use", "tool_result", "thinking", "object", "claude-x", "toolu_1", "", PRIVATE]
SHAPES = st.sampled_from([table.REQUEST, table.BLOCK, table.TOOL, table.MESSAGE, table.HEADERS, table.CACHE_MARK])


def values(words):
    return st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.sampled_from(words),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*KEYS, PRIVATE]), inner),
        max_leaves=12,
    )


@given(values(WORDS), SHAPES)
def test_a_walk_changes_nothing_by_itself(value, shape):
    assert fill(Walker(ModelApi(), ().__contains__).walk(value, shape)) == value


@given(values([*WORDS, "image", "document", "base64", "url", "file"]), SHAPES)
def test_no_place_is_exempt_whatever_stands_around_it(value, shape):
    walker = Walker(ModelApi(pdfs="notice", url_sources=True), ().__contains__)
    template = walker.walk(value, shape)
    for slot in walker.slots:
        if not slot.exempt:
            slot.text = slot.text.replace(PRIVATE, "masked")
    assert PRIVATE not in strings(fill(template))


def test_a_value_has_the_keys_of_content_above_it_as_context():
    walker = Walker(ModelApi(), ().__contains__)
    walker.walk({"type": "tool_use", "input": {"db": [{"password": "x"}]}}, table.BLOCK)
    assert walker.slots[-1].path == ("db", "password")


def test_json_in_a_string_takes_no_more_slots_than_a_body_may():
    walker = Walker(ModelApi(), ().__contains__)
    walker.walk(f"[{'0,' * MAX_VALUES}0]", Embedded(Leaf.CONTENT))
    assert len(walker.slots) == 1
