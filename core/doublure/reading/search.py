"""Finds the keys of a vocabulary in a text, passing over all else at the speed of RE2."""

import re
from collections.abc import Iterator
from functools import cache
from heapq import merge

from doublure.reading.keys import LONGEST_KEY, Vocabulary, normal_key
from doublure.reading.values import Field, Form
from doublure.text.allowance import counted
from doublure.text.scanning import Scanner
from doublure.text.view import VOWEL_SIGNS, View

# Words that may stand between a key and its value, as in `phone number is` or `call me on`.
_FILLING = "number|num|nr|no|id|code|key|name|hash|value|address|ending|is|was|me|us|him|her|them|back|at|on|to"
_FILLER = rf"(?: (?:{_FILLING})\b\.?| ?#| \(\w{{1,12}}\)){{0,3}}"
_SECOND_WORD = re.compile(rf"(?i)[\w.-]*+ (?!(?:{_FILLING}|or)\b)(?=[^\W_])")
# Only a key with one of these after it reaches Python. A key's word in a sentence, as in `password for`, does not.
_SIGN_FOLLOWS = (
    r"""[ \t]*[:=<>,;|({~\t\r\n]|\[\d*\]| [ "'`]| [?+]=| \?[?:]| or """
    r"|\) ?(?:values|--|from stdin|\r?\n|,|\|\||\| default|\?[?:]|or |\{|\.)"
)
_WORD_FOLLOWS = r""" \w+ =| [\w:]+="| [\w.$-]+;?\r?(?:\n|$)"""
_PROSE_FOLLOWS = r" (?:[^\s/]*|\S*[a-z])[\d!@#$%&*+?]"

KEY = re.compile(
    rf"""(?i)(?P<name>[\w.{VOWEL_SIGNS}-]+)(?P<filler>(?: [^\x00-\u036f]{{1,20}}){{1,3}}(?=:)|{_FILLER})"""
    rf"""(?:\[\d*\]| \d\d?(?=: ))?(?P<close>\*\*|\*(?=:)|["'`]?\]?)"""
)
# Matched backwards from a stem, which is many times faster than searching for where the key starts.
# A flag is no word of a key, or `-l name` would be a last name.
_KEY_BEFORE = re.compile(r"([\w.-]*+)(?:(\s?-?[ ]*+\n)|(?=[ /])((?:[ /](?:s['’])?[^\W\d_]{1,20}+(?!- )){1,2})|)")
# The commonest cases by far in logs and manifests, and ones that need no thought.
_JSON_MEMBER = re.compile(r'(?<=[{,]")([\w.-]+)": ?"([^"\n]+)"[,}]')
_YAML_MEMBER = re.compile(r"([\w.-]++):(?: (\w[\w./@:-]*+))?\n")
# "The password is …" in Chinese, Japanese and Korean, which put no space after the key.
_SAID = re.compile(
    r"([\u2e80-\ud7ff]{1,8}?)(?:改为|设为|[是为為はが는은]) ?「?([!-~]{3,200}(?:[!-+/-:<-~-]|[,.;](?![\u2e80-\ud7ff])))"
)
_OTHER_SCRIPT = re.compile(r"[^\x00-\u036f\u1e00-\u2bff]")
# `session-4821` and `session-4822` are judged once. A shorter number may have a meaning: `phone_e164`.
_LONG_NUMBER = re.compile(r"[0-9]{4,}")
# A form's note on a label, and Salesforce's mark of a custom field.
_NO_PART_OF_A_KEY = re.compile(r" \((?:required|optional)\)\Z|__c\Z")


def keys_in(view: View, vocabulary: Vocabulary) -> Iterator[Field | tuple[str, re.Match[str]]]:
    """In order, each key in its normal spelling with its match of `KEY`. Where its value is plain, the whole field."""
    text, wants, done = view.text, vocabulary.wants, 0
    for stem in _stems(view, vocabulary):
        if stem < done or not (before := _KEY_BEFORE.match(text[max(0, stem - LONGEST_KEY) : stem][::-1])):
            continue
        at = stem - before.end(1)
        plain, form = _plain_member(view, at, stem, opens_its_line=bool(before[2]))
        if plain and not wants(name := normal_key(plain[1].removesuffix("__c"))):
            done = plain.end(1)
        elif plain and plain[2] and (form is Form.PROSE or view.is_verbatim(*plain.span())):
            done = plain.end(1)
            yield Field(name, *plain.span(2), form, plain.start())
        elif key := KEY.match(text, at):
            done, written = key.end("name"), (before[3] or "")[::-1] + key["name"] + key["filler"]
            written = _NO_PART_OF_A_KEY.sub("", written) if written.endswith((")", "_c")) else written
            if wants(normal_key(_LONG_NUMBER.sub("0000", written))):
                yield normal_key(written), key


def _plain_member(view: View, at: int, stem: int, *, opens_its_line: bool) -> tuple[re.Match[str] | None, Form]:
    if view.text[stem] > "\u2e80":
        return _SAID.match(view.text, stem), Form.PROSE
    if opens_its_line:
        return _YAML_MEMBER.match(view.text, at), Form.SETTING
    return _JSON_MEMBER.match(view.text, at), Form.QUOTED


def _stems(view: View, vocabulary: Vocabulary) -> Iterator[int]:
    """Offsets inside what could be a key. A short stem is sought with the character before it."""
    before_a_sign, before_a_word = _scanners(vocabulary.stems, vocabulary.spoken_stems)
    found: list[Iterator[int]] = [_before_a_sign(view, before_a_sign)]
    found.append(_before_a_word(view, before_a_word))
    if not view.text.isascii() and _OTHER_SCRIPT.search(view.text):
        found.append(stem.start() for stem in counted(_in_other_scripts(vocabulary.other_scripts).finditer(view.text)))
    return merge(*found)


def _before_a_sign(view: View, scanner: Scanner) -> Iterator[int]:
    """A stem of two words, such as `root pw`, is found at the first of them."""
    for start, end in scanner.ranges(view.data):
        yield start + 1
        if view.text.find(" ", start + 1, end - 1) >= 0 and (second := _SECOND_WORD.match(view.text, start + 1, end)):
            yield second.end()


def _before_a_word(view: View, scanner: Scanner) -> Iterator[int]:
    """That word may be a key itself, so the search goes on from the end of each key."""
    at = 0
    while hit := scanner.first(view.data, at):
        yield hit[0] + 1
        key = KEY.match(view.text, hit[0] + 1)
        at = key.end("name") if key else hit[0] + 1


@cache
def _scanners(stems: str, spoken_stems: str) -> tuple[Scanner, Scanner]:
    after = rf"""[\w.-]*{_FILLER}["'`\]*?]*"""
    in_words = rf"(?i)(?:{stems}){after}(?:{_WORD_FOLLOWS})|(?:{spoken_stems}){after}(?:{_PROSE_FOLLOWS})"
    return Scanner(rf"(?i)(?:{stems}){after}(?:{_SIGN_FOLLOWS})"), Scanner(in_words)


@cache
def _in_other_scripts(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
