"""Records what someone who may only look at the cluster sees: every log line, Event and status, as they appear."""

import threading
from contextlib import suppress

from kubernetes import client, config, watch
from urllib3.exceptions import HTTPError

from tests.support.cluster import STATE

_DOUBLURE = "app.kubernetes.io/name=doublure"


class Onlooker:
    """Pods come and go during the tests and take their logs with them, so each log is followed from its start."""

    def __init__(self):
        self.logs, self.events, self.statuses = {}, [], []
        self._api = config.new_client_from_config(str(STATE / "kubeconfig"))
        core, custom = client.CoreV1Api(self._api), client.CustomObjectsApi(self._api)
        self._core = core
        _in_background(self._watch, self._saw_pod, core.list_pod_for_all_namespaces, label_selector=_DOUBLURE)
        _in_background(self._watch, self.events.append, core.list_event_for_all_namespaces)
        for plural in ("doubluresessions", "doublurepolicies"):
            resource = {"group": "doublure.dev", "version": "v1alpha1", "plural": plural}
            _in_background(self._watch, self._saw_status, custom.list_cluster_custom_object, **resource)

    def _watch(self, saw, listing, **options):
        while True:
            with suppress(client.ApiException, HTTPError):
                for change in watch.Watch(return_type="object").stream(listing, **options):
                    saw(change["raw_object"])
            threading.Event().wait(1)

    def _saw_status(self, resource):
        self.statuses.append(resource.get("status", {}))

    def _saw_pod(self, pod):
        self._saw_status(pod)
        for status in pod["status"].get("initContainerStatuses", []) + pod["status"].get("containerStatuses", []):
            key = status["name"], status.get("containerID")
            if key[1] and key not in self.logs:
                self.logs[key] = bytearray()
                _in_background(self._follow, pod["metadata"], status["name"], self.logs[key])

    def _follow(self, pod, container, log):
        options = {"container": container, "follow": True, "_preload_content": False}
        with suppress(client.ApiException, HTTPError):
            stream = self._core.read_namespaced_pod_log(pod["name"], pod["namespace"], **options)
            for chunk in stream.stream():
                log.extend(chunk)


def _in_background(function, *arguments, **options):
    threading.Thread(target=function, args=arguments, kwargs=options, daemon=True).start()
