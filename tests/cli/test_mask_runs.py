from tests.support.commands import doublure


def masked(state_dir, text, *flags):
    return doublure(state_dir, "mask", "--policy", "triage", *flags, input=text).stdout


def test_each_mask_starts_afresh_and_restore_goes_with_the_latest(tmp_path):
    assert masked(tmp_path, "10.0.0.1 10.0.0.2") == "[ip-1] [ip-2]"
    assert masked(tmp_path, "10.0.0.2") == "[ip-1]"
    for flags in ((), ("--policy", "triage")):
        assert doublure(tmp_path, "restore", *flags, input="[ip-1] [ip-2]").stdout == "10.0.0.2 [ip-2]"


def test_a_named_run_goes_on(tmp_path):
    masked(tmp_path, "10.0.0.1", "--run", "night")
    masked(tmp_path, "10.0.0.9")
    assert masked(tmp_path, "10.0.0.2 10.0.0.1", "--run", "night") == "[ip-2] [ip-1]"
    assert doublure(tmp_path, "restore", "--run", "night", input="[ip-1]").stdout == "10.0.0.1"
    assert "scope: conversation" in doublure(tmp_path, "mask", "--run", "night", input="x", exit_code=2).stderr
    assert "nothing was masked" in doublure(tmp_path, "restore", "--run", "nihgt", input="[ip-1]", exit_code=2).stderr
