"""`make bench` runs every benchmark; `make bench ONLY="proxy hook"` runs some. The cluster's is run only by name."""

import os
import pkgutil
import platform
import subprocess
import sys
from pathlib import Path

_NOT_BY_DEFAULT = {"__main__", "texts", "cluster"}

names = sys.argv[1:] or sorted({m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)])} - _NOT_BY_DEFAULT)
print(
    f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
)
failed = []
for name in names:
    print(flush=True)
    # A process each, so that no benchmark's memory counts in another's figures.
    if subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode:
        failed.append(name)
sys.exit(f"could not run: {', '.join(failed)}" if failed else 0)
