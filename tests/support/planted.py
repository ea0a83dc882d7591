"""Invented private values for the cluster tests, and a search for them in any spelling."""

import base64
import re
from urllib.parse import unquote

HOST = "pg-main-prod-01.par.norvik.internal"
ADDRESS = "10.42.7.15"
NETWORK = "10.42.0.0/16"
EMAIL = "mara.lindqvist@norvik.fr"
PERSON = "Mara Lindqvist"
STRANGER = "Tobias Okonkwo"  # stands only in prose, so only the detector's model can find him
PHONE = "+33 6 44 71 20 93"
PASSWORD = "-".join(["Tr0ub4dor", "horse", "91"])
TOKEN = "_".join(["ghp", "Zk3v9QpL2mXw7RtY5bNc8HsD4fGj6AeU1oVi"])

FILE = f"""\
# Owner: {PERSON} <{EMAIL}>, {PHONE}
# Please ask {STRANGER} before you change this file.
database:
  host: {HOST}
  address: {ADDRESS}
  network: {NETWORK}
  pool: 5
  password: {PASSWORD}
deploy:
  repository: https://github.com/norvik/ledger-api
  token: {TOKEN}
"""

# Each part that would give a value away by itself.
PARTS = ("norvik", "pg-main", "lindqvist", "okonkwo", "ledger-api", ADDRESS, NETWORK, PHONE[4:], PASSWORD, TOKEN[4:])


def _spellings(part):
    """The part with any short separator between its words, and inside base64 at each alignment."""
    yield re.compile(r"(?<!\d)" + r"[\W_]{1,3}".join(re.findall(r"[^\W_]+", part)), re.IGNORECASE)
    for shift in range(3):
        whole = part.encode()[shift:]
        if len(encoded := base64.b64encode(whole[: len(whole) // 3 * 3]).decode()) >= 8:
            yield re.compile(re.escape(encoded))


def leaks(text, parts=PARTS):
    """The planted parts that `text` holds."""
    plain = unquote(re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text))
    return [part for part in parts if any(spelling.search(plain) for spelling in _spellings(part))]
