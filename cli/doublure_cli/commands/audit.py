"""`doublure audit`: challenge the claim that some output is masked."""

import json
import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from doublure.base.errors import InputError
from doublure_cli.caller import caller_name, control_call, existing_folder, reached_project

if TYPE_CHECKING:
    from doublure.project.project import Project

app = typer.Typer()

_DEFAULT_SAMPLE = 1000


class Output(StrEnum):
    MARKDOWN = "markdown"
    JSON = "json"


class Input(StrEnum):
    CSV = "csv"
    JSON = "json"
    JSONL = "jsonl"
    PARQUET = "parquet"
    XLSX = "xlsx"
    SQL = "sql"
    TABLE = "table"
    XML = "xml"
    HL7 = "hl7"
    TEXT = "text"


class RegimeName(StrEnum):
    GDPR = "gdpr"
    CPRA = "cpra"
    HIPAA = "hipaa"


Model = Annotated[bool, typer.Option("--model/--no-model", help="Whether the name model reads the values.")]


@app.command()
def audit(
    file: Annotated[
        Path | None,
        typer.Argument(help="CSV, JSON, FHIR, Parquet, Excel, SQL, XML, HL7 v2 or text. Default, or -: stdin."),
    ] = None,
    spec: Annotated[Path | None, typer.Option(help="The YAML that says what was done to each column.")] = None,
    output: Annotated[Output, typer.Option("--format", case_sensitive=False, help="The report's.")] = Output.MARKDOWN,
    input_format: Annotated[
        Input | None, typer.Option(case_sensitive=False, help="Default: by the file's name and content.")
    ] = None,
    sample: Annotated[int | None, typer.Option(min=1, help="How many rows to scan. Default: 1000.")] = None,
    full: Annotated[bool, typer.Option("--full", help="Scan every row.")] = False,
    seed: Annotated[int | None, typer.Option(help="Repeat the sample of an earlier report.")] = None,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="Presidio's score threshold. Keep it below the pipeline's own.")
    ] = 0.4,
    regime: Annotated[
        list[RegimeName] | None, typer.Option(case_sensitive=False, help="Can be repeated. Default: all.")
    ] = None,
    state_dir: Annotated[
        Path | None, typer.Option(help="A project, to tell its surrogates from real values and find those it knows.")
    ] = None,
    sent: Annotated[bool, typer.Option("--sent", help="Audit all that the project sent to the provider.")] = False,
    model: Model = True,
    # The two halves of `kubectl doublure audit` that run in a session's proxy.
    export: Annotated[bool, typer.Option("--export", hidden=True)] = False,
    record: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Look for identifiers in output that should be masked.

    Exits 0 for pass or pass-with-caveats, 1 for block, and 2 when it cannot judge.

    \b
    Examples:
      doublure audit users.csv --spec spec.yaml
      doublure audit bundle.json --spec spec.yaml --regime hipaa --full --format json
      doublure audit --sent
    """
    if control_call.get() or export or record:
        _in_a_session(state_dir, export, record)
        return
    with no_verdict_on_failure(), ExitStack() as stack:
        _check_usage(file, spec, sent, bool(sample and full))

        from doublure.project.sent import sent_texts
        from doublure_audit.leaks import running
        from doublure_audit.leaks.auditing import Settings
        from doublure_audit.leaks.categories import Regime
        from doublure_audit.leaks.spec import load_spec
        from doublure_detector.embedded import load

        claimed = load_spec(spec) if spec else running.SENT_SPEC
        if sent and not state_dir and (from_environment := os.environ.get("DOUBLURE_STATE_DIR")):
            state_dir = Path(from_environment)
        project = stack.enter_context(_existing_project(state_dir)) if sent or state_dir else None
        regimes = [Regime(name) for name in RegimeName if not regime or name in regime]
        settings = Settings(threshold, regimes, load() if model else None, project.engine.masker if project else None)
        size = sample or (None if full or sent else _DEFAULT_SAMPLE)
        sampling = running.Sampling(size, secrets.randbits(31) if seed is None else seed)
        if project and sent:
            result = running.audit_sent(sent_texts(project.store), claimed, settings, sampling)
            _record(project, summary(result))
        else:
            result = running.audit_file(file or Path("-"), claimed, settings, sampling, input_format)
    print_report(result, output)
    raise typer.Exit(1 if result["verdict"] == "block" else 0)


def audit_exported(lines: Iterable[bytes], model: bool) -> dict[str, Any]:
    from doublure_audit.leaks import running
    from doublure_audit.leaks.auditing import Settings
    from doublure_audit.leaks.vocabulary import Imported
    from doublure_detector.embedded import load

    imported = Imported(lines)
    settings = Settings(detector=load() if model else None, vocabulary=lambda _: imported)
    return running.audit_sent(imported.texts(), running.SENT_SPEC, settings, running.Sampling(None, 0))


def summary(report: dict[str, Any]) -> str:
    """What the access log keeps of an audit, for the privacy report."""
    types: dict[str, int] = {}
    for cause in report["root_causes"]:
        types[cause["type"]] = types.get(cause["type"], 0) + cause["findings"]
    sample, has_model = report["sample"], bool(report["detector"]["model"])
    is_whole = sample["size"] == sample["rows"] and has_model and report["spec_version"] == "built-in"
    return json.dumps({"verdict": report["verdict"], "types": types, "whole": is_whole})


def _record(project: "Project", summarised: str) -> None:
    import msgspec

    from doublure.project.counters import Counters
    from doublure_audit.report.checks import AuditSummary

    try:
        audited = msgspec.json.decode(summarised, type=AuditSummary)
    except msgspec.DecodeError:
        raise InputError("--record takes the summary of an audit") from None
    requests = Counters(project.store).totals().get("requests", 0)
    project.log.record("audit", caller_name(), requests=requests, **audited.details())


def _in_a_session(state_dir: Path | None, export: bool, record: str | None) -> None:
    from doublure.project.sent import sent_texts
    from doublure_audit.leaks.vocabulary import exported

    if not (export or record):
        raise InputError("a session is audited from your own machine: run `kubectl doublure audit NAME`")
    with reached_project(state_dir, create=False) as project:
        if record:
            _record(project, record)
            return
        project.log.record("reveal", caller_name(), what="sent")
        for line in exported(sent_texts(project.store), project.engine.masker):
            typer.echo(line, nl=False)


def print_report(result: dict[str, Any], output: Output) -> None:
    from doublure_audit.leaks import report

    with no_verdict_on_failure():
        text = report.as_json(result) if output is Output.JSON else report.as_markdown(result)
    try:
        # As bytes, since the locale may not be able to spell a column's name.
        typer.echo(text.rstrip().encode(errors="replace"))
    except BrokenPipeError:
        # Typer would exit 1 after `| head`, which means `block`. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _check_usage(file: Path | None, spec: Path | None, sent: bool, sample_and_full: bool) -> None:
    mistakes = {
        "--sent audits the project's own record: give no FILE": sent and file,
        "give the spec with --spec": not sent and not spec,
        "name a FILE, or pipe one in": not sent and not file and sys.stdin.isatty(),
        "--sample and --full cannot go together": sample_and_full,
    }
    if mistake := next((message for message, made in mistakes.items() if made), None):
        raise InputError(mistake)


def _existing_project(state_dir: Path | None) -> "Project":
    """No policy opens anything here."""
    from doublure.policy import Policy
    from doublure.project.project import open_project

    folder, keys = existing_folder(state_dir)
    return open_project(folder, Policy(), keys)


@contextmanager
def no_verdict_on_failure() -> Iterator[None]:
    """Any failure exits 2, since 1 means `block`. An unexpected error's text may quote a value, and is not shown."""
    from doublure.base.logs import describe

    try:
        yield
    except (ModuleNotFoundError, OSError):
        raise
    except Exception as error:
        raise InputError(f"no verdict: {describe(error)}") from None
