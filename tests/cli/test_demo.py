"""`doublure demo`."""

from typer.testing import CliRunner

from doublure_cli.main import build


def test_it_shows_what_was_read_what_was_sent_and_what_came_back():
    done = CliRunner().invoke(build(), ["demo"])
    assert done.exit_code == 0, done.exception
    real, seen = ("\n".join(line[side] for line in done.stdout.splitlines()) for side in (slice(80), slice(80, None)))
    for value in ("Mara Lindqvist", "ssh pg-main-prod-02.par.norvik.internal", "pg-main-prod-03.par", "at 10.42.7."):
        assert value in real and value not in seen
    assert "listen: 0.0.0.0:8443" in seen and "withheld_secret_" in seen


def test_its_project_is_kept_only_in_a_new_folder(tmp_path):
    keep = ["demo", "--keep", str(tmp_path / "practice")]
    assert CliRunner().invoke(build(), keep).exit_code == 0
    audit = CliRunner().invoke(build(), ["audit", "--sent", "--state-dir", keep[-1]])
    assert "Verdict: pass" in audit.stdout
    assert "exists already" in str(CliRunner().invoke(build(), keep).exception)
