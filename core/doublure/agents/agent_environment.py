"""The variables that send an agent's tools through the forward proxy, and make them trust its CA."""

from pathlib import PurePath

CA_FILE = "ca.pem"
# The CA and the public roots, which a tunnel needs: most tools take one file in place of their own roots.
BUNDLE_FILE = "bundle.pem"

_BUNDLE_VARIABLES = (
    "SSL_CERT_FILE",
    "CURL_CA_BUNDLE",
    "GIT_SSL_CAINFO",
    "REQUESTS_CA_BUNDLE",
    "PIP_CERT",
    "CARGO_HTTP_CAINFO",
    "AWS_CA_BUNDLE",
)


def agent_environment(proxy_url: str, trust_dir: PurePath | str) -> dict[str, str]:
    """`trust_dir` is where the agent sees the folder that the proxy writes its certificates to."""
    routes = {"HTTP_PROXY": proxy_url, "HTTPS_PROXY": proxy_url, "NO_PROXY": "localhost,127.0.0.1,::1"}
    return {
        **routes,
        **{name.lower(): value for name, value in routes.items()},
        **dict.fromkeys(_BUNDLE_VARIABLES, str(PurePath(trust_dir, BUNDLE_FILE))),
        "NODE_EXTRA_CA_CERTS": str(PurePath(trust_dir, CA_FILE)),
        "NODE_USE_ENV_PROXY": "1",
        # An audit posts the project's whole dependency tree, which `fetch` refuses.
        "NPM_CONFIG_AUDIT": "false",
    }
