"""How many tokens masking adds, under GPT-2's tokenizer.

The inventory is generated. If DOUBLURE_REAL_FILES is set, each checkout in it is learnt as `doublure run` does, and a
seeded sample of its text files is masked, without the name model.
"""

import os
import tempfile
from pathlib import Path
from random import Random

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from doublure.policy import parse_policy
from doublure.project.project import open_project
from doublure_cli.learning_apart import workspace_candidates

INVENTORY_TARGET, REPOSITORY_TARGET = 0.15, 0.03
SAMPLE_BYTES, LARGEST_FILE = 300_000, 30_000
SUBJECTS = "billing ledger checkout payments catalog shipping helios vitrine orders fraud identity reporting".split()
ROLES = "web api db-primary db-replica cache worker lb kafka pg solr bastion render".split()
SITES = "par fra lon ams nyc eu us".split()
LOGINS = "mlindqvist tokonkwo deploy jmoreau asmith pnakamura".split()


def inventory():
    """An Ansible inventory of 480 hosts."""
    random, lines = Random(1), []
    for subject in SUBJECTS:
        lines.append(f"[{subject}]")
        for _ in range(40):
            role, site = random.choice(ROLES), random.choice(SITES)
            name = random.choice([f"{subject}-{role}", f"{subject}-{role}-prod", role])
            address = f"10.{40 + SITES.index(site)}.{random.randrange(32)}.{random.randrange(2, 250)}"
            login = f" ansible_user={random.choice(LOGINS)}" * (random.random() < 0.5)
            lines.append(f"{name}-{random.randrange(1, 30):02}.{site}.norvik.internal ansible_host={address}{login}")
    return "\n".join(lines)


def sample_of(checkout):
    paths = sorted(path for path in checkout.rglob("*") if path.is_file() and ".git" not in path.parts)
    Random(1).shuffle(paths)
    texts = []
    for path in paths:
        with path.open("rb") as file:
            head = file.read(LARGEST_FILE)
        if b"\0" not in head and sum(map(len, texts)) < SAMPLE_BYTES:
            texts.append(head.decode(errors="ignore"))
    return texts


def tokens_before_and_after(tokenizer, texts, candidates=()):
    with tempfile.TemporaryDirectory() as folder, open_project(Path(folder), parse_policy("")) as project:
        project.engine.learn(candidates)
        masked = list(map(project.engine.masker().mask, texts))
    return [sum(len(tokenizer.encode(text, padding=None).ids) for text in form) for form in (texts, masked)]


def show(name, before, after, target=None):
    print(f"{name:<28}{before:>10,}{after / before - 1:>9.1%}" + (f"   target {target:.0%}" if target else ""))


def run() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download("openai-community/gpt2", "tokenizer.json")).compile()
    print(f"{'Tokens (GPT-2)':<28}{'real':>10}{'added':>9}")
    show("inventory", *tokens_before_and_after(tokenizer, [inventory()]), INVENTORY_TARGET)
    folder, counts = os.environ.get("DOUBLURE_REAL_FILES"), []
    for checkout in sorted(Path(folder).glob("*/checkout")) if folder else ():
        counts.append(tokens_before_and_after(tokenizer, sample_of(checkout), workspace_candidates(checkout)))
        show(checkout.parent.name, *counts[-1])
    if counts:
        show("all checkouts", *map(sum, zip(*counts, strict=True)), REPOSITORY_TARGET)


if __name__ == "__main__":
    run()
