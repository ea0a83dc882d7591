import json

from doublure.project.accesslog import local_account
from doublure.project.project import open_project
from doublure_proxy.reloading import PolicyFile


def test_each_change_of_the_policy_in_force_is_logged_once_under_its_author(tmp_path):
    path = tmp_path / "policy.json"

    def resource(name, days, changed_by, chosen_by):
        authors = {"doublure.dev/changed-by": changed_by, "doublure.dev/chosen-by": chosen_by}
        metadata = {"name": name, "annotations": authors}
        return {"kind": "DoublurePolicy", "metadata": metadata, "spec": {"retention": {"historyDays": days}}}

    versions = [
        (resource("a", 1, "odile", "ines"), ["ines"]),
        (resource("a", 1, "odile", "ivo"), []),
        (resource("a", 2, "odile", "ines"), ["odile"]),
        (resource("a", 0, "odile", "ines"), []),
        (resource("b", 2, "odile", None), ["odile"]),
        (resource("b", 3, None, "ines"), ["unknown"]),
        ({"retention": {"historyDays": 4}}, [local_account()]),
    ]
    with open_project(tmp_path / "state", PolicyFile(None).load()) as project:
        for version, actors in versions:
            before = len(list(project.log.entries()))
            path.write_text(json.dumps(version))
            PolicyFile(path).watch(project)[0].refresh()
            assert [entry.actor for entry in project.log.entries(before)] == actors
