import pytest

from doublure.base.errors import PolicyError
from doublure.policy import Policy, load_policy, parse_policy
from doublure.policy.loading import SHIPPED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("scope: project\nstyl: labels", "p:2: unknown key styl; did you mean style?"),
        ("keep:\n  network: true\n  account_type: 3", "p:3: keep.account"),
        ("style: fancy", "p:1: style: Input should be 'plausible' or 'labels'"),
        (
            "rules:\n- zone: a.fr\n- network: 10.1.2.3/8",
            "p:3: rules.1.network: must be a network with its host bits zero",
        ),
        ("rules:\n- {class: secret, action: open}", "p:2: rules.0: a secret can never be opened"),
        ("scope: project\nclasses:\n  hots: {action: open}", "p:3: unknown class 'hots'"),
        ("custom:\n- name: x\n  pattern: (?<=a)b", "p:3: custom.0.pattern: is not a valid RE2 expression"),
        ("style: labels\nstyle: plausible", "p:2: the key 'style' is given twice"),
        ("rules: [\n", "p:2: not valid YAML"),
        ("- a", "p:1: expected a mapping"),
        ("kind: DoublurePolicy\nspec:\n  scop: project", "p:3: unknown key scop"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(PolicyError) as raised:
        parse_policy(text, "p")
    assert str(raised.value).startswith(message)


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (file := tmp_path / "policy.yaml").write_text("style: labels\r\n", encoding="utf-16")
    assert load_policy(file) == Policy(style="labels")


def test_the_shipped_default_is_the_default():
    assert load_policy("default") == load_policy(SHIPPED / "default.yaml")
    assert load_policy("default").model_dump() == Policy().model_dump()


def test_the_default_that_is_not_validated_is_what_validation_would_give():
    sections = {name: {} for name in ("keep", "thresholds", "retention", "modelApi", "egress")}
    validated = Policy.model_validate(sections | {"hook": {"broker": {}}})
    assert load_policy(None) == validated
    assert load_policy(None).model_dump_json() == validated.model_dump_json()


def test_aliases_that_repeat_a_billion_times_are_read_once():
    lines = ["a0: &a0 [x]", *(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(10))]
    with pytest.raises(PolicyError, match="unknown key a0"):
        parse_policy("\n".join(lines))


@pytest.mark.parametrize("text", ["- mask", "name,host", "keep: yes"])
def test_what_is_not_a_mapping_is_called_that(text):
    with pytest.raises(PolicyError, match="expected a mapping"):
        parse_policy(text)
