"""The agents that Doublure knows."""

from pathlib import PurePath

from doublure.agents.claude import Claude
from doublure.agents.codex import Codex
from doublure.agents.gemini import Gemini
from doublure.agents.opencode import OpenCode
from doublure.agents.profile import Profile

CLAUDE = Claude()
PROFILES: dict[str, Profile] = {profile.program: profile for profile in (CLAUDE, Codex(), OpenCode(), Gemini())}


def profile_of(program: str) -> Profile | None:
    name = PurePath(program).name
    return next((profile for profile in PROFILES.values() if name.startswith(profile.program)), None)
