import pytest

from doublure_proxy.model_api import javascript

VALUE = 'O\'Neil "C:\\x" `${y}`'
SINGLE, DOUBLE, TEMPLATE = (
    r"""O\'Neil "C:\\x" `${y}`""",
    r"""O'Neil \"C:\\x\" `${y}`""",
    r"""O'Neil "C:\\x" \`\${y}\`""",
)


@pytest.mark.parametrize(
    ("program", "escaped"),
    [
        ("f('a\\n@@')", SINGLE),
        ('f("a\\"@@")', DOUBLE),
        ("f(`a\n@@`)", TEMPLATE),
        ("f(`${g({a: '@@'})}`)", SINGLE),
        ("f(`${g({a: 1})} @@`)", TEMPLATE),
        ("f(String.raw`\\d ${1} @@`)", VALUE),
        ('// it\'s\n/* a " */ f("@@")', DOUBLE),
        ("s.split(/['\"]/); f('@@')", SINGLE),
        ("a = b / 2; f('@@'); c = d / 2", SINGLE),
        ("tools.@@()", VALUE),
        ("f('\\x41\\u{1F600}', \"@@\"); `unfinished", DOUBLE),
    ],
)
def test_a_value_is_escaped_for_where_it_stands_and_nothing_else_changes(program, escaped):
    assert javascript.restore(lambda text: text.replace("@@", VALUE), program) == program.replace("@@", escaped)


def test_a_string_is_read_through_its_escapes():
    restored = javascript.restore(lambda text: text.replace("a.b", "c"), r'"\x61\u002eb\t\ud83d\ude00\ud83d"')
    assert restored == '"c\\t\U0001f600\\ud83d"'
