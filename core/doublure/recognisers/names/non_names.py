"""What stands in the place of a name and is none: a placeholder, a number, a constant or a form's caption."""

import re
from collections.abc import Callable
from typing import NamedTuple

from doublure.reading.keys import normal_key
from doublure.recognisers.keys import Strength, built_in
from doublure.text.lexicon import is_coined, is_common, split_words, words
from doublure.values.classes import Kind
from doublure.values.domains import AZURE_REGION, REGION
from doublure.values.references import holds_reference

_NUMBER = re.compile(
    r"v?[0-9][0-9._-]*[a-z]{0,2}|(?=.*[0-9])[0-9a-f]{7,}|[0-9a-f-]{36}|sha(?:256|512)|0x(?:0|[0-9a-f]{4,})"
)
_LETTERS_THEN_DIGITS = re.compile(r"[a-f]{2,5}[0-9]{3,8}")
# A machine's own number is written `br01`.
_INTERFACE = re.compile(
    r"(?:v?eth|ether|sfp|bond|br|vmbr|virbr|wlan|vlan|tun|tap|wg|docker|en[os])(?:0|[1-9][0-9]*)|(?:en|wl)p[0-9]+s[0-9]\w*"
)
_DEVICE = re.compile(
    r"(?:loop|sr|scd|fd|md|zram|dm-|disk)(?:0|[1-9][0-9]*)|(?:s|x?v)d[a-h][1-9]?|nvme\dn\d\w*|ttys?\d+|wlp\d+s\d+"
)
# A device calls itself after the end of its hardware address.
_NAMED_BY_HARDWARE = re.compile(r"[A-Z0-9]+_(?=[A-F]*[0-9])[0-9A-F]{6,12}")
_IMAGE_TAG = re.compile(
    r"(?:v?[0-9][0-9.]*|lts)(?:-(?:latest|alpine|slim|buster|bullseye|bookworm|trixie|jammy|noble)[0-9.]*)+"
)
_PLATFORM = re.compile(
    r"(?:x86_64|aarch64|arm(?:64|v\d\w?)?|riscv\d\d|i[36]86)-(?:unknown-|pc-|apple-|w64-)?"
    r"(?:linux|darwin|windows|none|mingw32)(?:-(?:gnu|musl|msvc|android)?(?:eabi(?:hf)?)?)?"
    r"|arm64-v8a|armeabi-v7a"
)
_PART_OF_AN_SSH_KEY = re.compile(r"ssh-(?:rsa|dss|ed25519)|ecdsa-sha2-nistp\d+|AAAA(?:B3NzaC1|C3NzaC1|E2VjZHNh).*")
_FILLER = re.compile(
    r"my(?:string|text|registry)|your[-_]?(?:username|org)/[\w-]+|remote[-_]?(?:host|server|machine|user)"
    r"|lorem ipsum\b.*"
)
_SOURCE_OF_UPDATES = re.compile(r"(?:git|github|gitlab|gitea|forgejo)-(?:releases|tags|refs)")
_OF_DOT_NET = re.compile(r"(?:Microsoft|System)(?:\.[A-Z]\w+)+")
_ICON_OR_RUNNER = re.compile(
    r"mdi-(?:account|server|domain|database)(?:-(?:circle|group|multiple|network|outline))*|fa-users?"
    r"|macos-(?:1[1-5]|26)|windows-20(?:19|2[25])"
)
_AGE_KEY = re.compile(r"age1[a-z0-9]{58}")
_TO_FILL_IN = re.compile(r"([nxyz])\1+(?:[.-]([nxyz])\2+)*")
_OPENS_A_SENTENCE = frozenset("they these those there each every both when which let".split())
_SAYS_THERE_IS_NONE = re.compile(r"(?:not?|non|sin|nao|nicht) (?:set|defin|[ck]onfigur|ass?ign|dispon|avail|found)\w*")
# Not among the placeholders, since that list also decides which words of a stored name are kept.
_NOBODY = ("unassigned", "vacant", "uid", "asc", "desc", "migrating", "migrated", "reverting", "reverted")
_ROBOTS = ("github-actions", "github actions", "github action", "gitlab ci", "dependabot", "renovate")
_ROBOTS_THAT_COMMIT = ("github", "gitlab", "copilot", "cursor agent")
_SQL_TYPES = ("text", "citext", "varchar", "bigint", "uuid", "inet", "jsonb")
_OPENS_AN_INDEX = ("IX_", "PK_", "FK_", "UQ_", "AK_")
_SERVICE_LABELS = ("_acme-challenge", "_dmarc", "_domainkey", "_mta-sts")
_NO_DEVICE = "nodev"
_LONGEST_WORD_AS_A_CONSTANT = 4


class Placed(NamedTuple):
    """A value, and what its place says of it."""

    value: str
    lower: str
    """Folded, and in lower case."""
    kind: str
    strength: Strength


def is_no_name(one: Placed) -> bool:
    return any(holds(one) for _, holds in _SIGNS)


def _is_a_number(one: Placed) -> bool:
    """Under a telling key, `abc1234` is a name, though it could be hex."""
    is_a_name = one.strength >= Strength.GOOD and _LETTERS_THEN_DIGITS.fullmatch(one.lower)
    return not is_a_name and _NUMBER.fullmatch(one.lower) is not None


def _is_an_interface(one: Placed) -> bool:
    may_be_one = one.kind == Kind.RESOURCE or (one.kind == Kind.HOST and one.strength < Strength.SURE)
    return may_be_one and _INTERFACE.fullmatch(one.value) is not None


def _describes_a_port(one: Placed) -> bool:
    """`ether2-master-local` and `dhcp-vlan60`, as against one that is named after a customer."""
    first, _, rest = one.value.partition("-")
    may_be_one = one.kind == Kind.PERSON or one.strength < Strength.SURE
    if not (rest and may_be_one):
        return False
    if _INTERFACE.fullmatch(first):
        return not any(map(is_coined, split_words(rest)))
    return first in ("dhcp", "pool") and _INTERFACE.fullmatch(rest) is not None


def _is_a_constant(one: Placed) -> bool:
    if not one.value.isupper() or one.kind not in (Kind.HOST, Kind.USER, Kind.NAMESPACE):
        return False
    if "_" in one.value:
        # Some databases write every name in capitals. A variable says what it holds, or has no coined word.
        is_a_name = any(map(is_coined, split_words(one.value))) and not built_in().kind_of(one.value)
        return not (is_a_name or _NAMED_BY_HARDWARE.fullmatch(one.value))
    return one.value.isalpha() and len(one.value) <= _LONGEST_WORD_AS_A_CONSTANT and is_common(one.lower)


def _is_a_caption(one: Placed) -> bool:
    key = normal_key(one.value.removesuffix(" (optional)"))
    # `nick` and `node` are keys, and also what a login and a machine are called.
    if one.value.islower() and one.kind != Kind.ORGANISATION:
        return False
    return built_in().is_a_phrase(key) and any(sense.kind == one.kind for sense in built_in().senses(key))


_SIGNS: tuple[tuple[str, Callable[[Placed], object]], ...] = (
    ("a placeholder", lambda one: one.lower in words("placeholders") or _TO_FILL_IN.fullmatch(one.value.lower())),
    ("what a generator fills fixtures with", lambda one: _FILLER.fullmatch(one.lower)),
    ("where Renovate looks for updates", lambda one: _SOURCE_OF_UPDATES.fullmatch(one.lower)),
    ("a number, a version or a digest", _is_a_number),
    ("an image's tag", lambda one: _IMAGE_TAG.fullmatch(one.lower)),
    ("part of an SSH key", lambda one: _PART_OF_AN_SSH_KEY.fullmatch(one.value)),
    ("the label of a well-known DNS record", lambda one: one.lower in _SERVICE_LABELS),
    ("an icon, or a runner of GitHub's", lambda one: _ICON_OR_RUNNER.fullmatch(one.value)),
    ("an age key", lambda one: _AGE_KEY.fullmatch(one.lower)),
    ("Ansible's name for the machine at hand", lambda one: one.lower.startswith("inventory_hostname")),
    ("a forge's robot", lambda one: one.lower in _ROBOTS),
    ("a program that commits", lambda one: one.kind == Kind.PERSON and one.lower in _ROBOTS_THAT_COMMIT),
    ("a cloud's region", lambda one: REGION.fullmatch(one.lower) or AZURE_REGION.fullmatch(one.lower)),
    ("a withheld secret", lambda one: holds_reference(one.value)),
    ("nobody", lambda one: one.lower in _NOBODY and one.kind in (Kind.PERSON, Kind.USER)),
    ("words that say there is none", lambda one: _SAYS_THERE_IS_NONE.fullmatch(one.lower) or one.lower == _NO_DEVICE),
    ("the start of a sentence", lambda one: one.lower in _OPENS_A_SENTENCE and one.kind == Kind.HOST),
    ("what a compiler calls its host", lambda one: one.kind == Kind.HOST and _PLATFORM.fullmatch(one.value)),
    ("an interface, which every machine has", _is_an_interface),
    ("a disk or a terminal", lambda one: one.kind == Kind.HOST and _DEVICE.fullmatch(one.lower)),
    ("a family of errors on Apple's systems", lambda one: one.value.endswith("ErrorDomain")),
    ("an index or a constraint", lambda one: one.kind == Kind.RESOURCE and one.value.startswith(_OPENS_AN_INDEX)),
    ("a column's type", lambda one: one.value in _SQL_TYPES),
    ("an interface with its purpose", _describes_a_port),
    ("what help text calls it", lambda one: one.value in (f"{one.kind.upper()}_NAME", f"{one.kind.upper()}_ID")),
    ("a namespace of .NET's own", lambda one: one.kind == Kind.NAMESPACE and _OF_DOT_NET.fullmatch(one.value)),
    ("a program's constant", _is_a_constant),
    ("a form's label, as in `first_name: Vorname`", _is_a_caption),
)
