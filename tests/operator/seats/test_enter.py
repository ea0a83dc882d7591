"""Where a person's commands run, with the real scripts and git."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from doublure.serving.seats import Seat
from tests.support.seats import INES, OLAF, Pod

WHERE = 'echo "$PWD" "$TMUX_TMPDIR" "${CLAUDE_CONFIG_DIR:-$HOME}"'


@pytest.fixture
def pod(tmp_path):
    return Pod(tmp_path)


def test_the_first_person_keeps_the_workspace_and_the_next_starts_from_the_clone(pod):
    pod.clone()
    hers = pod.sh(f"echo 6 > pool; git commit -qam Unfinished; {WHERE}", INES).split()
    his = pod.sh(WHERE, OLAF).split()

    assert (hers[0], hers[2]) == (str(pod.workspace), str(pod.home))
    assert not set(hers) & set(his)
    assert pod.sh("cat pool; git status -sb", OLAF) == "5\n## person-2\n"
    assert pod.sh(WHERE, Seat(OLAF.person, "Olaf Brekke")).split() == his


@pytest.mark.parametrize(
    ("seat", "author"),
    [
        (INES, "Ines Duarte <ines.duarte@tessary.fr>"),
        (OLAF, "olaf.brekke@tessary.fr <olaf.brekke@tessary.fr>"),
        (Seat("system:serviceaccount:pay:nightly"), "nightly <>"),
        (Seat("x", "Zoë O'Hara $(id) `id` z", "z@tessary.fr"), "Zoë O'Hara $(id) `id` z <z@tessary.fr>"),
    ],
)
def test_a_first_commit_works_and_carries_the_persons_name(pod, seat, author):
    pod.clone()
    assert pod.sh("git commit -q --allow-empty -m One; git log -1 --format='%an <%ae>%n%cn <%ce>'", seat) == (
        f"{author}\n" * 2
    )


def test_with_no_repository_people_share_the_files_and_nothing_else(pod):
    hers, his = (pod.sh(WHERE, seat).split() for seat in (INES, OLAF))
    assert [one == other for one, other in zip(hers, his, strict=True)] == [True, False, False]


def test_a_deleted_worktree_comes_back_with_its_commits(pod):
    pod.clone()
    pod.sh("true", INES)
    pod.sh('echo 7 > pool; git commit -qam Mine; rm -rf "$PWD"', OLAF)
    assert pod.sh("cat pool", OLAF) == "7\n"


def test_people_who_come_at_once_get_a_seat_each(pod):
    with ThreadPoolExecutor(6) as pool:
        seats = list(pool.map(lambda number: pod.sh("echo $TMUX_TMPDIR", Seat(f"user-{number % 3}")), range(6)))
    assert len(set(seats)) == 3 and seats[:3] == seats[3:]
