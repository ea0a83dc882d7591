"""scripts/install.sh, with the images that the local cluster already has."""

import json
from base64 import b64decode

import pytest

from tests.support.cluster import ROOT, SYSTEM, VERSION, get, kubectl, run
from tests.support.planted import HOST, leaks
from tests.support.sessions import PROVIDER_KEY, TEST_LABEL, Session

NAMESPACE = "first-day"


def install(*arguments, key="", **env):
    script = ROOT / "scripts" / "install.sh"
    return run(script, *arguments, env={"ANTHROPIC_API_KEY": key, **env}, check=False)


def test_all_that_is_missing_is_listed_at_once(tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "dirname").symlink_to(run("sh", "-c", "command -v dirname").stdout.strip())

    done = install("registry.test/doublure", PATH=str(programs))

    assert done.returncode == 2
    for missing in ("kubectl is not", "Helm is not", "Nothing here builds", "ANTHROPIC_API_KEY is not"):
        assert f"\n  - {missing}" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["registry.test/doublure:1"], "with no tag"),
        (["registry.test/doublure", "--namespace", SYSTEM], "keep sessions out"),
        (["registry.test/doublure", "--pushed=1", "--", "--set", "egress.clusterNetworks={banana}"], "banana"),
    ],
)
def test_a_mistake_is_named_before_anything_is_changed(arguments, cause):
    done = install(*arguments, key=PROVIDER_KEY)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert get("namespace", "doublure") is None


def test_it_keeps_the_releases_values_and_starts_a_session_with_both_fences(release, provider):
    try:
        done = install("localhost/doublure", "--pushed", VERSION, "-n", NAMESPACE, key=f" {PROVIDER_KEY}\r\n")
    finally:
        kubectl("label", "namespace", NAMESPACE, f"{TEST_LABEL}=true", check=False)
    assert f"kubectl doublure attach example -n {NAMESPACE}" in done.stdout, done.stderr
    values = json.loads(run("helm", "get", "values", "doublure", "--namespace", SYSTEM, "--output=json").stdout)
    assert values["upstream"]["url"] == provider.values["upstream"]["url"]

    session = Session(NAMESPACE, "example")
    assert session.status["fences"] == ["NetworkPolicy", "Inner"]
    assert b64decode(get("secret", "doublure-provider", "-n", NAMESPACE)["data"]["api-key"]).decode() == PROVIDER_KEY
    assert HOST in session.plugin("run", f"Is {HOST} up?").stdout
    assert leaks(provider.sent) == []
    session.delete()
