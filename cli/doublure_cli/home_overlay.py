"""A second home for one run of an agent: links to the person's own files, and one settings file of ours."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from doublure.agents.profile import HomeOverlay


@contextmanager
def overlaid(overlay: HomeOverlay) -> Iterator[Path]:
    """Whatever else the agent saves beside the settings file is moved to the real home afterwards."""
    real = overlay.real_home / overlay.path.parent
    for name in overlay.shared:
        (real / name).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="doublure-") as home:
        file = Path(home, overlay.path)
        file.parent.mkdir()
        file.write_text(overlay.text, encoding="utf-8")
        for source, folder in ((overlay.real_home, Path(home)), (real, file.parent)):
            for entry in source.iterdir():
                if not (folder / entry.name).exists():
                    (folder / entry.name).symlink_to(entry.absolute())
        try:
            yield Path(home)
        finally:
            for entry in file.parent.iterdir():
                if entry.is_symlink() or entry.name.startswith(file.name):
                    continue
                if entry.is_dir():
                    shutil.copytree(entry, real / entry.name, symlinks=True, dirs_exist_ok=True)
                else:
                    shutil.copy2(entry, real)
