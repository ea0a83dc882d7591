"""`doublure detector`: the name model as a service."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from doublure_cli.options import ModelName

app = typer.Typer()


class Device(StrEnum):
    AUTO = "auto"
    GPU = "gpu"
    CPU = "cpu"


@app.command()
def detector(
    listen: Annotated[
        str, typer.Option(envvar="DOUBLURE_LISTEN", help="HOST:PORT. Beyond loopback, TLS and --audience are needed.")
    ] = "127.0.0.1:8443",
    metrics_listen: Annotated[
        str | None, typer.Option(envvar="DOUBLURE_METRICS_LISTEN", help="HOST:PORT for /readyz, /healthz and /metrics.")
    ] = None,
    tls_cert: Annotated[
        Path | None, typer.Option(envvar="DOUBLURE_TLS_CERT", help="The certificate, read again when it changes.")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(envvar="DOUBLURE_TLS_KEY", help="The certificate's key.")] = None,
    audience: Annotated[
        str | None,
        typer.Option(envvar="DOUBLURE_AUDIENCE", help="Answer only to service-account tokens for this audience."),
    ] = None,
    model: ModelName = None,
    recognisers: Annotated[
        Path | None,
        typer.Option(envvar="DOUBLURE_RECOGNISERS", help="Your own recognisers, in Presidio's YAML format."),
    ] = None,
    device: Annotated[
        Device, typer.Option(envvar="DOUBLURE_DEVICE", help="With gpu, it refuses to start if it has none.")
    ] = Device.AUTO,
    threads: Annotated[
        int | None, typer.Option(envvar="DOUBLURE_THREADS", min=1, help="Default: the CPUs allowed, at most 4.")
    ] = None,
    queue_size: Annotated[
        int, typer.Option(envvar="DOUBLURE_QUEUE_SIZE", min=1, help="How many requests may wait.")
    ] = 256,
    drain_seconds: Annotated[
        float, typer.Option(envvar="DOUBLURE_DRAIN_SECONDS", min=0, help="How long to go on serving after SIGTERM.")
    ] = 5,
) -> None:
    """Serve the detector of people, organisations and places to proxies.

    \b
    Examples:
      doublure detector --listen 127.0.0.1:8443
      doublure proxy --detector-url http://127.0.0.1:8443
    """
    from doublure.base import logs
    from doublure.serving.tokenreview import TokenReviewer
    from doublure_cli.detector_wiring import detector_service, tls_context
    from doublure_detector.embedded import NameDetector
    from doublure_detector.service.app import Service
    from doublure_proxy.listening import run_until_stopped

    logs.set_up()
    tls = tls_context(listen, tls_cert, tls_key, audience)
    reviewer = TokenReviewer(audience) if audience else None
    names = NameDetector(model, device, threads, recognisers)
    names.warm()
    service = Service(names, reviewer, queue_size)
    run_until_stopped(detector_service(service, listen, metrics_listen, tls, drain_seconds))
