"""`doublure eval`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doublure_cli.options import AsJson, PolicyFile

if TYPE_CHECKING:
    from doublure.project.evaluation import Evaluation

app = typer.Typer()

_MEASURES = ("recall", "precision", "round_trips")


@app.command("eval")
def evaluate(
    corpus: Annotated[Path, typer.Argument(help="Labelled texts, as JSON Lines.")],
    policy: PolicyFile = None,
    state_dir: Annotated[
        Path | None, typer.Option(help="Use this project's inventory, and note the result in its log. Default: none.")
    ] = None,
    mistakes: Annotated[bool, typer.Option("--mistakes", help="List each mistake, with its real value.")] = False,
    as_json: AsJson = False,
) -> None:
    """Measure recall, precision and round trips for each class. Exits 1 below the policy's thresholds.

    \b
    A line of the corpus:
      {"text": "ssh zeus", "values": [{"class": "host", "value": "zeus"}], "keep": ["ssh"]}

    \b
    Example:
      doublure eval corpus.jsonl --policy policy.yaml --mistakes
    """
    from tempfile import TemporaryDirectory

    from doublure.base.textfiles import read_text
    from doublure.engine.engine import Engine
    from doublure.keys import from_environment
    from doublure.policy import load_policy
    from doublure.project import evaluation
    from doublure.project.project import open_project
    from doublure_cli.caller import caller_name
    from doublure_cli.wiring import embedded_detector

    rules = load_policy(policy)
    samples = evaluation.read_corpus(read_text(corpus).text, str(corpus), rules)
    keys = from_environment() if state_dir else None
    with TemporaryDirectory() as scratch, open_project(state_dir or Path(scratch), rules, keys) as project:
        # An engine of its own, so that the corpus queues no questions.
        result = evaluation.evaluate(Engine(project.store, rules, embedded_detector()), samples)
        shortfalls = list(result.shortfalls(rules))
        recalls = {
            f"recall:{kind}": f"{s.recall:.3f}" for kind, s in result.scores.items() if s.values and "/" not in kind
        }
        project.log.record("eval", caller_name(), passed="no" if shortfalls else "yes", **recalls)
    (_print_json if as_json else _print_table)(result, shortfalls, mistakes)
    raise typer.Exit(1 if shortfalls else 0)


def _print_json(result: "Evaluation", shortfalls: list[str], mistakes: bool) -> None:
    from doublure_cli.printing import echo_json

    classes = {
        str(kind): {name: getattr(score, name) for name in ("values", *_MEASURES)}
        for kind, score in sorted(result.scores.items())
    }
    report = {"classes": classes, "keep": result.look_alikes, "kept": result.look_alikes_kept, "shortfalls": shortfalls}
    listed = [{"line": line, "mistake": what, "text": text} for line, what, text in result.mistakes]
    echo_json(report | ({"mistakes": listed} if mistakes else {}))


def _print_table(result: "Evaluation", shortfalls: list[str], mistakes: bool) -> None:
    from doublure_cli.printing import table

    if mistakes:
        typer.echo(table(("LINE", "MISTAKE", "TEXT"), result.mistakes) + "\n")
    rows = (
        (
            kind,
            score.values,
            *("-" if (share := getattr(score, name)) is None else f"{share:.1%}" for name in _MEASURES),
        )
        for kind, score in sorted(result.scores.items())
    )
    typer.echo(table(("CLASS", "VALUES", "RECALL", "PRECISION", "ROUND TRIPS"), rows))
    typer.echo(f"\n{result.look_alikes_kept} of {result.look_alikes} look-alikes stayed as they were.")
    for shortfall in shortfalls:
        typer.echo(f"Below the threshold: {shortfall}")
