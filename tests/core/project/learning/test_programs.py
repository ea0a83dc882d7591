"""A public program that the workspace runs lends its name to hosts and workloads, and that name is not private."""

import io
from pathlib import Path

import pytest

from doublure.project.learning.scan import Scan
from doublure.text.spans import Candidate
from tests.support.engines import scratch_project
from tests.support.expected import assert_masks_just_the_marked
from tests.support.repositories import git, make_repository

COMPOSE = "services:\n  cameras:\n    image: ghcr.io/{image}:stable\n    hostname: {name}.dravel.io\n"
FRIGATE = COMPOSE.format(image="blakeblackshear/frigate", name="frigate")


def scanned(root, compose):
    (root / "compose.yaml").write_text(compose)
    scan = Scan()
    scan.add_folder(root)
    return scan


def check(candidates, text, policy=""):
    with scratch_project(policy) as project:
        project.engine.learn(candidates)
        assert_masks_just_the_marked(project.engine.masker(), text)


def test_its_name_stays_except_in_a_private_host(tmp_path):
    text = "namespace: frigate\nRestart frigate, then open «frigate».«dravel.io»."
    check(scanned(tmp_path, FRIGATE).candidates, text)


@pytest.mark.parametrize("image", ["dravelops/frigate", "google/tarnholm"])
def test_an_image_that_no_catalogue_has_shows_nothing(tmp_path, image):
    name = image.partition("/")[2]
    check(scanned(tmp_path, COMPOSE.format(image=image, name=name)).candidates, f"Restart «{name}» now.")


def test_its_makers_keep_its_name_private(tmp_path):
    make_repository(tmp_path, 1)
    git(tmp_path, "remote", "add", "origin", "https://github.com/blakeblackshear/site")
    check(scanned(tmp_path, FRIGATE).candidates, "Restart «frigate» now.")


@pytest.mark.parametrize("kind", ["host", "resource", "organisation"])
@pytest.mark.parametrize("name", ["frigate", "Frigate"])
def test_a_person_who_has_listed_the_name_means_it(tmp_path, kind, name):
    scan = scanned(tmp_path, FRIGATE)
    check([Candidate(kind, name), *scan.candidates], f"namespace: «{name}»")
    scan.add_file(Path("names.txt"), io.BytesIO(name.encode()), kind)
    check(scan.candidates, f"namespace: «{name}»")


def test_a_rule_outranks_it(tmp_path):
    check(scanned(tmp_path, FRIGATE).candidates, "Restart «frigate» now.", "rules: [{value: frigate}]")
