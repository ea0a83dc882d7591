"""In URLs, connection strings and headers."""

import re

from doublure.recognisers.secrets.grades import Grade
from doublure.recognisers.secrets.syntaxes.syntax import Syntax

_TOKEN = r"[\w.~+/=:|-]"


def _is_a_port_and_a_query(value: str) -> bool:
    """The `@` is then an e-mail address's: `smtp://localhost:25?from=ops@…`."""
    return re.fullmatch(r"\d{2,5}/?\?[a-z_]*(?:from|to|sender|mail|user)=[\w.+-]+", value) is not None


SYNTAXES = (
    # Whoever has the link may start the automation, or broadcast.
    Syntax(r"\bzapier\.com/hooks/catch/(\d+/\w+)"),
    Syntax(r"\brtmps?://[\w.:-]+/(?:live2|app|rtmp)/([\w-]{16,})", Grade.MIXED),
    # URLs and connection strings. A password may hold `@`, so it runs to the last one before the host.
    Syntax(r"""://[^\s:/"'<>]*:([^\s/"'<>]+)@[\w\[$<{%-]""", unless=_is_a_port_and_a_query),
    Syntax(
        r"""://[\w.-]*:(\d*[^\s\d/"'@][^\s"'@]*)@[\w.-]+(?::\d+|/|\s|$)""", Grade.MIXED, unless=_is_a_port_and_a_query
    ),
    Syntax(r"://(?:[\w.-]{2,})?:(/[A-Za-z0-9+/=]+)@[\w.-]+", Grade.RANDOM),  # base64 may open with a slash
    Syntax(r"https?://([\w-]{20,})(?::|:x-oauth-basic)?@\w", Grade.RANDOM),
    Syntax(r"""\w:([^\s:"'/]+)@(?:tcp|unix)?\("""),
    Syntax(r"(?i)(?:jdbc:oracle:\w+:|\b(?:sqlplus|expdp|impdp)(?: -\w+)* )\w+/([^\s@]+)@"),
    Syntax(r"(?i)\b(?:sqlplus|expdp|impdp)(?: -\w+)* \w+/([^\s@/]+)(?:\s|$)", Grade.MIXED),
    Syntax(r"""(?i);(?:(?:shared)?access|account)key=([^\s;"']+)"""),
    Syntax(r"://[\w.-]+:\d+\+([\w-]{20,})", Grade.RANDOM),
    Syntax(r"[?&]code=([\w.~-]{20,})", Grade.RANDOM),  # OAuth's, which is exchanged for a token
    Syntax(r"://[\w.:-]+/rest/\d+/([a-z0-9]{16})\b"),  # a webhook of Bitrix24
    # A mailbox with its password straight after it.
    Syntax(
        r"\w@[\w-]+(?:\.[\w-]+)+(?:[:/|]| [/|] )([A-Z][A-Za-z]{2,}\d{2,}[!@#$%&*]*)(?:$|[^\w/.@-]|-->)", Grade.MIXED
    ),
    Syntax(r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{20,})", Grade.MIXED),
    Syntax(r"(?:discord(?:app)?\.com/api/webhooks|webhook\.office\.com/webhookb2)/([\w@/-]{30,})", Grade.MIXED),
    Syntax(r"/module/httptrap/[0-9a-f-]{36}/([\w-]{3,})", Grade.WORDS),
    Syntax(r"hc-ping\.com/([0-9a-f-]{36})", Grade.MIXED),
    # Headers.
    Syntax(
        r"""(?i)\bauthorization["'\]]* ?[:=,"'][ \["']*"""
        rf"(?:basic|bearer|token|bot|negotiate|ntlm|api-?key|ssws|splunk) ({_TOKEN}+)",
        punctuation=".",
    ),
    Syntax(rf"\b(?:[Bb]earer|Basic) ({_TOKEN}{{12,}})", Grade.RANDOM, "."),
)
