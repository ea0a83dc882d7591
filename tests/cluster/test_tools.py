"""The agent's tools, and a team's setup script."""

from tests.support.faults import wait_for_reason
from tests.support.planted import HOST
from tests.support.sessions import PROVIDER_PORT


def test_the_image_builds_c_and_has_the_usual_clients(session):
    built = session.sh("""
        cd "$(mktemp -d)" && echo 'int puts(const char *); int main() { puts("built"); }' > a.c && make -s a && ./a
        for tool in g++ gh uv uvx psql rsync; do $tool --version > /dev/null; done
        stat -c %a /tmp
    """)
    assert built.split()[0] == "built"
    assert int(built.split()[1], 8) & 0o1000


def test_a_clone_over_ssh_is_set_up_through_the_proxy_and_a_failure_shows(workplace, team, outside):
    ssh, index = workplace.logins[0], workplace.urls["packages"]
    packages = {"host": "packages.test", "port": int(index.rpartition(":")[2]), "class": "fetch", "ca": outside.ca}
    team.policy("tools", {"egress": {"destinations": [ssh, packages]}})
    url = f"ssh://ssh.test:{ssh['port']}{workplace.sshd.folder}/app.git"
    # With the fence open, it would exit with 0.
    leaving = f"echo {HOST}\ntimeout 2 bash -c ': > /dev/tcp/{outside.address}/{PROVIDER_PORT}' || exit 7"
    session = team.session("tools", policy="tools", repository={"url": url}, agent={"setup": leaving})
    failed = session.condition("SetUp")
    assert (failed["status"], "exited with 7" in failed["message"]) == ("False", True)
    assert HOST in session.read("/home/agent/.doublure/setup/output")

    install = f"uv venv -q && uv pip install -q --index-url {index}/simple tinypkg\necho $(cat file) >> ran"
    session.patch(agent={"setup": f"{install}\ngh api {index}/tinypkg"})
    wait_for_reason(session, "SetUp", "SetupSucceeded")
    session.wait_until_ready()
    assert session.sh("cat ran; .venv/bin/python -c 'import tinypkg; print(tinypkg.answer)'") == "one\n42\n"
    session.delete()
