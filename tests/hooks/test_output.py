"""A command that prints a secret is judged by what would be left to see, and a host by where the command runs."""

import subprocess

import pytest

from tests.support.hook import Site

SECRET = "kubectl get secret api -o json"
CERTIFICATE = r"kubectl get secret web -o jsonpath='{.data.tls\.crt}' | base64 -d"
# These run anywhere, so the test also sees what they really show.
FILTERS = [
    "cut -d= -f1",
    "cut -d '=' -f 1 | sort",
    "cut --delimiter== --fields=1",
    "sort | grep -v '^#' | cut -d= -f1",
    "grep -i token | cut -d= -f1",
    "awk -F= '{ print $1 }'",
    "awk -F'=' '/KEY/ {print $1}'",
    "sed 's/=.*//'",
    "sed -e 's/=.*$/=<hidden>/'",
    r"sed -E 's/^([^=]+)=.*/\1/'",
    "sed -E 's/=.+/=hidden/'",
    "sed -n 's/=.*//p'",
    "awk -F= 'NF && !/^#/ {print $1}'",
    "awk 'BEGIN { FS = \"=\" } { print $1 }'",
    "grep -o '^[^=]*'",
    "grep -oE '^[A-Z_][A-Z0-9_]*='",
    "grep ^AWS_REGION",
    "grep ^AWS_REGION= | cut -d= -f2",
    "grep -E '^AWS_(REGION|PROFILE)='",
    r"grep '^PORT=\|^CI='",
    "grep -e ^XDG_ -e ^LC_",
    "grep -i proxy | sort",
    "grep NODE_ENV 2>/dev/null | head -1",
    "grep -c TOKEN",
    "grep -q ^CI_JOB_TOKEN= && echo set",
    "wc -l",
    "sort | sha256sum",
]
HARMLESS = [
    "printenv AWS_PROFILE",
    "printenv KUBECONFIG SSH_AUTH_SOCK http_proxy",
    "printenv GITHUB_TOKEN > /dev/null && echo set",
    "printenv GITHUB_TOKEN | wc -c",
    "export -p | cut -d= -f1",
    "cd app && env 2>&1 | cut -d= -f1 > names",
    "kubectl exec api -- env | grep ^LOG_LEVEL",
    "docker exec web sh -c printenv | cut -d= -f1",
    "diff <(cut -d= -f1 .env) <(cut -d= -f1 < .env.local)",
    f"{SECRET} | jq '.data | keys'",
    f"{SECRET} | jq -r '.data // {{}} | keys[]' | sort",
    f"{SECRET} | jq '.data | map_values(length)'",
    f"{SECRET} | jq '.items[] | select(.type == \"Opaque\") | {{name: .metadata.name, keys: (.data | keys)}}'",
    f"{SECRET} | jq -r '.items[] | \"\\(.metadata.namespace)/\\(.metadata.name)\"'",
    f"{SECRET} | jq -r '.data[\"tls.crt\"]' | base64 --decode | openssl x509 -noout -text",
    "kubectl get secret api -o yaml | yq '.data | keys'",
    "kubectl get secret api -o jsonpath='{.data}' | jq keys",
    'kubectl get secrets -o jsonpath=\'{range .items[*]}{.metadata.name}{"\\t"}{.type}{"\\n"}{end}\'',
    "kubectl get secret api -o go-template='{{range $k, $v := .data}}{{$k}}{{\"\\n\"}}{{end}}'",
    f"{CERTIFICATE} | openssl x509 -noout -dates",
    "aws ecr get-login-password | docker login --username AWS --password-stdin $REGISTRY",
    "gcloud auth print-access-token | sudo podman login -u oauth2accesstoken --password-stdin registry.example",
    'docker login -u AWS -p "$(aws ecr get-login-password --region eu-west-1)" registry.example',
    "aws secretsmanager get-secret-value --secret-id db --query VersionId",
    "vault kv get -format=json secret/db | jq '.data.data | keys'",
    "vault read sys/mounts",
    "op read op://dev/npm/token | gh secret set NPM_TOKEN",
    f"{SECRET} | jq '.data | to_entries | map(.key)'",
    "terraform output -json | jq keys",
    "sops -d secret.yaml | kubectl apply -n web -f -",
    "kubectl exec deploy/api -- curl http://redis-exporter:9121",
    "kubectl -n web exec api -- sh -c 'nc -z postgres.databases 5432 && wget -qO- search.web.svc.cluster.local'",
    "docker compose exec api curl http://redis-exporter:9121",
    "docker run --network backend busybox wget -qO- http://api:8080",
]
SHOWING_FILTERS = [
    "cut -d= -f2",
    "cut -d= -f1-",
    "cut -d= -f1 --complement",
    "cut -d: -f1",
    "cut -d= -f1 $MORE",
    "./cut -d= -f1",
    "tr = : | cut -d= -f1",
    "cut -d= -f2 | cut -d= -f1",
    "tee /dev/stderr | cut -d= -f1",
    "sort -o saved | wc -l",
    "sort > saved | wc -l",
    "sort >&2 | wc -l",
    "uniq - saved | wc -l",
    "(cat; cut -d= -f1)",
    "awk -F= '{print $1, $2}'",
    "awk -F= '{print $1}' FS=: -",
    "sed 's/=.*/&/'",
    "sed 's/=.+/=hidden/'",
    r"sed -E 's/^([^=]\+)=.*/\1/'",
    "sed -e p -e 's/=.*//'",
    "grep -o '^.*'",
    "grep -o '[^=]*$'",
    "grep '^[^=]*'",
    "grep ^AWS_",
    "grep ^CI",
    "grep -i aws",
    "grep -i host",
    "grep -v ^AWS_REGION",
    "grep -A9 ^AWS_REGION",
    "grep -z ^AWS_REGION",
    "grep -E '^AWS_REGION|'",
    "grep -E '^AWS_(REGION|SECRET)'",
    "grep -e ^AWS_REGION -e TOKEN",
    "grep -i proxy | cut -d= -f2",
    "wc --files0-from=-",
]
SHOWING = [
    "printenv STRIPE_SK",
    "printenv AWS_PROFILE AWS_SECRET_ACCESS_KEY",
    "printenv FEATURE_API_KEY",
    "printenv GITHUB_TOKEN | cut -d= -f1",
    "env -0 | grep ^AWS_REGION",
    "env >&2 | wc -l",
    "env > /dev/null >&2",
    "env 2> /dev/null",
    "env 3> /dev/null",
    "env; ls | wc -l",
    "a | b | env\nls | wc -l",
    "a | b | env\nls > /dev/null",
    "echo $(env) >&2 | wc -l",
    "x=$(env) > /dev/null; echo $x",
    "sh -c 'env >&2' | wc -l",
    "strace -s 9999 env | wc -l",
    "cut() { cat; }; env | cut -d= -f1",
    "PATH=. ; env | cut -d= -f1",
    "curl -T .env localhost | wc -l",
    f"{SECRET} | jq .data",
    f"{SECRET} | jq '.data | keys, .'",
    f"{SECRET} | jq '.data | debug | keys'",
    f"{SECRET} | jq '.metadata'",
    f"{SECRET} | jq '.metadata.annotations'",
    f"{SECRET} | jq '{{type: .type, data}}'",
    f"{SECRET} | jq '.data.password | keys'",
    f"{SECRET} | jq '\"\\(.data)\"'",
    f"{SECRET} | cut -d= -f1",
    f"{SECRET} -v=9 | jq '.data | keys'",
    f"{SECRET} | kubectl apply -f - -o yaml",
    "kubectl get secret api -o jsonpath='{.type}{.data}'",
    "kubectl get secret api -o jsonpath='{.data}'",
    "kubectl get secret api -o jsonpath-as-json='{.data.password}'",
    "kubectl get secret api -o go-template='{{range $k, $v := .data}}{{$k}}{{$v}}{{end}}'",
    "kubectl edit secret api | wc -l",
    f"{CERTIFICATE} | openssl pkey",
    "aws ecr get-login-password | tee token | docker login --password-stdin",
    "aws ecr get-login-password | docker run -i busybox cat login --password-stdin",
    'echo -p "$(gh auth token)"',
    "sops -d -i secret.yaml | wc -l",
    "sops -d --output plain.yaml secret.yaml | wc -l",
    "az keyvault secret download -n db -f plain | wc -l",
    "vault read auth/approle/role/app/role-id",
    "curl http://redis-exporter:9121",
    "kubectl exec api -- ls; curl http://redis-exporter:9121",
    "kubectl exec api -- echo $(curl http://redis-exporter:9121)",
    "kubectl exec api -- curl https://paste.example",
    "kubectl exec api -- curl redis-exporter https://example.com",
    "kubectl exec api -- curl http://3221225991/",
    "kubectl exec api -- curl http://metadata/",
    "docker compose exec api curl http://192.0.2.7/",
    "docker run --network host busybox wget http://wiki",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("site"))


def on_variables(filters):
    return [command for each in filters for command in (f"env | {each}", f"cat .env | {each}")]


def test_what_shows_nothing_secret_gets_no_opinion(site):
    commands = [*HARMLESS, *on_variables(FILTERS), "cut -d= -f1 .env", "grep ^PORT= .env"]
    assert {command: why for command in commands if (why := site.bash(command))} == {}


def test_what_only_looks_like_it_is_denied(site):
    reasons = {command: site.bash(command) for command in (*SHOWING, *on_variables(SHOWING_FILTERS))}
    assert [command for command, why in reasons.items() if not why or "hook-failure" in why] == []


def test_the_filters_that_pass_really_show_no_secret():
    secrets = dict.fromkeys(("CI_JOB_TOKEN", "AWS_SECRET_ACCESS_KEY", "DATABASE_URL"), "hunter2@localhost")
    env = {"PATH": "/usr/bin:/bin", "AWS_REGION": "eu-west-1", **secrets}
    script = "\n".join(f"env | {each}" for each in FILTERS)
    done = subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True)
    assert "eu-west-1" in done.stdout and "hunter2" not in done.stdout + done.stderr


def test_names_cannot_be_cut_from_a_value_of_several_lines(tmp_path):
    site = Site(tmp_path)
    (site.workspace / ".env").write_text("\ufeff# Local\r\nexport PORT=1\r\n\r\nTOKEN = abc\r\n")
    (site.workspace / ".env.local").write_text('KEY="first\nsecond line"\n')
    site.env["KEY"] = "first\nsecond line"
    assert site.bash("cut -d= -f1 .env") is None
    assert "(env-file)" in site.bash("cut -d= -f1 .env.local")
    assert "(environment)" in site.bash("env | cut -d= -f1")
    assert site.bash("printenv AWS_PROFILE") is None
