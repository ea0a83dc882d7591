"""What a profile says about its agent, so that `doublure run`, a pod and the hook's rules need know none of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, ClassVar, NamedTuple

from doublure.agents.providers import PROVIDERS
from doublure.agents.tools import ToolCall
from doublure.agents.workstation import Workstation

HOOK_PATH = "/v1/pre-tool-use"
BROKER_PATH = "/mcp"
BROKER_NAME = "doublure"
# Longer than the hook's own deadline, so that a denial with a reason comes first.
HOOK_TIMEOUT_SECONDS = 15
# A tool call is held until it is whole, and clients do not count the pings that are sent meanwhile.
STREAM_IDLE_MILLISECONDS = 3600 * 1000
# A client insists on a credential. In a pod the proxy drops this one and adds the real one.
PLACEHOLDER = "held-by-the-proxy"


@dataclass(frozen=True)
class Wiring:
    """Where Doublure's parts listen."""

    proxy_url: str
    hook_url: str
    routes: Mapping[str, str]
    """The variables that lead to the forward proxy."""
    provider: str

    @property
    def base_url(self) -> str:
        """The proxy, as this provider's clients want its address."""
        return self.proxy_url + PROVIDERS[self.provider].prefix


class PodSetup(NamedTuple):
    env: dict[str, str]
    managed_files: dict[str, str]
    """By absolute path. The agent must not be able to change them."""
    home_files: dict[str, str]
    """By path under the agent's home, to be written once."""


class HomeOverlay(NamedTuple):
    """A second home, which `variable` names, that is the person's own but for one settings file."""

    variable: str
    real_home: Path
    path: PurePath
    text: str
    shared: Sequence[str]
    """The folders beside that file to which the agent adds as it works."""


@dataclass(frozen=True)
class Launch:
    env: Mapping[str, str]
    arguments: Sequence[str]
    files: Mapping[str, str] = field(default_factory=dict)
    """By name, for the folder that the profile was given."""
    overlay: HomeOverlay | None = None


class Profile(ABC):
    program: ClassVar[str]
    providers: ClassVar[tuple[str, ...]]
    needs: ClassVar[tuple[str, ...]] = ()
    """The other programs that it calls the hook with."""

    @property
    def hook_path(self) -> str:
        return f"{HOOK_PATH}/{self.program}"

    def provider(self, station: Workstation) -> str:
        """The one that the agent would use by itself."""
        return self.providers[0]

    def sign_in(self, provider: str) -> Sequence[str]:
        """The requests, each `METHOD URL`, by which it gets or renews a credential."""
        return ()

    @abstractmethod
    def ways_around(self, station: Workstation, provider: str) -> Iterator[str]:
        """What would take it around the proxy or the hook. No line gives a setting's value, which may be private."""

    @abstractmethod
    def on_workstation(self, wiring: Wiring, station: Workstation, folder: Path) -> Launch:
        """`folder` is private. The hook's URL goes there, since it is a secret and any user can read a command line."""

    def confirm(self, program: str, wiring: Wiring, launch: Launch, station: Workstation) -> Iterator[str]:
        """As `ways_around`, for what only the agent's own program can say."""
        return iter(())

    @abstractmethod
    def in_pod(self, wiring: Wiring, workspace: str) -> PodSetup: ...

    @abstractmethod
    def headless(self, prompt: str) -> list[str]:
        """The command that answers one prompt and exits."""

    @abstractmethod
    def read_call(self, tool: str, given: Mapping[str, Any]) -> ToolCall:
        """Raises `InputError` if the input lacks what the tool needs."""

    def denial(self, reason: str) -> dict[str, Any]:
        return _hook_output(permissionDecision="deny", permissionDecisionReason=reason)

    def advice(self, text: str) -> dict[str, Any]:
        return _hook_output(additionalContext=text)


def _hook_output(**fields: str) -> dict[str, Any]:
    """Claude Code's format, which Codex and our OpenCode plugin read too."""
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **fields}}
