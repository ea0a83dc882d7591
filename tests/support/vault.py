"""A real Vault on loopback, with TLS and a private CA, set up as a team's own would be."""

import json
import socket
import subprocess
from base64 import urlsafe_b64encode
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import hvac
import requests

from doublure.keys.vault import VaultSettings
from doublure_operator import names
from doublure_operator.keys.vault_setup import Login, set_up
from doublure_operator.resources.values import Vault
from tests.support.cluster import eventually
from tests.support.sites import Pki
from tests.support.tokenreviews import token_reviews

PROGRAM = Path(__file__).parents[2] / ".tools" / "bin" / "vault"
MOUNTS = Vault()


class RunningVault:
    def __init__(self, folder, reviews):
        self.folder, self.reviews, self.pki = folder, reviews, Pki(folder / "pki")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"https://localhost:{self.port}"
        session = requests.Session()
        session.trust_env, session.verify = False, str(self.pki.ca_file)
        self.root = hvac.Client(self.url, token="", session=session)
        self._unseal_key = None

    def start(self):
        certificate, key = map(str, self.pki.issue("localhost"))
        listener = {"address": f"127.0.0.1:{self.port}", "tls_cert_file": certificate, "tls_key_file": key}
        storage = {"file": {"path": str(self.folder / "data")}}
        config = self.folder / "config.json"
        config.write_text(json.dumps({"listener": {"tcp": listener}, "storage": storage, "disable_mlock": True}))
        with (self.folder / "vault.log").open("a") as log:
            command = [PROGRAM, "server", f"-config={config}"]
            self._process = subprocess.Popen(command, env={"HOME": str(self.folder)}, stdout=log, stderr=log)
        eventually(self._answers, explain=(self.folder / "vault.log").read_text)
        if not self._unseal_key:
            made = self.root.sys.initialize(secret_shares=1, secret_threshold=1)
            self.root.token, (self._unseal_key,) = made["root_token"], made["keys"]
        self.unseal()

    def stop(self):
        self._process.kill()
        self._process.wait()

    def unseal(self):
        self.root.sys.submit_unseal_key(self._unseal_key)

    def session(self, namespace="team-a", audience=names.VAULT):
        """Do what the operator does for a new session, and give its proxy's settings."""
        account = names.object_name(uuid4().hex[:8])
        key, token_file = f"{namespace}.{account}", self.folder / f"{account}.token"
        self.root.secrets.transit.create_key(key, mount_point=MOUNTS.transit_mount)
        token_file.write_text(self._account_token(namespace, account, audience))
        login = {"role": names.SESSION_ROLE, "token_file": token_file, "ca_file": self.pki.ca_file}
        return VaultSettings(self.url, key, transit_mount=MOUNTS.transit_mount, **login)

    def token(self, *policies, **options):
        return self.root.auth.token.create(policies=list(policies), **options)["auth"]["client_token"]

    def _account_token(self, namespace, account, audience):
        user = {"username": f"system:serviceaccount:{namespace}:{account}", "uid": str(uuid4())}
        identity = {"namespace": namespace, "serviceaccount": {"name": account, "uid": user["uid"]}}
        claims = {"aud": [audience], "sub": user["username"], "nbf": 1, "exp": 2**32, "kubernetes.io": identity}
        parts = (json.dumps(part).encode() for part in ({"alg": "RS256"}, claims, "checked by TokenReview"))
        token = b".".join(urlsafe_b64encode(part).rstrip(b"=") for part in parts).decode()
        self.reviews.statuses[token] = {"authenticated": True, "user": user, "audiences": [audience]}
        return token

    def _answers(self):
        with suppress(requests.ConnectionError):
            return self.root.sys.read_seal_status()
        return None


def environment(settings):
    given = {name: value for name, value in vars(settings).items() if value}
    return {f"DOUBLURE_VAULT_{name.upper()}": str(value) for name, value in given.items()}


@contextmanager
def running_vault(folder):
    with token_reviews(folder) as reviews:
        vault = RunningVault(folder, reviews)
        cluster = {
            "kubernetes_host": reviews.server.url,
            "kubernetes_ca_cert": vault.pki.ca,
            "token_reviewer_jwt": reviews.server.token_file.read_text(),
            "disable_local_ca_jwt": True,
        }
        try:
            vault.start()
            set_up(vault.root, MOUNTS, "doublure-system", Login("kubernetes", cluster))
            yield vault
        finally:
            vault.stop()
