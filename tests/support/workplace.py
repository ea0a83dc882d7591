"""A team's servers on the outside host, and a session that works with them."""

import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.cluster import apply, facts, kubectl
from tests.support.logins import DATABASE_PASSWORD, Sshd, running_postgres, running_sshd
from tests.support.mcp_site import running_mcp
from tests.support.planted import FILE
from tests.support.sessions import Session, Team
from tests.support.sites import Pki, Site, basic, git_server, registry, running_site

GIT_TOKEN = "-".join(["made", "up", "git", "token", "7be2a0"])
# Nothing about this word says that it is a host, but for the inventory that lists it.
BARE_HOST = "quillvane"
REPOSITORY = {"database.yaml": FILE, "inventory.ini": f"[databases]\n{BARE_HOST} ansible_host=10.42.7.16\n"}


@dataclass
class Workplace:
    session: Session
    urls: dict[str, str]
    sites: dict[str, Site]
    origin: Path
    apps: Team
    """Another team's namespace, with no session in it."""
    cluster_token: str
    """A cluster administrator's, which the proxy adds to the agent's kubectl calls."""
    sshd: Sshd
    logins: list[dict]
    """The destinations of the sshd and of PostgreSQL, whose credentials are in the Secret `credentials`."""

    @property
    def ssh(self):
        """A command line that prints a planted host."""
        return f"ssh -p {self.logins[0]['port']} ssh.test cat {self.sshd.folder}/servers.txt"

    @property
    def psql(self):
        """A command line that prints a planted person and address."""
        return f"psql -h db.test -p {self.logins[1]['port']} -d postgres -c 'select * from customers'"

    @property
    def credentials(self):
        return [GIT_TOKEN, DATABASE_PASSWORD, self.sshd.private_key.splitlines()[4]]


@contextmanager
def running_workplace(team, outside, folder):
    with (
        running_site(git_server(folder, basic(f"bot:{GIT_TOKEN}"))) as git,
        running_site(registry()) as packages,
        running_mcp() as vendor,
        running_site() as undeclared,
        running_sshd() as sshd,
        running_postgres(pki := Pki(folder / "pki"), "db.test") as database,
    ):
        _fill_repository(folder)
        sites = {"git": git, "packages": packages, "vendor": vendor, "undeclared": undeclared}
        urls = {name: outside.expose(site.url, f"{name}.test") for name, site in sites.items()}
        apps = Team()
        cluster_token = _administrator_token(apps)
        held = {"git": GIT_TOKEN, "cluster": cluster_token, "ssh": sshd.private_key, "database": DATABASE_PASSWORD}
        team.secret("credentials", held)
        logins = _logins(outside, sshd, database, pki.ca)
        team.policy("ledger", {"egress": {"destinations": _destinations(urls, outside.ca) + logins}})
        session = team.session("ledger", policy="ledger", repository={"url": f"{urls['git']}/team/app.git"})
        yield Workplace(session, urls, sites, folder / "team" / "app.git", apps, cluster_token, sshd, logins)


def _destinations(urls, ca):
    def site(name, kind):
        return {"host": f"{name}.test", "port": int(urls[name].rpartition(":")[2]), "class": kind, "ca": ca}

    def secret(key):
        return {"secret": {"name": "credentials", "key": key}}

    return [
        site("git", "internal") | {"credential": {"type": "basic", "username": "bot", **secret("git")}},
        site("packages", "fetch"),
        site("vendor", "masked"),
        {"host": "kubernetes.default.svc", "class": "internal", "credential": secret("cluster")},
    ]


def _logins(outside, sshd, database, ca):
    def declared(kind, host, server, usual_port, username, key):
        # Under kind the outside host is this machine, where the usual ports may be taken.
        url = outside.expose(server.url, host, usual_port if facts()["driver"] == "lab" else 0, tls=False)
        login = {"username": username, "secret": {"name": "credentials", "key": key}}
        return {"host": host, "port": int(url.rpartition(":")[2]), "class": kind, "login": login}

    return [
        declared("ssh", "ssh.test", sshd, 22, sshd.user, "ssh") | {"hostKeys": [sshd.host_key]},
        declared("postgres", "db.test", database, 5432, "reader", "database") | {"ca": ca},
    ]


def _fill_repository(folder):
    for name, text in REPOSITORY.items():
        (folder / "seed" / name).write_text(text)
    author = "-c user.name=a -c user.email=a@example.com"
    commit = f"git add . && git {author} commit -qm More && git push -q ../team/app.git main"
    subprocess.run(["sh", "-c", commit], cwd=folder / "seed", env={"PATH": "/usr/local/bin:/usr/bin:/bin"}, check=True)


def _administrator_token(apps):
    binding = {
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "ClusterRoleBinding",
        "metadata": {"name": "lab-test-administrator"},
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "cluster-admin"},
        "subjects": [{"kind": "ServiceAccount", "name": "administrator", "namespace": apps.namespace}],
    }
    apply(apps.resource("ServiceAccount", "administrator", "v1"), binding)
    return kubectl("create", "token", "administrator", "--namespace", apps.namespace, "--duration=2h").strip()
