"""The proxy over a long day: its memory through 10,000 turns, and its store through 200 kills."""

from random import Random

from tests.bench import texts
from tests.support.crashes import kill_while_serving
from tests.support.load import TURN_BYTES, cost, lab, new_chat, report, resident_mb, turn
from tests.support.proxy import ProxyProcess, user
from tests.support.standin import running_standin

_CONVERSATIONS, _TURNS = 200, 50
_KILLS = 200


def run() -> None:
    print("Proxy endurance")
    with lab() as bench:
        _memory(bench)
        _kills(bench)


def _memory(bench):
    """The same estate throughout: a new value must be remembered, and that is no leak."""
    estate, levels = [texts.logs(TURN_BYTES, seed) for seed in range(500)], []
    with bench.proxy(model=False) as proxy:
        for number in range(_CONVERSATIONS):
            chat, messages = new_chat(proxy.url), [user("What went wrong?")]
            for step in range(number * _TURNS, (number + 1) * _TURNS):
                messages += turn(f"page {step}\n{estate[step % len(estate)]}")
                cost(proxy.process.pid, chat, [messages])
            levels.append(resident_mb(proxy))
    early, middle, last = (levels[_CONVERSATIONS * share // 10 - 1] for share in (1, 5, 10))
    figure = f"{early:.0f} MB at 1,000 turns, {middle:.0f} at 5,000, {last:.0f} at 10,000"
    report("Resident memory", figure, "level (within 10%)", last <= 1.1 * middle)


def _kills(bench):
    with running_standin() as provider:
        proxy = ProxyProcess(bench.folder / "kills", provider.url, "--detector-url", bench.detector)
        sent, *faults = kill_while_serving(proxy, provider, _KILLS, Random(8))
    figure = "{} lost, {} reissued, {} histories changed".format(*faults)
    report(f"{_KILLS} kills, over {sent:,} turns of new values", figure, "none", not any(faults))


if __name__ == "__main__":
    run()
