import io
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from doublure.store import Store
from doublure.store.backup import write_backup
from doublure.store.database import Database
from doublure.store.rekey import replace_data_key
from tests.support.full_volume import TRIALS, VOLUME_BYTES
from tests.support.stores import run_sql

each_trial = pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.__name__)


@each_trial
def test_on_a_real_small_volume(trial, tmp_path, pytestconfig):
    mount = f'mount -t tmpfs -o size={VOLUME_BYTES} volume "$0" && exec "$@"'
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, tmp_path]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], capture_output=True).returncode:
        pytest.skip("this user cannot have a private mount")
    command = [*mounted, sys.executable, "-m", "tests.support.full_volume", trial.__name__, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert result.returncode == 0, result.stderr


@each_trial
def test_on_a_volume_that_only_says_it_is_small(trial, tmp_path, monkeypatch):
    def usage(_):
        used = sum(file.stat().st_size for file in tmp_path.iterdir())
        assert used <= VOLUME_BYTES
        return SimpleNamespace(total=VOLUME_BYTES, free=VOLUME_BYTES - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    trial(tmp_path)


def test_an_expiry_that_is_cut_short_shows_no_part_of_a_scope_and_is_finished_later(tmp_path, monkeypatch):
    delete_row = Database.delete_row

    def die_half_way(database, sequence, **options):
        if sequence > 900:
            raise KeyboardInterrupt
        delete_row(database, sequence, **options)

    with Store.open(tmp_path) as store, monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        store.put_many("history", "old", ((str(number), b"block") for number in range(1500)))
        patch.setattr(Database, "delete_row", die_half_way)
        store.expire("history", time.time())
    assert 0 < run_sql(tmp_path, "SELECT count(*) FROM records")[0][0] < 1500
    with Store.open(tmp_path) as store:
        assert (store.scopes("history"), store.get("history", "old", "1499")) == ([], None)
        replace_data_key(store)
        write_backup(store, io.BytesIO())
        store.put("history", "old", "1499", b"taken up again")
        store.expire("history", 0)
        assert [value for _, value in store.scan("history", "old")] == [b"taken up again"]
    assert run_sql(tmp_path, "SELECT count(*) FROM records") == [(1,)]
