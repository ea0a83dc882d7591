"""Kills a proxy at random moments while it masks new values, then checks all that the provider had been sent."""

import threading
from itertools import count
from typing import NamedTuple

import httpx

from doublure.policy import Policy
from doublure.project.project import open_project
from tests.support.proxy import Chat

_TURNS_A_CONVERSATION = 8


class Outcome(NamedTuple):
    sent: int
    lost: int
    reissued: int
    histories_changed: int


def _prompt(number):
    """Values whose surrogates are allotted in turn, so that a lost row would give one out twice."""
    word = "".join("bdfgklmnpr"[int(digit)] + "o" for digit in f"{number:05}")
    return f"{number} 185.{number // 250}.{number % 250}.9 db.{word}.fr"


def kill_while_serving(proxy, provider, kills, random):
    provider.says([{"thinking": "Hm."}, {"text": "${prompt}"}])
    numbers, chat = count(), Chat("")
    for _ in range(kills):
        with proxy:
            chat.url = proxy.url
            chat.say(_prompt(next(numbers)))
            killer = threading.Timer(random.uniform(0, 0.15), proxy.process.kill)
            killer.start()
            try:
                while True:
                    if len(chat.messages) >= 2 * _TURNS_A_CONVERSATION:
                        chat.messages.clear()
                    chat.say(_prompt(next(numbers)))
            except httpx.TransportError:
                killer.join()

    sent = {request["messages"][-1]["content"] for request in provider.requests}
    with open_project(proxy.state_dir, Policy()) as project:
        masker = project.engine.masker()
        lost = sum(masker.restore(text) != _prompt(int(text.split()[0])) for text in sent)
    surrogates = [word for text in sent for word in text.split()[1:]]
    changed = sum(exchange.status != 200 for exchange in provider.record)
    return Outcome(len(sent), lost, len(surrogates) - len(set(surrogates)), changed)
