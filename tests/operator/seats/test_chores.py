"""What the container's first process does with the operator's orders. tests/agents/test_tasks.py runs whole tasks."""

from tests.support.seats import Pod

UID = "0a1b2c3d-0000-4000-8000-000000000000"


def do_chores(pod, name):
    pod.sh(f'set +e; . "$AGENT_RUN/scripts/chores.sh"; {name}; wait')


def test_a_new_pod_does_not_start_a_task_that_an_earlier_one_began(tmp_path):
    pod = Pod(tmp_path)
    pod.give_orders({f"{UID}.order": b'touch "$HOME/started"; exit', f"{UID}.prompt": b"Fix it"})
    do_chores(pod, "start_tasks")
    (pod.home / "started").unlink()
    do_chores(pod, "start_tasks")
    assert not (pod.home / "started").exists()


def test_results_are_removed_only_on_the_operators_word(tmp_path):
    pod = Pod(tmp_path)
    (folder := pod.home / "doublure-tasks" / UID).mkdir(parents=True)
    for orders, is_kept in (({}, True), ({"kept": f"{UID}\n".encode()}, True), ({"kept": b""}, False)):
        pod.give_orders(orders)
        do_chores(pod, "remove_old_tasks")
        assert folder.exists() == is_kept
