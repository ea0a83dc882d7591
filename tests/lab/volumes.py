"""The lab's volume provisioner: a folder on the node for each claim of the default storage class."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.lab.watching import Mirror

PROVISIONER = "lab.test/folder"
FOLDERS = Path("/var/lib/lab-volumes")  # the node has a /var/lib of its own


def volume_name(claim):
    return f"pvc-{claim['metadata']['uid']}"


def volume_for(claim):
    """A `local` volume, not `hostPath`, so that a pod's fsGroup applies as it does on a real disk."""
    metadata, spec = claim["metadata"], claim["spec"]
    this_node = {"key": "kubernetes.io/hostname", "operator": "Exists"}
    return {
        "apiVersion": "v1",
        "kind": "PersistentVolume",
        "metadata": {"name": volume_name(claim), "annotations": {"pv.kubernetes.io/provisioned-by": PROVISIONER}},
        "spec": {
            "accessModes": spec["accessModes"],
            "capacity": spec["resources"]["requests"],
            "storageClassName": spec["storageClassName"],
            "persistentVolumeReclaimPolicy": "Delete",
            "claimRef": {key: metadata[key] for key in ("namespace", "name", "uid")},
            "local": {"path": str(FOLDERS / volume_name(claim))},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [this_node]}]}},
        },
    }


def is_waiting(claim):
    asked_of = claim["metadata"].get("annotations", {}).get("volume.kubernetes.io/storage-provisioner")
    return asked_of == PROVISIONER and not claim["spec"].get("volumeName")


def is_abandoned(volume):
    made_by = volume["metadata"].get("annotations", {}).get("pv.kubernetes.io/provisioned-by")
    return (
        made_by == PROVISIONER
        and volume["status"].get("phase") == "Released"
        and volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete"
        and "deletionTimestamp" not in volume["metadata"]
    )


def provision(claims):
    for claim in claims:
        (FOLDERS / volume_name(claim)).mkdir(parents=True, exist_ok=True)
    volumes = {"apiVersion": "v1", "kind": "List", "items": [volume_for(claim) for claim in claims]}
    subprocess.run(["kubectl", "create", "--validate=false", "-f", "-"], input=json.dumps(volumes), text=True)


def erase(names):
    for name in names:
        shutil.rmtree(FOLDERS / name, ignore_errors=True)
    subprocess.run(["kubectl", "delete", "--wait=false", "--ignore-not-found", "persistentvolume", *names])


def main():
    cluster = Mirror(claims="/api/v1/persistentvolumeclaims", volumes="/api/v1/persistentvolumes")
    while True:
        cluster.changed.wait(10)
        cluster.changed.clear()
        volumes = {volume["metadata"]["name"]: volume for volume in cluster["volumes"]}
        if waiting := [claim for claim in cluster["claims"] if is_waiting(claim) and volume_name(claim) not in volumes]:
            provision(waiting)
        if abandoned := [name for name, volume in volumes.items() if is_abandoned(volume)]:
            erase(abandoned)


if __name__ == "__main__":
    main()
