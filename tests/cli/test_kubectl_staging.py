import subprocess

import pytest

from doublure_cli.kubectl.staging import job_script


@pytest.mark.parametrize(
    "text", ["plain", 'it\'s "$HOME" `id` \\n %s\n\n', "é\x81\x88 " * 50_000], ids=["plain", "shell syntax", "long"]
)
def test_a_job_gets_its_input_and_arguments_as_they_are_and_gives_its_exit_code(tmp_path, text):
    script = tmp_path / "job"
    script.write_text(job_script(["sh", "-c", 'cat; printf %s "$0"; exit 7', text[:40]], text))
    with subprocess.Popen(["sh", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as job:
        assert (job.stdout.read().decode(), job.wait()) == (text + text[:40], 7)
