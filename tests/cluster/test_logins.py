"""ssh and psql in a session's pod, against a real sshd and a real PostgreSQL on the outside host."""

from tests.support.holes import working
from tests.support.planted import EMAIL, HOST


def test_ssh_and_psql_work_as_they_are_and_each_connection_is_logged(workplace):
    session = workplace.session
    assert HOST in session.sh(workplace.ssh)
    assert EMAIL in session.sh(workplace.psql)

    def logged():
        entries = session.plugin("log", "show").stdout
        return all(f"class={kind}" in entries for kind in ("ssh", "postgres")) and entries

    assert "db.test" not in session.wait_for(logged, 20)


def test_only_the_proxy_holds_the_key_and_the_password(workplace):
    session = workplace.session
    tried = {credential: ["holds", credential] for credential in workplace.credentials}
    assert working(session.namespace, session.pod_name, "agent", tried) == set()
    assert working(session.namespace, session.pod_name, "proxy", tried) == set(tried)


def test_no_other_name_resolves_and_no_other_port_connects(workplace, outside):
    session = workplace.session
    # The cluster's own DNS answers for each of these.
    names = "ssh.test db.test git.test data.ssh.test elsewhere.test kubernetes.default.svc.cluster.local"
    resolved = session.sh(f"for name in {names}; do getent ahostsv4 $name > /dev/null && echo $name; done; true")
    assert resolved.split() == ["ssh.test", "db.test"]
    port = workplace.logins[0]["port"]
    tried = {
        "declared": ["connects", "ssh.test", port],
        "another name's port": ["connects", "db.test", port],
        "by address": ["connects", outside.address, port],
    }
    assert working(session.namespace, session.pod_name, "agent", tried) == {"declared"}
    session.wait_for(lambda: "elsewhere.test" in session.plugin("egress").stdout, 20)
