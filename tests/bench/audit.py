"""The audit's memory as rows grow, with --full and the model off."""

import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (100_000, 1_000_000)
MOST_GROWTH = 1.1
SPEC = """
version: bench
classification: pseudonymised
manifest: {source: generated}
columns: {id: passthrough, email: hash, city: passthrough, amount: passthrough, notes: redact}
"""
CITIES = ("Lyon", "Leeds", "Porto", "Zürich", "Austin")
NOTES = ("no issues", "[REDACTED] asked for a refund", "upgraded", "")


def write_table(path, rows):
    """Every id and hash is distinct, every row has a hit, and the last one hides an address."""
    draw = random.Random(1)
    with path.open("w", encoding="utf-8") as table:
        table.write("id,email,city,amount,notes\n")
        for row in range(1, rows + 1):
            email = hashlib.sha256(b"%d" % row).hexdigest() if row < rows else "mara@norvik.fr"
            note = f"ticket {row} closed" if row % 50 == 0 else draw.choice(NOTES)
            table.write(f"{row},{email},{draw.choice(CITIES)},{draw.randrange(10_000) / 100},{note}\n")


def measure(folder, rows):
    write_table(folder / "table.csv", rows)
    command = [Path(sys.executable).with_name("doublure"), "audit", "table.csv", "--spec", "spec.yaml"]
    options = ["--full", "--no-model", "--format", "json"]
    with subprocess.Popen([*command, *options], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        report = json.load(run.stdout)
        usage = os.wait4(run.pid, 0)[2]
    assert report["sample"]["size"] == rows
    assert report["findings"][0]["row"] == rows
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, megabytes


def run() -> None:
    peaks = []
    with tempfile.TemporaryDirectory() as name:
        Path(name, "spec.yaml").write_text(SPEC)
        for rows in SIZES:
            seconds, peak = measure(Path(name), rows)
            peaks.append(peak)
            print(f"audit --full --no-model, {rows:>9,} rows: {seconds:6.1f} s of CPU, peak {peak:.0f} MB")
    print(f"memory for ten times the rows: {peaks[1] / peaks[0]:.2f} times (target: at most {MOST_GROWTH})")


if __name__ == "__main__":
    run()
