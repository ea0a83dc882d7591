"""What stands in for the two remote services: a scripted model and a chat webhook, both on loopback."""

from contextlib import AbstractAsyncContextManager
from typing import Any

from fastapi import FastAPI

from doublure_proxy.listening import serving
from doublure_proxy.standin.app import Standin
from doublure_proxy.standin.script import Script

_VERDICT = (
    "${account} was probably taken over: ${ip} signed in from ${city} minutes after a sign-in in another country. "
    "Mail now goes to ${outsider}, so end the sessions and remove that rule."
)
_SCENE = {
    "find": {
        "account": r'"account": "([^"]+)"',
        "ip": r"Sign-in from (\S+)",
        "city": r"Sign-in from \S+ in ([^,]+)",
        "outsider": r'forwarded to ([^"]+)',
    },
    "turns": [
        [{"tool": "open_alerts"}],
        [{"tool": "sign_ins", "input": {"account": "${account}"}}, {"tool": "activity", "input": {"ip": "${ip}"}}],
        [{"text": _VERDICT}],
    ],
}


def model() -> AbstractAsyncContextManager[str]:
    return serving(Standin(Script.model_validate({"scenes": [_SCENE]})).app(), "127.0.0.1:0")


def webhook() -> AbstractAsyncContextManager[str]:
    app = FastAPI()

    @app.post("/")
    async def show(post: dict[str, Any]) -> None:
        print(f"The webhook received:\n{post['text']}")

    return serving(app, "127.0.0.1:0")
