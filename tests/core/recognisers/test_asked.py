"""A secret that is printed by itself is withheld, if the command above it asked for one."""

import pytest

from doublure.recognisers.secrets.asked import asks_for_one, in_an_answer
from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

TRANSCRIPTS = r"""
PS C:\> $env:DB_PASSWORD⏎«hunter22»
C:\> echo %DB_PASSWORD%⏎«hunter22»
$ echo $AWS_SECRET_ACCESS_KEY⏎«hunter22abc»
$ echo $MYSQL_PWD⏎«hunter22»
$ echo $PGPASSWORD⏎«hunter22»
$ terraform output -raw db_password⏎«hunter22»
$ terraform output db_password⏎"«hunter22»"
$ jq -r .db.password config.json⏎«hunter22»
$ yq .db.password values.yaml⏎«hunter22»
$ cat db_password.txt⏎«hunter22»
>>> print(settings.DB_PASSWORD)⏎«hunter22»
> process.env.DB_PASSWORD⏎'«hunter22»'
$ grep DB_PASSWORD .env | cut -d= -f2⏎«hunter22»
$ awk -F= '/SMTP_PASS/ {print $2}' .env⏎«hunter22»
$ ./scripts/get-db-password.sh prod⏎«hunter22»
$ aws ecr get-login-password --region eu-west-1⏎«hunter22»
$ gcloud auth print-access-token⏎«hunter22»
$ sops -d --extract '["db"]["password"]' secrets.yaml⏎«hunter22»
$ heroku config:get WEBHOOK_SECRET⏎«hunter22»
$ yq .datenbank.passwort werte.yaml⏎«hunter22»
$ cat config/master.key⏎«hunter22»
$ kubectl get secret tls -o jsonpath={.data.url} | base64 -d⏎«hunter22»
$ cat /run/secrets/db⏎«#Winter24»
$ terraform output -raw version⏎build4711
$ cat token.py⏎main2()
$ echo $DB_PASSWORD⏎undefined
"""


@pytest.mark.parametrize("case", cases(TRANSCRIPTS))
def test_the_line_under_a_command_that_asks_for_a_secret_is_withheld(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize(
    "command",
    [
        "grep -rl password .",
        'echo "=== token ===" && git rev-parse HEAD',
        "kubectl get pods -o name | grep token",
        "kubectl get secret -o name",
        "kubectl get externalsecret ledger -o name",
        "cat src/token.py",
        "cat docs/password-reset.md",
        "cd app && pwd",
        'curl -H "Authorization: Bearer $API_TOKEN" localhost/jobs | jq -r .id',
        'curl -H "PRIVATE-TOKEN: $1" localhost/jobs | jq -r .id',
        "PGPASSWORD=$1 psql -tAc 'select id from jobs' | head -1",
        "vault-cli --token $1 get job-id",
        "docker ps -q -f name=user-auth | head -1",
        "git log -S password --format=%h | head -1",
        "ls *token* | head -1",
    ],
)
def test_a_command_that_only_mentions_a_secret_asks_for_none(command):
    assert not asks_for_one(command)


@pytest.mark.parametrize(
    "printed",
    [
        "cat: db_password.txt: No such file or directory",
        "undefined",
        "/run/secrets/db2",
        "secret/ledger-tls-v2",
        "v1.22.3",
        "RETRIES=12",
        "<content>\n</content>",
        "ledger01\nledger02\nledger03\nledger04",
    ],
)
def test_an_answer_that_is_no_secret_stays(printed):
    assert in_an_answer(printed) == []


@pytest.mark.parametrize("value", ["(x7Kq$w2Lm9z", "/Qw3x+Lm9zK2", "aB:7x$Kq2Lm9", "swordfish"])
def test_a_password_may_open_like_something_else(value):
    assert in_an_answer(f"{value}\n") == [(0, len(value))]
