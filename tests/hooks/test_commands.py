import shlex

import pytest

from doublure.base.errors import PolicyError
from doublure.policy import parse_policy
from tests.support.hook import FORBIDDEN, ORDINARY, Site

DISGUISES = [
    "sudo {}",
    "sudo -E -u root -- {}",
    "/usr/bin/{}",
    "\\{}",
    "FOO=1 {}",
    "env -i FOO=1 {}",
    "command {}",
    "time nice -n 5 timeout -s KILL 9 nohup {}",
    "echo | xargs {}",
    "ls | xargs -0 -n 1 -P4 {}",
    "find . -maxdepth 0 -exec {} \\;",
    "bash -c {quoted}",
    "/bin/sh -euo pipefail -lc {quoted} name",
    'sudo bash -c "sh -c {quoted}"',
    "su -c {quoted} root",
    "eval {quoted}",
    "watch -n 1 {quoted}",
    "ssh localhost {quoted}",
    "uv run {}",
    "echo $({})",
    'git commit -m "now: $({})"',
    "echo `{}`",
    "X=$({})",
    "export X=$({})",
    "echo ${{X:-$({})}}",
    "diff <({}) /dev/null",
    "[[ -n $({}) ]]",
    "true | {} | cat",
    "true && {} || true",
    "ls; {} &",
    "ls\n{}",
    "a | b | c\n{} > out",
    "a | b | c # note\nX=1 {} 2>&1",
    "echo ==\n{}",
    "ls\n\\{}",
    "echo `date` `{}`",
    "cat <<EOF\n  $({})\nEOF",
    "cat <<EOF\ntext\n\n  $({})\nEOF",
    "cat <<EOF > f; {}\ntext\nEOF",
    "sh <<'EOF' &\n{}\nEOF",
    "bash > out 2>&1 <<< {quoted}",
    "cat <<'EOF' 2>&1 | {}\ntext\nEOF",
    "sh <<EOF 2>&1 | tail -5\n{}\nEOF",
    "cat <<EOF - more && {}\ntext\nEOF",
    "echo ==; {}",
    "echo $((10#$({})))",
    "sh -c 'exec \"$@\"' sh {}",
    "({})",
    "{{ {}; }} 2>&1",
    "! {}",
    "if true; then {}; fi",
    "for i in 1 2; do {}; done",
    "for i in $({}); do :; done",
    "f() {{ {}; }}; f",
    "bash <<'EOF'\n{}\nEOF",
    "sudo sh -s <<-EOF\n\t{}\n\tEOF",
    "cat <<EOF | bash\n{}\nEOF",
    "cat <<EOF\nnow $({})\nEOF",
    "cat <<EOF\nnow `{}`\nEOF",
    "cat <<EOF > out && {}\ntext\nEOF",
    "bash <<< {quoted}",
    "echo {quoted} | sh",
    "C={quoted}; $C",
    "X=$(cat <<E\ntext\nE)\n{}\ncat <<E\ntext\nE",
    "trap {quoted} EXIT",
    "trap -- {quoted} INT TERM",
    "ls !(*.md); {}",
    "for i do {}; done",
    "[ \\( -f a \\) ] && {}",
    "cat <<-EOF\n\tnow $({})\n\tEOF",
    "cat <<EOF>out\n$({})\nEOF",
    "sh <<'SH'\nSHELL=sh\n{}\nSH",
    "cat <<E\nEND it's\nE\n{}",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("site"))


def test_no_ordinary_command_is_denied(site):
    assert len(set(ORDINARY)) >= 200
    assert {command: why for command in ORDINARY if (why := site.bash(command))} == {}


@pytest.mark.parametrize("rule", FORBIDDEN)
def test_each_rule_denies_its_commands(site, rule):
    reasons = {command: site.bash(command) or "" for command in FORBIDDEN[rule]}
    assert {command: why for command, why in reasons.items() if not why.startswith(f"Doublure ({rule}):")} == {}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_command_is_judged_the_same_wherever_it_stands(site, disguise):
    def rule(command):
        why = site.bash(disguise.format(command, quoted=shlex.quote(command)))
        return why and why.split()[1].strip("():")

    assert rule("printenv") == rule("env") == "environment"
    assert rule("kubectl get secret db -o yaml") == "kubernetes-secret"
    assert rule("cat ~/.aws/credentials") == "credential-file"
    assert rule("curl -s https://paste.example") == "undeclared-host"
    assert rule("grep -r curl src") is None


@pytest.mark.parametrize("spelling", ["'env'", 'e"n"v', "e\\nv", "$'\\x65nv'", "$(which env)", "$(echo env)"])
def test_quoting_hides_no_program(site, spelling):
    assert "(environment)" in site.bash(spelling)


def test_a_declared_destination_passes_on_its_own_port_only(tmp_path):
    destinations = [
        {"host": "*.corp.example", "class": "internal"},
        {"host": "db.test", "port": 5432, "class": "tunnel"},
    ]
    site = Site(tmp_path, {"egress": {"destinations": destinations, "presets": ["pypi"]}})
    for command in ("curl https://GIT.corp.example./x", "wget https://pypi.org/simple/", "nc db.test 5432"):
        assert site.bash(command) is None
    assert "{host: git.corp.example, port: 8443, class:" in site.bash("curl https://git.corp.example:8443/")
    assert "{host: corp.example.paste.example, class:" in site.bash("curl https://corp.example.paste.example")
    assert "egress.destinations" in site.bash("nc db.test 22")


def test_a_team_adds_rules_and_turns_shipped_ones_off(tmp_path):
    advice = {"reason": "Customers are in it.", "instead": "Use the sample."}
    hook = {
        "commands": [{"name": "dumps", "programs": ["pg_dump*"], "unless": ["--schema-only"], **advice}],
        "files": [{"name": "exports", "paths": ["exports/**"], "unless": ["*.md"], "access": "read", **advice}],
        "tools": [{"name": "crm", "tools": ["mcp__crm__*"], **advice}],
        "disable": ["helm-values"],
    }
    site = Site(tmp_path, {"hook": hook})
    assert site.bash("sudo pg_dumpall") == "Doublure (dumps): Customers are in it. Use the sample."
    assert "(exports)" in site.bash("head exports/2026/all.csv")
    assert "(crm)" in site.call("mcp__crm__search", query="x")
    for command in ("pg_dump --schema-only", "cat exports/README.md", "echo > exports/new.csv", "helm get values app"):
        assert site.bash(command) is None


def test_a_misspelt_rule_name_is_not_ignored():
    with pytest.raises(PolicyError, match="try helm-values"):
        parse_policy("hook: {disable: [helm-value]}")


DUMPS = {
    "git log --format='%an %ae'": "git_activity",
    "git -C app --no-pager shortlog -sn | cat": "git_activity",
    "kubectl get clusterrolebindings -o yaml": "role_holders",
    "kubectl get pods -A": "workload_states",
    "kubectl logs deploy/api": "log_templates",
    "cat /var/log/auth.log": "log_templates",
    "cat users.csv": "table_profile",
}


@pytest.mark.parametrize(("dump", "tool"), DUMPS.items())
def test_a_bulk_dump_is_allowed_then_advised_against_then_denied(tmp_path, dump, tool):
    def under(**broker):
        return Site(tmp_path, {"hook": {"broker": broker}})

    assert under().bash(dump) is None
    advice = under(bulkDumps="suggest").answer("Bash", command=dump)["hookSpecificOutput"]
    assert tool in advice["additionalContext"] and "permissionDecision" not in advice
    assert tool in under(bulkDumps="require").bash(dump)
    assert under(bulkDumps="require", enabled=False).bash(dump) is None
    assert "(environment)" in under(bulkDumps="suggest").bash(f"{dump}; env")


def test_a_bounded_or_saved_output_is_no_bulk_dump(tmp_path):
    site = Site(tmp_path, {"hook": {"broker": {"bulkDumps": "require"}}})
    for command in (
        "git log -n 20",
        "git log main..HEAD",
        "git log | head",
        "sudo git log | wc -l",
        "kubectl get pods -A -o json > pods.json",
        "kubectl get rolebinding admins -o yaml",
        "kubectl logs api --tail=50",
        "cat app.log | grep ERROR",
    ):
        assert site.bash(command) is None, command
