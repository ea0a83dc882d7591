"""The services that sell models: where each is, and how its own clients are told another address."""

import re
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from doublure.base.errors import InputError

Environment = Mapping[str, str]
Cloud = Literal["aws", "google", "azure"]


class Provider(NamedTuple):
    url_variable: str
    prefix: str
    """What that variable's value has after the upstream: clients add the rest of the path."""
    default_url: Callable[[Environment], str]
    cloud: Cloud | None = None
    """Whose library gets the credential."""
    relayed_if: tuple[str, ...] = ()
    """With one of these variables, the client has a credential that the proxy can pass on as it is."""

    def upstream(self, given: str | None, env: Environment) -> str:
        url = given or env.get(self.url_variable) or self.default_url(env)
        return url.rstrip("/").removesuffix(self.prefix)

    def signer(self, env: Environment) -> Cloud | None:
        return None if any(is_on(env.get(name)) for name in self.relayed_if) else self.cloud


def is_on(value: object) -> bool:
    return str(value or "").lower() not in ("", "0", "false", "no", "off")


def _label(env: Environment, *names: str) -> str:
    value = next(filter(None, map(env.get, names)), "")
    if not re.fullmatch(r"[A-Za-z0-9-]+", value):
        raise InputError(f"set {names[0]}, or give --upstream: the provider's address depends on it")
    return value


def _aws_region(env: Environment) -> str:
    return _label(env, "AWS_REGION", "AWS_DEFAULT_REGION")


def _vertex_url(env: Environment) -> str:
    region = _label(env, "CLOUD_ML_REGION")
    if region in ("us", "eu"):
        return f"https://aiplatform.{region}.rep.googleapis.com"
    return f"https://{region}-aiplatform.googleapis.com".replace("//global-", "//")


PROVIDERS = {
    "anthropic": Provider("ANTHROPIC_BASE_URL", "", lambda _: "https://api.anthropic.com"),
    "bedrock": Provider(
        "ANTHROPIC_BEDROCK_BASE_URL",
        "",
        lambda env: f"https://bedrock-runtime.{_aws_region(env)}.amazonaws.com",
        "aws",
        ("AWS_BEARER_TOKEN_BEDROCK", "CLAUDE_CODE_SKIP_BEDROCK_AUTH"),
    ),
    "mantle": Provider(
        "ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
        "",
        lambda env: f"https://bedrock-mantle.{_aws_region(env)}.api.aws/anthropic",
        "aws",
        ("AWS_BEARER_TOKEN_BEDROCK", "CLAUDE_CODE_SKIP_MANTLE_AUTH"),
    ),
    "vertex": Provider("ANTHROPIC_VERTEX_BASE_URL", "/v1", _vertex_url, "google", ("CLAUDE_CODE_SKIP_VERTEX_AUTH",)),
    "foundry": Provider(
        "ANTHROPIC_FOUNDRY_BASE_URL",
        "/anthropic",
        lambda env: f"https://{_label(env, 'ANTHROPIC_FOUNDRY_RESOURCE')}.services.ai.azure.com",
        "azure",
        ("ANTHROPIC_FOUNDRY_API_KEY", "CLAUDE_CODE_SKIP_FOUNDRY_AUTH"),
    ),
    "openai": Provider("OPENAI_BASE_URL", "/v1", lambda _: "https://api.openai.com"),
    "google": Provider("GOOGLE_GEMINI_BASE_URL", "", lambda _: "https://generativelanguage.googleapis.com"),
}
