"""Random ids of no known service, where their place shows that they stay: in a setting, a link or a DNS record.

Such a value may be an id or a key. Its surrogate restores, so taking one for the other does not stop the agent.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from doublure.reading.generated import case_runs
from doublure.reading.keys import normal_key, words
from doublure.recognisers.codes.cloud import GUID, is_private
from doublure.recognisers.rules import ByForm, Range
from doublure.recognisers.secrets.code import is_words
from doublure.text.lexicon import is_common
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.public import is_public_host

_SEGMENT = re.compile(r"[\w-]{8,}")
_HEX = re.compile(r"[0-9a-f]+|[0-9A-F]+")
_UUID = re.compile(GUID)
_PIECE = re.compile(r"[A-Za-z0-9]{15,}")
_FEWEST_RUNS, _SHORTEST_WORD = 5, 5
_COMMIT = re.compile(r"[0-9a-fA-F]{40}")
# A commit, an object of Xcode's, a number, what is as long as a digest or a public key, or one of Java's ciphers.
_NO_ID = re.compile(rf"{_COMMIT.pattern}|[0-9A-F]{{24}}|0x\w+|AAAA\w+|\w{{43,}}|\w+[Ww]ith(?:Hmac|RSA|EC|SHA)\w+")


def _is_opaque(written: str) -> bool:
    return not is_words(written) and any(map(str.isdigit, written)) and is_private(written)


def _is_random(piece: str) -> bool:
    """It changes between cases and digits as no name does."""
    has_a_word = any(len(word) >= _SHORTEST_WORD and is_common(word.lower()) for word in words(piece))
    return len(case_runs(piece)) >= _FEWEST_RUNS and _is_opaque(piece) and not has_a_word


# The id in a link to a shared document, a meeting, a chat or a check, which opens it to whoever has the link.
_LINK = (
    r"(?:(?:docs|drive|meet|script)\.google\.com|forms\.gle|goo\.gl|zoom\.us|notion\.s(?:o|ite)|dropbox\.com"
    r"|airtable\.com|figma\.com|miro\.com|trello\.com|hackmd\.io|discord\.(?:gg|com)|slack\.com|hc-ping\.com|nosnch\.in"
    r"|cronitor\.link|dns\.(?:nextdns\.io|controld\.com))/[\w./=?&-]+"
)


def _in_a_link(view: View, start: int, end: int) -> Iterator[Range]:
    for segment in _SEGMENT.finditer(view.folded, view.folded.index("/", start), end):
        if not is_words(segment[0]):
            yield segment.span()


# Whatever it looks like, this opens a meeting or a group.
_INVITATION = (
    r"\b(?:discord\.(?:gg|com/invite)/(\w{5,32})|meet\.google\.com/([a-z]{3}-[a-z]{4}-[a-z]{3})|meet\.jit\.si/([\w-]{4,80})"
    r"|t\.me/(?:\+|joinchat/)([\w-]{8,32})|whereby\.com/([\w-]{4,80})|meetup-join/19:meeting_([\w-]{20,80})"
    r"|teams\.(?:live|microsoft)\.com/meet/(\d{10,16}))"
)
_RANDOM_STEP = r"https?://[\w.:-]+(?:/[\w.-]+){0,8}/[A-Za-z0-9]{15,64}(?:$|[^\w.%+=-])"
_HOST_AND_PATH = re.compile(r"://([\w.-]+)[^/]*(/[\w./-]+)")
_STEP = re.compile(r"(?<=/)[A-Za-z0-9]{15,64}(?![\w.-])")
# On such a host of a public service, a path is a customer's.
_SERVES_CUSTOMERS = ("api.", "app.", "calendar.", "console.", "dash.", "dashboard.", "discovery.", "embed.", "hooks.")
_OF_A_REPOSITORY = re.compile(r"/(?:blob|tree|raw|commits?|archive|compare|src|badges?|c|\+|image)/")


def _in_a_private_path(view: View, start: int, end: int) -> Iterator[Range]:
    """A random step of the path is an id, or a key to what the host serves."""
    url = _HOST_AND_PATH.search(view.folded, start, end)
    if not url or (is_public_host(url[1].lower()) and not url[1].lower().startswith(_SERVES_CUSTOMERS)):
        return
    for step in _STEP.finditer(view.folded, *url.span(2)):
        is_a_revision = _HEX.fullmatch(step[0]) and _OF_A_REPOSITORY.search(view.folded, url.start(2), step.start())
        if _is_random(step[0]) and not is_a_revision and not _COMMIT.fullmatch(step[0]):
            yield step.span()


# A program's constant or a setting that is given one fixed id: of an account, a board or a vault at some service.
_CONSTANT = r"""\b[A-Z][A-Z_]*_ID["']? *[:=] *["']?[\w-]{9,64}(?:$|[^\w.(-])"""
_ID_OF_ONE_RUN = re.compile(
    r"(?:REQUEST|TRACE|SPAN|COMMIT|BUILD|RUN|JOB|MESSAGE|INVOCATION|BOOT|KEY|SECRET|SESSION)_ID"
)


def _in_a_constant(view: View, start: int, end: int) -> Iterator[Range]:
    *_, value = _SEGMENT.finditer(view.folded, start, end)
    if _is_opaque(value[0]) and not _ID_OF_ONE_RUN.search(view.folded, start, value.start()):
        yield value.span()


# A value that twice has a digit before a letter, and is all that its line sets.
_SETTING = r"""(?m)[\w"'] *(?:=>|:=|[:=]) *["']?((?:[\w.-]*\d[A-Za-z]){2}[\w.-]*)["']?[,;]?[ \t]*(?:\r?$|#|//)"""
_KEY_OF_A_LINE = re.compile(
    r"""(?:\S+:\d+:)?[\W\d]*+(?:[A-Za-z]+ ){0,4}[$"']?([A-Za-z_][\w-]+)["']? *(?:=>|:=|=|:(?=[ "'])) *["']?"""
)
_LONGEST_LEAD = 160
# A key with one of these words holds what is public, is worked out from content, or lasts for one run.
_NOT_A_TEAMS = frozenset(
    "sha md hash digest checksum sum crc etag integrity fingerprint thumbprint signature public pub pubkey publickey"
    " rev revision ref reference commit parent head version tag image icon file filename path blueprint"
    " request trace span correlation invocation build run job message msg event boot session container nonce ray"
    " tool call response uid fp kid prev gravatar guid".split()
)
_IDS = ("id", "uuid")


def _in_a_setting(view: View, start: int, end: int) -> Iterator[Range]:
    text = view.folded
    lead = text[max(0, start - _LONGEST_LEAD) : start].rpartition("\n")[2]
    if not (line := _KEY_OF_A_LINE.fullmatch(lead)):
        return
    key = normal_key(line[1]).split("_")
    if line[1].lower() in (*_IDS, "_id") or not _NOT_A_TEAMS.isdisjoint(key):
        return
    # A program makes UUIDs and digests for its own ends, so their key must say whose id they are.
    if _UUID.fullmatch(text, start, end):
        yield from [(start, end)] if key[-1] in _IDS and _is_opaque(text[start:end]) else ()
    elif _PIECE.fullmatch(text, start, end) or key[-1] in _IDS:
        pieces = (piece for piece in _PIECE.finditer(text, start, end) if not _NO_ID.fullmatch(piece[0]))
        yield from (piece.span() for piece in pieces if _is_random(piece[0]))


# In a statement or among arguments, where its quotes show that it is written out.
_ASSIGNED_UUID = rf"""\w(?:Id|_id|ID) ?= ?["']({GUID})["']"""


def _in_a_statement(view: View, start: int, end: int) -> Iterator[Range]:
    named = _NAMES_IT.search(view.folded, max(0, start - _LONGEST_LEAD // 2), start)
    if named and _NOT_A_TEAMS.isdisjoint(normal_key(named[1]).split("_")):
        yield from _whole(view, start, end)


# It stands by itself, and has both cases and a digit.
_IN_THREE_ALPHABETS = (
    r"""(?:^|[\s"'`:=(,>|])([A-Za-z0-9]*(?:[a-z]\d*[A-Z][A-Za-z]*\d|\d[A-Za-z]*[a-z][A-Z]|[A-Z]\d+[a-z]|[a-z]\d+[A-Z])"""
    r"""[A-Za-z0-9]*)(?:$|[\s"'`<),;@\\]|[.:]\s)"""
)
_SHORTEST_ALONE, _FEWEST_RUNS_ALONE = 16, 8
_NAMES_IT = re.compile(r"(?<![\w-])((?:[A-Za-z]++ (?=(?i:id)\b))?[\w-]++)\W{1,6}\Z")
# The line above, a value that SOPS has encrypted, or a hash in a lock file.
_IN_ENCODED_TEXT = re.compile(r"(?:[A-Za-z0-9+/]{30}\W{1,40}|\bENC\[[^\]\s]*|\bh1:)\Z")


def _alone(view: View, start: int, end: int) -> Iterator[Range]:
    """No person writes such a word, so some service has issued it."""
    text, token = view.folded, view.folded[start:end]
    if len(token) < _SHORTEST_ALONE or _NO_ID.fullmatch(token) or len(case_runs(token)) < _FEWEST_RUNS_ALONE:
        return
    before = text[max(0, start - _LONGEST_LEAD // 2) : start]
    key = normal_key(named[1]).split("_") if (named := _NAMES_IT.search(before)) else []
    if _NOT_A_TEAMS.isdisjoint(key) and _is_random(token) and not _IN_ENCODED_TEXT.search(before):
        yield start, end


# A token that proves a domain to be someone's, in a zone file or in DNSControl.
_IN_A_TXT_RECORD = r'''\bTXT(?:[ \t]+|\("[^"\n]{0,80}", ?)"(?:[\w-]{1,60}[:=])?([\w-]{20,128})"'''


# A document puts in backticks what its reader is to type, so it names something that lasts.
_IN_BACKTICKS = rf"`({GUID}|[0-9a-f]{{32}}|\d{{12}}|1[0-3]\d{{11}})`"
_OF_AN_OWNER = re.compile(
    r"(?i)\b(?:aws|account|project|organi[sz]ation|tenant|subscription|zone|workspace|identity)s?\b"
)
_OF_A_DIGEST = re.compile(r"(?i)\b(?:md5|hash|checksum|digest)")
_ABOVE = 400


def _in_a_document(view: View, start: int, end: int) -> Iterator[Range]:
    """Where its line, or the head of its table, says whose it may be."""
    *above, line = view.folded[max(0, start - _ABOVE) : start].split("\n")
    rows = takewhile(lambda row: row.startswith("|"), reversed(above)) if line.startswith("|") else ()
    said = " ".join([*rows, line])
    if _OF_AN_OWNER.search(said) and not _OF_A_DIGEST.search(said) and is_private(view.folded[start:end]):
        yield start, end


def _whole(view: View, start: int, end: int) -> Iterator[Range]:
    if _is_opaque(view.folded[start:end]):
        yield start, end


BY_FORM = (
    ByForm(Kind.CLOUD_ID, _IN_A_TXT_RECORD, _whole),
    ByForm(Kind.CLOUD_ID, _CONSTANT, _in_a_constant),
    ByForm(Kind.CLOUD_ID, _SETTING, _in_a_setting, gives_way=True),
    ByForm(Kind.CLOUD_ID, _IN_THREE_ALPHABETS, _alone, gives_way=True),
    ByForm(Kind.CLOUD_ID, _ASSIGNED_UUID, _in_a_statement, gives_way=True),
    ByForm(Kind.CLOUD_ID, _IN_BACKTICKS, _in_a_document, gives_way=True),
    ByForm(Kind.CLOUD_ID, _INVITATION),
    ByForm(Kind.CLOUD_ID, _LINK, _in_a_link),
    ByForm(Kind.CLOUD_ID, _RANDOM_STEP, _in_a_private_path),
)
BY_KEY = ()
