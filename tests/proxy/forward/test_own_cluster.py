import pytest

from doublure_proxy.forward.own_cluster import check_own_cluster
from doublure_proxy.net.refusals import Refusal
from tests.support.forward import running_forward
from tests.support.gateway import running_gateway
from tests.support.sites import running_site

PROTECTED = {"doublure-system", "team-a"}
SECRETS = "/api/v1/namespaces/team-a/secrets"


@pytest.mark.parametrize(
    "request_line",
    [
        f"GET {SECRETS}",
        f"GET {SECRETS}/doublure-provider?watch=true",
        "GET /api/v1/watch/namespaces/team-a/secrets/",
        "GET /api/v1/secrets?fieldSelector=metadata.namespace%3Dteam-a",
        "GET /api/v1/watch/secrets",
        "GET /api/v1/namespaces/team%2Da/%73ecrets",
        "GET /api/v1/namespaces/apps/../team-a/secrets",
        "GET /api/v1/namespaces/apps%2F..%2Fteam-a/secrets",
        "GET /api/v1//namespaces/team-a/secrets",
        "GET //api/v1/namespaces/team-a/secrets",
        "GET /api/v1/namespaces/team-a/pods/doublure-one/exec?command=sh",
        "POST /api/v1/namespaces/doublure-system/pods/vault-0/portforward",
        "GET /api/v1/namespaces/team-a/pods/doublure-one/attach",
        "PATCH /api/v1/namespaces/team-a/pods/doublure-one/ephemeralcontainers",
        "POST /api/v1/namespaces/team-a/serviceaccounts/doublure-one/token",
        "DELETE /apis/networking.k8s.io/v1/namespaces/team-a/networkpolicies/doublure-one",
        "DELETE /api/v1/namespaces/team-a",
        "PUT /api/v1/namespaces/team-a/finalize",
        "POST /apis/rbac.authorization.k8s.io/v1/clusterrolebindings",
        "POST /apis/doublure.dev/v1alpha1/namespaces/apps/doubluresessions",
        "GET /api/v1/namespaces/vault/services/https:vault:8200/proxy/v1/sys/health",
        "GET /api/v1/proxy/namespaces/apps/pods/web",
        "GET /api/v1/nodes/one/proxy/exec/team-a/doublure-one/proxy",
        "GET /exec/team-a/doublure-one/proxy",
        "GET /logs/pods/",
    ],
)
def test_the_credential_cannot_reach_back(request_line):
    with pytest.raises(Refusal, match="may not"):
        check_own_cluster(*request_line.split(), PROTECTED)


@pytest.mark.parametrize(
    "request_line",
    [
        *("GET /version", "GET /api?timeout=32s", "GET /apis/apps/v1", "GET /openapi/v3/apis/apps/v1?hash=1"),
        "GET /api/v1/pods?watch=true",
        "GET /api/v1/namespaces",
        "GET /api/v1/namespaces/team-a",
        "GET /api/v1/nodes/one",
        "GET /api/v1/namespaces/team-a/pods/doublure-one/log?follow=true",
        "GET /api/v1/namespaces/team-a/configmaps/secrets",
        "GET /api/v1/namespaces/apps/secrets",
        "POST /api/v1/namespaces/apps/pods/web/exec?command=sh",
        "PATCH /apis/apps/v1/namespaces/apps/deployments/proxy",
        "POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
    ],
)
def test_ordinary_work_is_left_alone(request_line):
    assert check_own_cluster(*request_line.split(), PROTECTED) is None


def test_kubectl_gets_its_refusal_as_a_status(forward):
    with forward.site("internal", ownCluster=True) as api:
        status = forward.client.get(api.address + SECRETS, headers={"User-Agent": "kubectl/v1.34.3"}).json()
    assert (status["kind"], status["code"]) == ("Status", 403)
    assert "may not read Secrets" in status["message"]


@pytest.mark.parametrize(
    ("host", "signed_by_the_cluster", "more", "status"),
    [
        ("kubernetes.default.svc", True, {"ca": None}, 403),
        ("any-other-name.test", True, {}, 403),
        ("front.test", False, {"ownCluster": True}, 403),
        ("another-cluster.test", False, {}, 200),
    ],
)
def test_through_the_gateway_the_cluster_is_known_under_any_name(tmp_path, host, signed_by_the_cluster, more, status):
    with running_gateway(tmp_path) as gateway, running_forward(tmp_path, gateway.session()) as forward:
        pki = gateway.cluster_pki if signed_by_the_cluster else forward.pki
        with running_site(tls=pki.serving(host)) as api:
            forward.declare(
                host, api.port, "internal", credential=forward.secret("kube-token"), **{"ca": pki.ca} | more
            )
            gateway.session({"destinations": forward.destinations})
            assert forward.client.get(f"https://{host}:{api.port}/api/v1/namespaces/team-a/pods").status_code == 200
            assert forward.client.get(f"https://{host}:{api.port}{SECRETS}").status_code == status
        assert (SECRETS in api.received) == (status == 200)
        assert forward.network.lookups == []
