import threading

from doublure_operator.work import URGENT, Job, WorkQueue


def test_repeated_requests_merge_and_an_urgent_one_goes_first():
    done = []
    queue = WorkQueue(lambda job: done.append(job.kind))
    for kind in "abab":
        queue.add(Job(kind))
    queue.add(Job("c"), 3600)
    queue.add(Job("c"), URGENT)
    queue.add(Job("end"))
    for _ in range(4):
        queue.run_next()
    assert done == ["c", "a", "b", "end"]


def test_a_job_asked_for_while_it_runs_waits_and_then_runs_again():
    done = []

    def perform(job):
        done.append(job.kind)
        if done == ["a"]:
            queue.add(job, URGENT)
            other_worker = threading.Thread(target=queue.run_next)
            other_worker.start()
            other_worker.join()

    queue = WorkQueue(perform)
    queue.add(Job("a"))
    queue.add(Job("b"))
    queue.run_next()
    queue.run_next()
    assert done == ["a", "b", "a"]


def test_a_job_that_fails_is_tried_again():
    tries = []
    queue = WorkQueue(lambda job: tries.append(job) or 1 / (len(tries) - 1))
    queue.add(Job("a"))
    queue.run_next()
    queue.run_next()
    assert len(tries) == 2
