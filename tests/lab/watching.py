"""A live copy of some of the cluster's objects, kept by watches so that an idle cluster costs nothing."""

import json
import subprocess
import threading
import time


class Mirror:
    """The objects under each API path. `changed` is set whenever one of them changes."""

    def __init__(self, **paths):
        self.changed = threading.Event()
        self._objects = {}
        self._lock = threading.Lock()
        for name, path in paths.items():
            threading.Thread(target=self._follow, args=(name, path), daemon=True).start()
        while len(self._objects) < len(paths):
            time.sleep(0.1)

    def __getitem__(self, name):
        with self._lock:
            return list(self._objects[name].values())

    def _follow(self, name, path):
        while True:
            listing = subprocess.run(["kubectl", "get", "--raw", path], stdout=subprocess.PIPE, check=False)
            if listing.returncode == 0:
                listed = json.loads(listing.stdout)
                with self._lock:
                    self._objects[name] = {item["metadata"]["uid"]: item for item in listed["items"]}
                self.changed.set()
                self._watch(name, f"{path}?watch=1&resourceVersion={listed['metadata']['resourceVersion']}")
            time.sleep(0.5)

    def _watch(self, name, url):
        with subprocess.Popen(["kubectl", "get", "--raw", url], stdout=subprocess.PIPE) as watch:
            for line in watch.stdout:
                event = json.loads(line) if line.endswith(b"\n") else {"type": "ERROR"}
                if event["type"] == "ERROR":
                    watch.terminate()
                    return
                uid = event["object"]["metadata"]["uid"]
                with self._lock:
                    if event["type"] == "DELETED":
                        self._objects[name].pop(uid, None)
                    else:
                        self._objects[name][uid] = event["object"]
                self.changed.set()
