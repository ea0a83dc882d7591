"""What a session's pod needs around it: an account, its files, its volumes, and its grant at the gateway."""

import json
from pathlib import PurePosixPath

from doublure.policy.destinations import GRANT_KEY, GRANT_LABEL, Grant, grant_name
from doublure_operator import names
from doublure_operator.manifests import agent, ssh
from doublure_operator.manifests.containers import CONFIG_DIR, flags
from doublure_operator.manifests.ports import PORTS, Ports
from doublure_operator.names import Manifest
from doublure_operator.policy.policies import CheckedPolicy
from doublure_operator.resources.session import Session
from doublure_operator.resources.site import Site
from doublure_operator.seats.files import seat_files

VOLUMES = ("workspace", "store")
POLICY_KEY = "policy.json"
SETTINGS_KEY = "settings-digest"
SESSION_UID = f"{names.GROUP}/session-uid"
DELETION_POLICY = f"{names.GROUP}/deletion-policy"


def service_account(session: Session) -> Manifest:
    metadata = session.metadata()
    return {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata, "automountServiceAccountToken": False}


def config_map(session: Session, site: Site, policy: CheckedPolicy, ports: Ports = PORTS) -> Manifest:
    setup = agent.setup(session.spec.agent.kind, site.values.upstream.provider, ports)
    data = {
        POLICY_KEY: policy.text,
        SETTINGS_KEY: settings_digest(site),
        "ca.crt": site.ca_cert,
        "upstream-ca.crt": site.values.upstream.ca_cert,
        "vault-ca.crt": site.vault_ca_cert,
        **{PurePosixPath(path).name: text for path, text in setup.managed_files.items()},
        **seat_files(setup),
        **ssh.files(policy.rules.egress),
        "kubeconfig": json.dumps(agent.kubeconfig(), indent=2),
    }
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": session.metadata(), "data": data}


def proxy_settings(site: Site) -> dict[str, str]:
    """What the installer can change under a running pod."""
    upstream, vault = site.values.upstream, site.values.vault
    return upstream.cloud_env | flags(
        upstream=upstream.url,
        upstream_ca_file=upstream.ca_cert and f"{CONFIG_DIR}/upstream-ca.crt",
        credential_header=upstream.credential_header,
        vault_addr=site.vault_address,
        vault_ca_file=site.vault_ca_cert and f"{CONFIG_DIR}/vault-ca.crt",
        vault_namespace=vault.namespace,
        vault_auth_mount=vault.auth_mount,
        vault_transit_mount=vault.transit_mount,
        vault_anchor_mount=vault.anchor_mount,
        stream_access_log=site.values.sessions.stream_access_log,
    )


def settings_digest(site: Site) -> str:
    return names.digest([proxy_settings(site), site.values.upstream.ca_cert, site.vault_ca_cert])


def settings_map(session: Session, site: Site) -> Manifest:
    """The kubelet reads it at each start of the proxy's container, so a change needs no new pod."""
    data = proxy_settings(site) | flags(settings_digest=settings_digest(site))
    metadata = session.metadata(names.settings_name(session.name))
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}


def claims(session: Session) -> list[Manifest]:
    """They have no owner, so they outlive the session."""
    storage = session.spec.storage
    return [
        {
            "apiVersion": "v1",
            "kind": "PersistentVolumeClaim",
            "metadata": session.metadata(names.claim_name(session.name, volume), owned=False),
            "spec": {
                "accessModes": ["ReadWriteOnce"],
                "resources": {"requests": {"storage": size}},
                **({"storageClassName": storage.class_name} if storage.class_name else {}),
            },
        }
        for volume, size in zip(VOLUMES, (storage.workspace_size, storage.store_size), strict=True)
    ]


def grant(session: Session, site: Site, policy: CheckedPolicy | None) -> Manifest:
    """The session's record in Doublure's namespace, where no team can edit it.

    The gateway reads its routes. The operator keeps the last good policy there, and finds in it what to clean up
    after a deletion, which is why a session needs no finalizer.
    """
    routes = Grant.of(policy.rules.egress) if policy else Grant()
    metadata = {
        "name": grant_name(session.namespace, session.object_name),
        "namespace": site.namespace,
        "labels": {**session.labels, GRANT_LABEL: session.namespace},
        "annotations": {SESSION_UID: session.uid, DELETION_POLICY: session.spec.deletion_policy},
    }
    data = {GRANT_KEY: routes.model_dump_json(), **({POLICY_KEY: policy.text} if policy else {})}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}
