"""A team's servers on the outside host, and a session that works with them."""

import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.cluster import apply, kubectl
from tests.support.mcp_site import running_mcp
from tests.support.planted import FILE
from tests.support.sessions import Session, Team
from tests.support.sites import Site, basic, git_server, registry, running_site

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


@contextmanager
def running_workplace(team, outside, folder):
    with (
        running_site(git_server(folder, basic(f"bot:{GIT_TOKEN}"))) as git,
        running_site(registry()) as packages,
        running_mcp() as vendor,
        running_site() as undeclared,
    ):
        _fill_repository(folder)
        sites = {"git": git, "packages": packages, "vendor": vendor, "undeclared": undeclared}
        urls = {name: outside.expose(site.url, f"{name}.test") for name, site in sites.items()}
        apps = Team()
        cluster_token = _administrator_token(apps)
        team.secret("credentials", {"git": GIT_TOKEN, "cluster": cluster_token})
        team.policy("ledger", {"egress": {"destinations": _destinations(urls, outside.ca)}})
        session = team.session("ledger", policy="ledger", repository={"url": f"{urls['git']}/team/app.git"})
        yield Workplace(session, urls, sites, folder / "team" / "app.git", apps, cluster_token)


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
