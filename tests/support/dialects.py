"""A dialect with no socket: a request is masked, and what a test says the provider answered is restored."""

import json

from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.masking import RealRequest, mask_request


class Exchange:
    def __init__(self, project, dialect, request, headers=None):
        real = RealRequest(dialect, {"headers": headers or {}}, json.loads(json.dumps(request)))
        masked = mask_request(project, History(project.store), real)
        self.text, self.sent, self._restorer = masked.body.decode(), json.loads(masked.body), masked.restorer

    @property
    def tokens(self):
        return tuple(self._restorer.reply.tokens)

    def feed(self, event):
        return self._restorer.feed(Event(b"", json.dumps(event).encode()))

    def body(self, reply):
        restored = self._restorer.body(reply)
        self._restorer.reply.save()
        return restored

    def stream(self, *events):
        encoded = (event if isinstance(event, bytes) else json.dumps(event).encode() for event in events)
        restored = [out for data in encoded for out in self._restorer.feed(Event(b"", data))] + self._restorer.close()
        self._restorer.reply.save()
        return [json.loads(event.data) for event in restored if event.data != b"[DONE]"]
