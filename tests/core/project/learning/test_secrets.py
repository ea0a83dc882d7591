"""A workspace's secrets are known before a program prints one with no key beside it."""

import io
import subprocess
from pathlib import Path

import pytest

from doublure.project.learning.scan import Scan
from doublure.project.learning.secrets import in_environment
from tests.support.engines import scratch_project
from tests.support.proxy import DOUBLURE
from tests.support.workspaces import scan_workspace

SECRET = "maplesyrup88"


def secrets_of(root, name, text):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text)
    return [value for kind, value in scan_workspace(root).with_secrets if kind == "secret"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".env", f"DB_PASSWORD={SECRET}\nDB_PORT=5432\n"),
        ("api/.env.production", f"DATABASE_URL=postgres://app:{SECRET}@db/app\n"),
        ("compose.yaml", f"services:\n  db:\n    environment:\n      POSTGRES_PASSWORD: {SECRET}\n"),
        ("appsettings.json", f'{{"Smtp": {{"Password": "{SECRET}"}}}}'),
        ("config/database.php", f"<?php define('DB_PASSWORD', '{SECRET}');"),
        ("data/accounts.csv", f"login,password\nbrondal,{SECRET}\n"),
        (".env", f"DB_PASSWORD={SECRET}\nORACLE=app/{SECRET}@db:1521/x\n"),
        ("logins.csv", f"n,contraseña\n1,{SECRET}\n"),
        ("shop/local_settings.py", f"EMAIL_HOST_PASSWORD = '{SECRET}'\n"),
        (".netrc", f"machine git.test login brondal password {SECRET}\n"),
        ("config/master.key", SECRET),
        ("secrets/db", f"{SECRET}\n"),
        ("db_password.txt", f"{SECRET}\r\n"),
        (".vault_pass", f"{SECRET}\n"),
        ("secrets/smtp_password", f"# changed in March\r\n\r\n{SECRET}\r\n"),
    ],
)
def test_it_is_learnt_from_the_files_that_hold_such(tmp_path, name, text):
    assert secrets_of(tmp_path, name, text) == [SECRET]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".env.example", f"DB_PASSWORD={SECRET}\n"),
        ("tests/db_password.txt", SECRET),
        ("passengers.txt", SECRET),
        ("secrets/aws_region", "eu-west-1"),
        ("secrets/client_id", SECRET),
        ("secrets/machines", "[web]\nzorvikweb01\n"),
        ("secrets/machines", "zorvikweb01\nzorvikweb02\n"),
        ("tests/config.yaml", f"password: {SECRET}\n"),
        (".env", "DB_PASSWORD=postgres\nAPI_KEY=billing-api-key\nPIN_SECRET=a1b2\nTOKEN=${TOKEN_2}\n"),
        (".env", "DB_PASSWORD=12345678\nAPI_TOKEN=color-blue-500\n"),
        ("compose.yaml", "POSTGRES_DB: quenby2_dev\nPOSTGRES_PASSWORD: quenby2_dev\nsecrets:\n  - s3-backup\n"),
        ("config/routes.rb", "get 'reset_password' => 'users#reset'\n"),
        ("main.bicep", "resource secret 'Microsoft.KeyVault/vaults/secrets@2023-07-01' = {\n}\n"),
    ],
)
def test_what_may_be_none_is_left_to_its_place(tmp_path, name, text):
    assert secrets_of(tmp_path, name, text) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".env", f"DB_PASSWORD={SECRET}\n"),
        ("db_password.txt", SECRET),
        ("kubeconfig", f"apiVersion: v1\nclusters: []\nusers:\n- name: admin\n  user:\n    password: {SECRET}\n"),
    ],
)
def test_it_is_learnt_from_a_file_that_is_named(name, text):
    scan = Scan()
    scan.add_file(Path(name), io.BytesIO(text.encode()))
    assert (scan.candidates, scan.with_secrets) == ([], [("secret", SECRET)])


@pytest.mark.parametrize("secret", ["i0VpE_BOWfbZ", "Blue-Falcon-42", "Admin#2024", "correct-horse-battery-staple"])
def test_one_with_a_word_or_a_separator_in_it_is_learnt(tmp_path, secret):
    assert secrets_of(tmp_path, ".env", f"DB_PASSWORD={secret}\n") == [secret]


def test_each_version_is_learnt_from_a_file_of_its_own(tmp_path):
    versions = ["kq83Hd0aPz71LmX4vv29", "Zt5wB9mRc2Xe7nQa41Ls"]
    assert secrets_of(tmp_path, "secrets/api_token", "\n".join(versions)) == versions


def test_a_table_of_many_leaves_room_for_the_settings_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("doublure.project.learning.scan._MAX_CONFIGURATION_BYTES", 100)
    (tmp_path / "accounts.csv").write_text("n,password\n" + "1,otterlamp41\n" * 20)
    assert secrets_of(tmp_path, "api/.env", f"DB_PASSWORD={SECRET}\n") == ["otterlamp41", SECRET]
    assert "searched for secrets" in str(*scan_workspace(tmp_path).skipped)


def test_an_environment_gives_its_secrets_and_no_path():
    variables = {
        "PWD": "/Volumes/Data1/w0rk",
        "SSH_ASKPASS": "/Apps/Code1/ask",
        "OLDPWD": "D:/a/proj1",
        "DB_PASS": SECRET,
    }
    assert list(in_environment(variables)) == [SECRET]


@pytest.mark.parametrize("secret", [SECRET, "Tr0mbone!Valley", "half%2541price9"])
def test_it_is_withheld_however_it_is_printed_and_the_store_does_not_hold_it(tmp_path, secret):
    (tmp_path / ".env").write_text(f"DB_PASSWORD={secret}\n")
    printed = f"WEAK 7 {secret} 12"
    with scratch_project() as project:
        assert project.engine.masker().mask(printed) == printed
        project.engine.learn(scan_workspace(tmp_path).with_secrets)
        masked = project.engine.masker().mask(printed)
        assert masked.startswith("WEAK 7 withheld_secret_") and masked.endswith(" 12")
        assert project.engine.masker().restore(masked) == masked


@pytest.mark.parametrize("options", [["--dry-run"], ["--dry-run", "--json"], ["--state-dir", "state"]])
def test_the_command_prints_none(tmp_path, options):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / ".env").write_text(f"DB_PASSWORD={SECRET}\n")
    command = [DOUBLURE, "learn", "work", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert SECRET not in done.stdout + done.stderr
    assert ("1 secret: 1 new" in done.stdout) == ("--dry-run" not in options)
