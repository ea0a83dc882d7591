"""Runs kubectl against the cluster, context and namespace that the user chose."""

import argparse
import json
import os
import shutil
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from doublure.base.errors import DoublureError, InputError

Resource = dict[str, Any]

# kubectl hands a plugin all its arguments unread. These say where to connect and as whom, and go back to kubectl.
# Any other could be passed on in an exec, and so into the cluster's audit log.
_CONNECTION_FLAGS = (
    *("-n", "--namespace", "--context", "--kubeconfig", "--cluster", "--server", "--certificate-authority"),
    *("--as", "--as-group", "--user", "--token", "--client-certificate", "--client-key"),
)
# By what kubectl says. It falls back on localhost:8080 when it has no kubeconfig.
_ADVICE = {
    "localhost:8080": "No cluster is chosen: set KUBECONFIG, or give --kubeconfig or --context.",
    'resource type "doubluresessions"': "Doublure is not installed in this cluster: see `kubectl doublure doctor`.",
    "(Forbidden): doublure": "Check the namespace, or ask for the role doublure-user in it.",
}


class KubectlError(DoublureError):
    """kubectl failed, and the message starts with its own."""


@dataclass(frozen=True)
class Kubectl:
    flags: tuple[str, ...] = ()

    @classmethod
    def taken_from(cls, arguments: Sequence[str]) -> tuple["Kubectl", list[str]]:
        """Part the connection flags, wherever they stand before `--`, from the other arguments."""
        flags: list[str] = []
        others: list[str] = []
        remaining = iter(arguments)
        for argument in remaining:
            if argument == "--":
                others += [argument, *remaining]
            elif argument in _CONNECTION_FLAGS:
                if (value := next(remaining, None)) is None:
                    raise InputError(f"{argument} needs a value")
                flags += [argument, value]
            elif argument.partition("=")[0] in _CONNECTION_FLAGS or argument.startswith("-n"):
                flags.append(argument)
            else:
                others.append(argument)
        return cls(tuple(flags)), others

    def output(self, *arguments: str, input: bytes = b"") -> str:
        done = subprocess.run(self._command(arguments), input=input, capture_output=True)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()
            reason = said.rpartition("\n")[2].removeprefix("error: ") or f"kubectl {arguments[0]} failed"
            raise KubectlError("\n".join([reason, *(advice for words, advice in _ADVICE.items() if words in reason)]))
        return done.stdout.decode(errors="replace")

    def get(self, *arguments: str) -> Resource | None:
        found: Resource | None = json.loads(self.output("get", *arguments, "--ignore-not-found", "-ojson") or "null")
        return found

    def get_all(self, *arguments: str) -> list[Resource]:
        return list((self.get(*arguments) or {}).get("items", []))

    def user(self) -> str:
        return str(json.loads(self.output("auth", "whoami", "-ojson"))["status"]["userInfo"]["username"])

    def namespace(self) -> str:
        """For a message. `config view` takes no notice of -n, so the flags are read here."""
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("-n", "--namespace")
        if named := parser.parse_known_args(self.flags)[0].namespace:
            return str(named)
        try:
            return self.output("config", "view", "--minify", "-ojsonpath={..namespace}") or "default"
        except KubectlError:
            # In a pod, kubectl has no context.
            return "of this pod"

    def lasting_flags(self) -> list[str]:
        """These flags but the namespace, for a command that runs later, from another folder or current context."""
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("-n", "--namespace")
        parser.add_argument("--kubeconfig", type=os.path.abspath)
        parser.add_argument("--context")
        parser.add_argument("--token")
        given, flags = parser.parse_known_args(self.flags)
        if given.token:
            raise InputError("--token would be written into these settings: put it in a kubeconfig instead")
        context = given.context or self.output("config", "view", "-ojsonpath={.current-context}")
        named = {"kubeconfig": given.kubeconfig, "context": context}
        return [*flags, *(f"--{name}={value}" for name, value in named.items() if value)]

    def call(self, *arguments: str, input: bytes | None = None, stdout: IO[bytes] | None = None) -> int:
        """Run with the user's own terminal, and give the exit code."""
        return subprocess.run(self._command(arguments), input=input, stdout=stdout).returncode

    def joined_to(self, connection: socket.socket, *arguments: str) -> None:
        """Run with a connection for input and output."""
        subprocess.run(self._command(arguments), stdin=connection.fileno(), stdout=connection.fileno())

    @contextmanager
    def started(self, *arguments: str, stdout: int | None = None) -> Iterator[subprocess.Popen[bytes]]:
        """Run with the user's output, and a pipe for input that stays open for the length of the `with`."""
        with subprocess.Popen(self._command(arguments), stdin=subprocess.PIPE, stdout=stdout, bufsize=0) as process:
            yield process

    def _command(self, arguments: Sequence[str]) -> list[str]:
        if not (program := shutil.which("kubectl")):
            raise InputError("kubectl is not on PATH")
        return [program, *self.flags, *arguments]
