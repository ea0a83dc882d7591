"""The stand-in provider, on loopback, for the length of a test."""

import json
from contextlib import contextmanager

from doublure_proxy.listening import in_background, serving
from doublure_proxy.standin.app import Standin
from doublure_proxy.standin.script import Script


class Provider:
    def __init__(self, standin, url):
        self._standin = standin
        self.url = url
        self.record = standin.record

    @property
    def script(self):
        return self._standin.script

    @script.setter
    def script(self, script):
        self._standin.script = Script.model_validate(script or {})

    def says(self, *turns, **find):
        """Answer any prompt with these turns."""
        self.script = {"scenes": [{"find": find, "turns": turns}]}

    @property
    def sent(self):
        """All that it has received, headers included."""
        return "\n".join(f"{exchange.target} {exchange.headers} {exchange.body}" for exchange in self.record)

    @property
    def requests(self):
        return [json.loads(exchange.body) for exchange in self.record if exchange.body]


@contextmanager
def running_standin(script=None, api_key=None):
    standin = Standin(Script.model_validate(script or {}), api_key)
    with in_background(serving(standin.app(), "127.0.0.1:0", timeout_graceful_shutdown=0.1)) as url:
        yield Provider(standin, url)
