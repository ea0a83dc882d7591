import json
import ssl
import subprocess
from contextlib import contextmanager
from hashlib import sha256

import httpx
import pytest

from doublure.base.errors import DetectorError, InputError
from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_proxy.listening import in_background
from doublure_proxy.redaction.callers import Callers
from doublure_proxy.redaction.errors import TooManyError
from doublure_proxy.redaction.server import Settings, running
from tests.support.commands import doublure
from tests.support.proxy import DOUBLURE, detector_that_finds_nothing, running_app, wait_until
from tests.support.signins import ADDRESS, CITY, OKTA, leaks
from tests.support.sites import Pki

CALLERS = {"agent": {}, "analyst": {"restore": True}, "small": {"requestsPerMinute": 3, "openRuns": 1}}


def write_callers(folder, callers=CALLERS):
    """Each one's token is its name."""
    listed = [{"name": name, "tokenSha256": sha256(name.encode()).hexdigest()} | callers[name] for name in callers]
    (folder / "callers.yaml").write_text(json.dumps({"callers": listed}))
    return folder / "callers.yaml"


@contextmanager
def service(folder, detector=None):
    settings = Settings("127.0.0.1:0", folder / "state", write_callers(folder), folder / "policy.yaml", 3600, 10_000)
    settings.policy.write_text("fieldPresets: [okta]\nrules: [{zone: corp.example, action: open}]")
    with in_background(running(settings, None, detector)) as url, httpx.Client(base_url=url, trust_env=False) as client:
        client.timeout = 60
        yield client


@pytest.fixture
def client(tmp_path):
    with service(tmp_path) as client:
        yield client


def post(client, caller, path="", **body):
    headers = {"authorization": f"Bearer {caller}", "content-type": "application/json"}
    return client.post(f"/v1/runs{path}", content=json.dumps(body), headers=headers)


def opened(client, caller, **body):
    return "/" + post(client, caller, **body).raise_for_status().json()["id"]


def inventory(folder):
    with open_project(folder / "state", Policy()) as project:
        return list(project.engine.inventory())


def test_open_mask_check_restore_and_close(client, tmp_path):
    run = opened(client, "analyst")
    masked = post(client, "analyst", f"{run}/mask", json=OKTA).json()["json"]
    assert not leaks(str(masked))
    assert post(client, "analyst", f"{run}/mask", text=f"{ADDRESS} \ud83d").json() == {"text": "[ip-1] \ud83d"}
    assert post(client, "analyst", f"{run}/check", json=masked).json() == {"allowed": True, "classes": []}
    assert post(client, "analyst", f"{run}/check", text="at 8.8.8.8").json() == {"allowed": False, "classes": ["ip"]}
    assert post(client, "analyst", f"{run}/restore", text="[city-1]").json() == {"text": CITY}

    assert inventory(tmp_path)
    assert client.delete(f"/v1/runs{run}", headers={"authorization": "Bearer analyst"}).status_code == 204
    assert post(client, "analyst", f"{run}/restore", text="[city-1]").status_code == 404
    assert not inventory(tmp_path)


def test_callers_are_authenticated_and_kept_apart(client):
    run, other = opened(client, "agent"), opened(client, "analyst")
    post(client, "agent", f"{run}/mask", json=OKTA)
    assert client.post("/v1/runs").status_code == post(client, "stranger").status_code == 401
    for verb in ("mask", "check", "restore"):
        foreign, missing = (post(client, "analyst", f"{path}/{verb}", text="[ip-1]") for path in (run, "/none"))
        assert (foreign.status_code, foreign.text) == (404, missing.text)
    assert client.delete(f"/v1/runs{run}", headers={"authorization": "Bearer analyst"}).status_code == 404
    assert post(client, "analyst", f"{other}/restore", text="[ip-1]").json() == {"text": "[ip-1]"}
    assert post(client, "analyst", f"{other}/mask", text=CITY.lower()).json() == {"text": CITY.lower()}


def test_restoring_is_a_right_of_its_own_and_is_logged(client, tmp_path):
    for caller, status in (("agent", 403), ("analyst", 200)):
        run = opened(client, caller)
        post(client, caller, f"{run}/mask", text=ADDRESS)
        assert post(client, caller, f"{run}/restore", json=["[ip-1]", ADDRESS]).status_code == status
    with open_project(tmp_path / "state", Policy()) as project:
        entries = [entry for entry in project.log.entries() if entry.event.startswith("restore")]
    assert [(entry.event, entry.actor) for entry in entries] == [("restore-refused", "agent"), ("restore", "analyst")]
    assert entries[1].details["surrogates"] == "[ip-1]"
    assert ADDRESS not in str(entries)


def test_a_run_outlives_a_restart_and_is_erased_when_it_expires(tmp_path):
    with service(tmp_path) as client:
        run = opened(client, "analyst")
        post(client, "analyst", f"{run}/mask", text=ADDRESS)
    with service(tmp_path) as client:
        assert post(client, "analyst", f"{run}/restore", text="[ip-1]").json() == {"text": ADDRESS}
        brief = opened(client, "agent", ttlSeconds=2)
        post(client, "agent", f"{brief}/mask", text="10.9.9.9")
        wait_until(lambda: inventory(tmp_path) == [("ip", ADDRESS)])
        assert post(client, "agent", f"{brief}/mask", text="x").status_code == 404


def test_size_rate_and_the_number_of_runs_are_limited(client):
    run = opened(client, "small")
    assert "1 runs open" in post(client, "small").json()["error"]
    chunked = client.post(
        f"/v1/runs{run}/mask", content=iter([b" " * 6000] * 2), headers={"authorization": "Bearer small"}
    )
    assert chunked.status_code == 413
    hurried = wait_until(lambda: (answer := post(client, "small", f"{run}/mask", text="x")).is_error and answer)
    assert hurried.status_code == 429 and 0 < int(hurried.headers["retry-after"]) <= 20
    assert post(client, "agent").status_code == 201


def test_an_allowance_comes_back_with_time(tmp_path):
    now = [0]
    callers = Callers(write_callers(tmp_path), lambda: now[0])
    for _ in range(3):
        callers.admit("small")
    with pytest.raises(TooManyError):
        callers.admit("small")
    now[0] = 20
    assert callers.admit("small").name == "small"


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"[]", b"\xff", b'{"text": 1}', b'{"json": ' + b"[" * 4000 + b"]" * 4000 + b"}"),
        *(b'{"json": ' + b"[" * 300 + b"]" * 300 + b"}", f'{{"{ADDRESS}": 1}}'.encode()),
        *(f'{{"text": "{ADDRESS}"'.encode(), f'{{"text": "{ADDRESS}", "json": 1}}'.encode()),
    ],
    ids=lambda body: str(body[:24]),
)
def test_a_bad_body_is_a_400_that_quotes_nothing(client, body):
    headers = {"authorization": "Bearer agent", "content-type": "application/json"}
    answer = client.post(f"/v1/runs{opened(client, 'agent')}/mask", content=body, headers=headers)
    assert answer.status_code == 400
    assert not leaks(answer.json()["error"])


def test_a_detector_that_is_down_is_a_503(tmp_path):
    class Down:
        def detect(self, texts):
            raise DetectorError("the detector is down")

    with service(tmp_path, Down()) as client:
        run = opened(client, "agent")
        for verb in ("mask", "check"):
            assert post(client, "agent", f"{run}/{verb}", text="by Ilse Brandvold").status_code == 503


def test_callers_and_policy_follow_their_files(client, tmp_path):
    run = opened(client, "agent")
    write_callers(tmp_path, {"agent": {}})
    (tmp_path / "policy.yaml").write_text("rules: [{value: Kingfisher, class: project}]")
    wait_until(lambda: post(client, "analyst", "/none/mask", text="x").status_code == 401)
    wait_until(lambda: post(client, "agent", f"{run}/mask", text="kingfisher").json() == {"text": "[project-1]"})


def test_a_bad_list_of_callers_names_its_line_and_changes_nothing(tmp_path):
    callers = Callers(file := write_callers(tmp_path))
    file.write_text("callers:\n  - name: agent\n    tokenSha256: short\n")
    callers.reload()
    assert callers.admit("analyst").restore
    with pytest.raises(InputError, match=r"callers\.yaml:3"):
        Callers(file)


def test_openapi_describes_every_route(client):
    described = client.get("/openapi.json").json()
    operations = [operation for path in described["paths"].values() for operation in path.values()]
    assert {operation["operationId"] for operation in operations} == {
        "open_run",
        "mask",
        "check",
        "restore",
        "close_run",
    }
    assert all(operation["security"] and "422" not in operation["responses"] for operation in operations)
    assert set(described["components"]["schemas"]["Content"]["properties"]) == {"text", "json"}


def test_the_command_serves_over_tls_with_a_remote_detector(tmp_path):
    pki = Pki(tmp_path / "pki")
    certificate, key = pki.issue("localhost")
    flags = ["--state-dir", tmp_path / "state", "--callers-file", write_callers(tmp_path)]
    assert "beyond loopback" in doublure(tmp_path, "serve", *flags, "--listen=192.0.2.1:1", exit_code=2).stderr
    with running_app(detector_that_finds_nothing) as detector:
        flags += ["--listen=127.0.0.1:0", "--tls-cert", certificate, "--tls-key", key, "--detector-url", detector]
        with subprocess.Popen([DOUBLURE, "serve", *flags], stderr=subprocess.PIPE) as process:
            try:
                url = json.loads(process.stderr.readline())["url"].replace("127.0.0.1", "localhost")
                trusted = ssl.create_default_context(cafile=pki.ca_file)
                with httpx.Client(base_url=url, verify=trusted, trust_env=False, timeout=60) as client:
                    assert client.get("/readyz").status_code == 200
                    masked = post(client, "agent", f"{opened(client, 'agent')}/mask", text="admin@corp.example in Lyon")
                    assert masked.json() == {"text": "[admin] in [city-1]"}
            finally:
                process.terminate()
        assert process.returncode == 0


def test_a_number_that_is_not_masked_passes_exactly(client):
    body = '{"json":{"amount":0.1234567890123456789012}}'
    headers = {"authorization": "Bearer agent", "content-type": "application/json"}
    assert client.post(f"/v1/runs{opened(client, 'agent')}/mask", content=body, headers=headers).text == body
