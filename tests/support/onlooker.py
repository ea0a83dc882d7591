"""Records what someone who may only look at the cluster sees: every log line, Event and status, as they appear."""

import json
import threading
from contextlib import suppress

from kubernetes import client, config
from urllib3.exceptions import HTTPError

from tests.support.cluster import STATE

_DOUBLURE = "app.kubernetes.io/name=doublure"


class Onlooker:
    """Pods come and go during the tests and take their logs with them, so each log is followed from its start."""

    def __init__(self):
        self.logs, self.events, self.statuses = {}, [], []
        self._threads, self._streams, self._leaving = [], [], threading.Event()
        self._api = config.new_client_from_config(str(STATE / "kubeconfig"))
        core, custom = client.CoreV1Api(self._api), client.CustomObjectsApi(self._api)
        self._core = core
        self._in_background(self._watch, self._saw_pod, core.list_pod_for_all_namespaces, label_selector=_DOUBLURE)
        self._in_background(self._watch, self.events.append, core.list_event_for_all_namespaces)
        for plural in ("doubluresessions", "doublurepolicies", "doubluretasks"):
            resource = {"group": "doublure.dev", "version": "v1alpha1", "plural": plural}
            self._in_background(self._watch, self._saw_status, custom.list_cluster_custom_object, **resource)

    def _watch(self, saw, listing, **options):
        while not self._leaving.is_set():
            with suppress(client.ApiException, HTTPError, json.JSONDecodeError):
                for line in self._open(listing, watch=True, **options):
                    if (change := json.loads(line))["type"] != "ERROR":
                        saw(change["object"])
            self._leaving.wait(1)

    def _saw_status(self, resource):
        self.statuses.append(resource.get("status", {}))

    def _saw_pod(self, pod):
        self._saw_status(pod)
        for status in pod["status"].get("initContainerStatuses", []) + pod["status"].get("containerStatuses", []):
            key = status["name"], status.get("containerID")
            if key[1] and key not in self.logs:
                self.logs[key] = bytearray()
                self._in_background(self._follow, pod["metadata"], status["name"], self.logs[key])

    def _follow(self, pod, container, log):
        with suppress(client.ApiException, HTTPError):
            stream = self._open(
                self._core.read_namespaced_pod_log, pod["name"], pod["namespace"], container=container, follow=True
            )
            for chunk in stream.stream():
                log.extend(chunk)

    def _open(self, call, *arguments, **options):
        self._streams.append(stream := call(*arguments, _preload_content=False, **options))
        return stream

    def _in_background(self, function, *arguments, **options):
        self._threads.append(thread := threading.Thread(target=function, args=arguments, kwargs=options, daemon=True))
        thread.start()

    def close(self):
        """Python can abort at exit if a thread is still reading."""
        self._leaving.set()
        for thread in self._threads:
            while thread.is_alive():
                for stream in self._streams:
                    with suppress(OSError, RuntimeError, ValueError):
                        stream.shutdown()
                thread.join(0.2)
