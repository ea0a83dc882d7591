"""Secrets that a key names. The less the key and the syntax tell, the more the value must look like a secret."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from doublure.reading.generated import case_runs, has_a_word, is_a_long_one
from doublure.reading.keys import normal_key, words
from doublure.reading.values import Field, Form
from doublure.recognisers.fields import Classified
from doublure.recognisers.keys import Sense, Strength, built_in
from doublure.recognisers.secrets.code import is_code, is_words
from doublure.recognisers.secrets.grades import PHRASE, SHORTEST, Grade, grade
from doublure.recognisers.secrets.vocabulary import is_a_word, is_an_address, is_an_exclamation
from doublure.text.lexicon import is_common, is_everyday, is_generic, is_software, is_unknown_in_english
from doublure.text.view import View
from doublure.values.classes import Kind

# The least that a value must look like, by how much its key says.
_NEEDS = {
    Strength.SURE: Grade.WORDS,
    Strength.GOOD: Grade.MIXED,
    Strength.FAIR: Grade.MIXED,
    Strength.WEAK: Grade.RANDOM,
}
_ENDS_OF_A_KEY = ("_pass", "_pw", "_secret")
_SHORT_FOR_A_PASSWORD = ("_pass", "_pw", "_clave")
_FEWEST_DIGITS, _DIGITS_OF_A_TIME = 12, 13
_REACH_OF_A_LOGIN = 40
_FIRST_LINE = re.compile(r"[^\r\n]++(?=\r?\n)")
_SHORT_CODE_KEY = re.compile(r"(?:^|_)(?:pin|cvv|cvc|otp|door)(?:_code|_2|_is)?$")

_OF_A_REFUSAL = re.compile(r"(?:^|_)(?:wrong|invalid|incorrect)_password$")
_OF_A_SCREEN_OR_COLUMN = re.compile(r"(?:^|_)(?:reset|forgot|hide|show|col|column)_password$")
_NAMES_SUCH = re.compile(r"(?i:(?:reset|forgot|hide|show)[_-]?password[a-z_-]*)|[a-z]+_password|[^\0-\x7f]+")
_LETTERS_AND_DIGITS = re.compile(r"(?=.*[a-z]).*[\d!@#$%&*]")
_CAPTION_OF_A_KEY = re.compile(r"(?=.*[^\0-\x7f])(?:API[ -]?[^\W\d_]+|[^\W\d_]+ API)")
# Chinese and Japanese go on after a comma or a bracket, with no space.
_BEFORE_UNSPACED_TEXT = re.compile(r"[!-~]{4,200}?(?=[,(;.][\u2e80-\ud7ff])")
_HOLDS_MESSAGES = re.compile(r"(?:[a-z]+_)?(?:errors?|messages|labels|placeholders)_")
_MECHANISM = re.compile(r"(?!.*masterauth).*auth=(?:[A-Z\d-]+|[a-z-]+\d?)")
_AFTER_A_FILES_NAME = re.compile(r":\d+:")  # grep's `/etc/pam.d/common-password:25:`
# An ExternalSecret's `secretKey` is the name that a value is to have.
_REMOTE_REFERENCE_FOLLOWS = re.compile(r"""["']?,?\s{1,40}"?remoteRef"?:""")
_OPENS_A_USERS_ID = "auth0|"
# Cloud Run's option, and Gradle's notation.
_TAKES_SUCH = re.compile(r"(?:--(?:set|update)-secrets[= ]\S*|\b(?:androidx|com|org|io)(?:\.[a-z]+)+:)\Z")
_NAME_AND_VERSION = re.compile(r"(?:(?:\w++=)?+[\w-]++:(?:\d[\w.-]*+|latest)(?:,|\Z))++")
_LONGEST_POINTER = 200
_IN_AN_ARN = re.compile(r"\barn:\S+\Z")
# It names a conversation or a trace far more often than it opens one.
_SESSION_UUID = re.compile(r".*session_?id=[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ENCODED = re.compile(r"[\w+/][\w+/=.~:%|\n -]{15,}")
_SHORT_KEY = re.compile(r"(?=.{0,14}[g-zG-Z])(?=.{0,14}\d)[A-Za-z\d+@,!#%^&*]{12,15}")
_NUMBER = re.compile(
    r"v\d+\.\d+\.\d+[\w.+/-]*|(?:[~^]|[<>]=?)?\d+\.\d+\.\d+(?:[-.](?i:alpha|beta|rc|dev|next|final|snapshot|release)[.\d]*:?)?"
    r"|\d+(?:\.\d+){1,3}=\w+_\d+|\d+(?:\.\d+){2}-\d(?:(?:ubuntu|build|\+deb)[\du.]+)?"  # as conda and apt pin one
    r"|\d+\.\d+\.\d+(?:\(@?[\w./-]+@\d[\w.-]*\))+"  # as pnpm locks one
    r"|\((?:\d:)?\d+\.\d[a-z\d.+~-]*\)|\d+(?:\.\d+)+-r\d+|\d:\d+\.\d+[a-z\d.+~-]*"
    r"|[-+]?\d+(?:[.,_]\d+)*[a-z]{0,2}|0x[0-9a-fA-F]{1,16}|\d{4}-\d\d-\d\d[T \d:.Z+-]*"
)
# `ledger-tls-v2`, `prod/db2/password`, `CRAM-MD5`, `TestLogin2`, an address, a host, or a grammar's `1*digit`.
_NAME = re.compile(
    r"[a-z][a-z\d./_-]*[-_/.]v?\d{1,2}|[a-z\d_.-]*[a-z]/[a-z][a-z\d/_.:-]*|[A-Z]{2,}\d*(?:[-_][A-Z]*\d{0,4})+"
    r"|Test[A-Z_][\w/#.-]+|[\d.]+(?::\d+)?|[a-z\d-]+(?:\.[a-z\d-]+)*(?:\.[a-z]{2,8}|:\d{2,5})|\d\*.*"
    r"|[a-z]+(?:-[a-z]+\d?)+-secret"
)
# A dependency with its version, or the targets that a Makefile's rule needs.
_OF_A_BUILD = re.compile(r"[a-z][a-z\d-]*:\d+(?:\.\d+){2}|[a-z.-]+/[a-z./-]+(?: [a-z]+(?:-[a-z]+)+){2,}")
_WORDS_WITH_A_SIGN = re.compile(r"[A-Za-z]++[!@#$%^&*+][\w!@#$%^&*+]*+")
_SNAKE_CASE = re.compile(r"[a-z]+(?:_[a-z]+)+")
_UNDER_A_LINE_OF_YAML = re.compile(r"(?m)^[ -]*+[\w.-]++:(?: [^\n]*[^,({\s])?\r?\n[ -]*+[\w.-]++: \Z")
_SEVERAL_WORDS = re.compile(r"[a-z]+(?:[_ ][a-z]+){1,5}")
# As Google issues them. Without its spaces, one shows by a row of consonants.
_APP_PASSWORD = re.compile(r"[a-z]{4}(?: [a-z]{4}){3}|(?=[a-z]{0,11}[^\Waeiouy]{5})[a-z]{16}")
_SIZED = re.compile(r"(?:[a-z]+_)+[a-z]*(?:16|32|64|128|256)")  # `pass force_zip64 to …`
_NAMING_WORD = re.compile(
    r"(?i)secret|token|passw|pass$|pwd$|cred|auth|cert|tls|key|config|account|registry|api|prod|app|name"
)


def find(view: View, classified: Classified) -> Iterator[tuple[int, int]]:
    last = (0, 0)
    for (key, start, end, form, key_at), sense in _with_first_lines(view, _in_their_context(classified)):
        if view.text[key_at - 1 : key_at] == ":" and _IN_AN_ARN.search(view.text, max(0, key_at - 80), key_at):
            continue
        if _points_to_one(view.text, start, end):
            continue
        if _AFTER_A_FILES_NAME.match(view.text, start - 1) and view.text[key_at - 1 : key_at] == "/":
            continue
        end = _end_in_a_sentence(view, start, end, form)
        if form is Form.SETTING and sense.strength is Strength.SURE and _is_yaml_and_no_name(view.text, start, end):
            form = Form.QUOTED
        # What lies inside a secret is withheld with it.
        if last[0] <= start and end <= last[1]:
            continue
        if form is Form.SETTING and _is_one_in_a_form(view, start, end, key, sense.strength):
            yield (last := (start, end))
            continue
        is_a_set_phrase = form is Form.SETTING and key.endswith("_passphrase")
        found = grade(view.text, start, end, quoted=form is Form.QUOTED or is_a_set_phrase)
        is_unmistakable = form is Form.QUOTED and found is Grade.RANDOM and is_a_long_one(view.text[start:end])
        is_unmistakable |= form is Form.QUOTED and found > Grade.WORDS and _is_a_short_key(key, view.text[start:end])
        if is_unmistakable or (
            found > Grade.NOTHING and _is_secret(key, sense.strength, view.text[start:end], form, found)
        ):
            yield (last := (start, end))


def _points_to_one(text: str, start: int, end: int) -> bool:
    """Or to a user, or to a package that is named for secrets."""
    if _REMOTE_REFERENCE_FOLLOWS.match(text, end) or text.endswith(_OPENS_A_USERS_ID, 0, start):
        return True
    is_versioned = _NAME_AND_VERSION.fullmatch(text, start, min(end, start + _LONGEST_POINTER))
    return bool(is_versioned and _TAKES_SUCH.search(text, max(0, start - _LONGEST_POINTER), start))


def _in_their_context(classified: Classified) -> Iterator[tuple[Field, Sense]]:
    """`pass` and `clave` have other senses, but not just after a login."""
    fields = classified.get(Kind.SECRET, ())
    users = classified.get(Kind.USER, ()) if fields else ()
    logins = sorted(field.end for field, sense in users if sense.strength is Strength.SURE)
    for field, sense in fields:
        before = bisect_right(logins, field.key_at)
        follows_a_login = before and field.key_at - logins[before - 1] <= _REACH_OF_A_LOGIN
        is_sure = follows_a_login and field.form is Form.QUOTED and f"_{field.key}".endswith(_SHORT_FOR_A_PASSWORD)
        yield field, sense._replace(strength=Strength.SURE) if is_sure else sense


def _with_first_lines(view: View, fields: Iterator[tuple[Field, Sense]]) -> Iterator[tuple[Field, Sense]]:
    """A string that is folded over lines may read as a sentence, where its first line does not."""
    for field, sense in fields:
        yield field, sense
        if view.text.endswith((": '", ': "'), 0, field.start) and (line := _FIRST_LINE.match(view.text, *field[1:3])):
            yield field._replace(end=line.end()), sense


def _is_one_in_a_form(view: View, start: int, end: int, key: str, strength: Strength) -> bool:
    """A form sends a space as a plus. What someone typed into a password's field is no sentence about it."""
    if view.text.find(" ", start, end) < 0:
        return False
    written, joined = view.raw[slice(*view.raw_range(start, end))], view.text[start:end].replace(" ", "+")
    found = grade(joined, 0, len(joined)) if "+" in written and " " not in written else Grade.NOTHING
    return found > Grade.NOTHING and _is_secret(key, strength, joined, Form.SETTING, found)


def _is_yaml_and_no_name(text: str, start: int, end: int) -> bool:
    """In YAML, `orchard_pass` is no variable. In code, the line above ends in a comma or a bracket."""
    value = text[start:end]
    if not (_SNAKE_CASE.fullmatch(value) and _UNDER_A_LINE_OF_YAML.search(text, max(0, start - 300), start)):
        return False
    return not all(is_generic(word) or _NAMING_WORD.match(word) for word in value.split("_"))


def _end_in_a_sentence(view: View, start: int, end: int, form: Form) -> int:
    if form is not Form.QUOTED and (unspaced := _BEFORE_UNSPACED_TEXT.match(view.text, start, end)):
        return unspaced.end()
    word = view.folded[start:end] if form is Form.PROSE else ""
    return end - (word.endswith((".", "?")) or is_an_exclamation(word))


def _is_secret(key: str, strength: Strength, value: str, form: Form, found: Grade) -> bool:
    """Whether `value`, written in `form` under `key`, is a secret and not code or prose."""
    needed = _NEEDS[strength]
    if needed is Grade.RANDOM and (not _ENCODED.fullmatch(value) or _SESSION_UUID.fullmatch(f"{key}={value}")):
        return False
    if needed is Grade.RANDOM and _is_a_settings_name(value):
        return False
    if is_code(value, form) or _is_about_one(key, value, form) or _MECHANISM.fullmatch(f"{key}={value}"):
        return False
    if strength < Strength.SURE and (_OF_A_BUILD.fullmatch(value[:200]) or is_an_address(value)):
        return False
    if _NUMBER.fullmatch(value):
        return _is_a_secret_number(key, strength, value, form)
    is_a_message = _HOLDS_MESSAGES.match(key) and value[0].isupper() and value.count(" ") > 2
    if is_a_message or ((found is Grade.WORDS or value[-2:-1] > "\u2e80") and _is_a_label(key, value, form)):
        return False
    in_doubt = form in (Form.LOOSE, Form.PROSE)
    # Under `secretKey`, a chart has the name of a key in a Secret.
    is_a_keys_name = key.endswith("secret_key") and PHRASE.fullmatch(value)
    # A variable such as `MONITORING_SECRETS` says where they are kept.
    is_set = form is Form.ENVIRONMENT and not (key.endswith("secrets") and _NAMING_WORD.search(value))
    is_explicit = (strength is Strength.GOOD and not is_a_keys_name) or is_set
    # Under `radius_secret`, a word is the secret unless it reads as the name of one.
    if key == "secret" or key.endswith("_secret"):
        is_explicit |= value.isalpha() and value.islower() and _is_coined(value) and not _NAMING_WORD.search(value)
        is_explicit |= form is Form.QUOTED and _is_a_passphrase(value)
    # In code, `pass` also ends a test's or a compiler's names, but those are given words of the trade.
    if f"_{key}".endswith(("pass", "_pw")) and form is Form.QUOTED:
        is_explicit |= value.isalpha() and value.islower() and not is_everyday(value)
    is_explicit |= bool(_APP_PASSWORD.fullmatch(value)) and not all(map(is_common, value.split()))
    # No name of a Secret, a file or a variable has such a sign after a letter.
    is_explicit |= f"_{key}".endswith(_ENDS_OF_A_KEY) and bool(_WORDS_WITH_A_SIGN.fullmatch(value))
    if needed is Grade.MIXED and is_explicit and not in_doubt:
        return len(value) >= SHORTEST[Grade.MIXED] - 1
    if needed > Grade.WORDS and found < Grade.RANDOM and _is_a_name(value, form):
        return False
    needed = max(needed, Grade.MIXED) if in_doubt else needed
    return found >= needed and len(value) >= SHORTEST[needed]


def _is_about_one(key: str, value: str, form: Form) -> bool:
    """`ForgotPassword` names a screen, and `WRONG_PASSWORD` a code or a message, unless a test gives it a password."""
    if _OF_A_SCREEN_OR_COLUMN.search(key):
        return _NAMES_SUCH.fullmatch(value) is not None
    is_a_code = _OF_A_REFUSAL.search(key) and (form is Form.QUOTED or value.isdigit())
    return bool((is_a_code and not _LETTERS_AND_DIGITS.match(value)) or _CAPTION_OF_A_KEY.fullmatch(value))


def _is_a_secret_number(key: str, strength: Strength, value: str, form: Form) -> bool:
    shortest = 3 if _SHORT_CODE_KEY.search(key) else 4 if strength is Strength.SURE else SHORTEST[Grade.RANDOM]
    if strength is Strength.GOOD and len(value) != _DIGITS_OF_A_TIME:
        shortest = min(shortest, _FEWEST_DIGITS)
    if key.endswith(_ENDS_OF_A_KEY) and form in (Form.QUOTED, Form.ENVIRONMENT) and not value.endswith("000"):
        shortest = min(shortest, SHORTEST[Grade.MIXED])
    return value.isdigit() and len(value) >= shortest


def _is_a_short_key(key: str, value: str) -> bool:
    """Too short to be sure of by its look, but with digits among its letters as no name of a key has them."""
    is_short = f"_{key}".endswith("_key") and _SHORT_KEY.fullmatch(value) is not None
    return is_short and len(case_runs(value)) > 5 and not has_a_word(value)


def _is_coined(word: str) -> bool:
    return is_unknown_in_english(word) and not is_software(word)


def _is_a_settings_name(value: str) -> bool:
    """`LSRequiresIPhoneOS` changes case as often as a random key, which holds no long word."""
    return value.isalpha() and any(len(word) > 5 and is_common(word.lower()) for word in words(value[:200]))


def _is_a_passphrase(value: str) -> bool:
    """The name of a Kubernetes Secret has no underscore or space, and a variable's name says what it holds."""
    if _SEVERAL_WORDS.fullmatch(value) and not any(map(_NAMING_WORD.match, words(value))):
        return True
    # With a capital it may be a caption, which is made of words that a dictionary has.
    return (
        " " in value
        and bool(_SEVERAL_WORDS.fullmatch(value.lower()))
        and all(map(is_unknown_in_english, value.lower().split()))
    )


def _is_a_label(key: str, value: str, form: Form) -> bool:
    """A constant that spells its own name, a form's caption in any language, or the next word of a short sentence."""
    spelt = normal_key(value)
    is_a_caption = value[0].isupper() or not value.isascii()
    is_a_phrase = " " in value or (value[0] > "\u2e80" and not any(map(str.isascii, value.rstrip("?:"))))
    if f"_{spelt}_" in f"_{key}_" or (is_a_caption and is_a_phrase and built_in().kind_of(value) == Kind.SECRET):
        return True
    return built_in().is_a_phrase(spelt) or (form is Form.DIRECTIVE and is_a_word(value))


def _is_a_name(value: str, form: Form) -> bool:
    """Whether a short value under a key such as `token` or `auth`, which have other senses, is likely no secret."""
    if form is Form.PROSE and is_words(value) and (_SIZED.fullmatch(value) or not re.search(r"\d\d$", value)):
        return True
    if PHRASE.fullmatch(value):
        return bool(_NAMING_WORD.search(value))
    if _NAME.fullmatch(value[:200]) or (" " in value and form is not Form.QUOTED):
        return True
    return not re.search(r"\d|[a-z][!@#$%^&*]{2}", value) and (is_words(value) or len(value) < 10)
