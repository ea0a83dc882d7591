"""The jq and yq programs that can be told to give none of a document's secret values.

They are kept narrow, since jq also quotes a value when it reports an error about it.
"""

import re

from doublure_hooks.shell.programs import Call

_OPTIONS = frozenset("-r -c -e -S -M -j --raw-output --compact-output --sort-keys".split())
_TEXT = r'"[^"\\]*"'
_ITEMS = r"\.items\[\d*\]\??"
# Not the annotations: `kubectl apply` keeps a copy of the data there.
_FIELD = r"\.(?:metadata\.(?:name|namespace|labels|creationTimestamp|resourceVersion|uid)|type|kind|apiVersion)"
_TIDYING = rf"(?:\|(?:\.\[\]|sort|unique|length|@tsv|@csv|join\({_TEXT}\)))*"
_OF_A_MAP = (
    rf"(?:keys(?:_unsorted)?(?:\[\])?|length|has\({_TEXT}\)|map_values\(length\)"
    r"|to_entries(?:\[\]\|?\.key|\|map\(\.key\)))"
)
_NAMES = rf"(?:(?:\.|\.items|\.data|\.data\.data)(?://\{{\}})?\|)?{_OF_A_MAP}{_TIDYING}"
_TERM = rf"(?:{_FIELD}|\({_NAMES}\))"
_TERMS = rf"{_TERM}(?:[,+](?:{_TERM}|{_TEXT}))*"
_MEMBER = rf"(?:\w+|{_TEXT}):{_TERM}"
_SENTENCE = rf'"(?:[^"\\]|\\[tn]|\\\((?:{_FIELD}|{_NAMES})\))*"'
_SELECTION = rf"(?:{_ITEMS}\|?)?(?:select\({_FIELD}[=!]={_TEXT}\)\|)*"
_SUMMARY = re.compile(
    rf"{_SELECTION}(?:{_NAMES}|(?:{_TERMS}|\[{_TERMS}\]|\{{{_MEMBER}(?:,{_MEMBER})*\}}|{_SENTENCE}){_TIDYING})"
)
_ONE_VALUE = re.compile(rf"(?:{_ITEMS})?(?:\.\w+|\.?\[{_TEXT}\]|\.{_TEXT})+(?:\|@base64d)?")
_LONGEST = 512


def gives_no_values(call: Call) -> bool:
    return bool(_SUMMARY.fullmatch(_program(call)))


def picks_a_value(call: Call) -> bool:
    return bool(_ONE_VALUE.fullmatch(_program(call)))


def _program(call: Call) -> str:
    if len(call.operands) != 1 or len(call.operands[0]) > _LONGEST or not dict(call.options).keys() <= _OPTIONS:
        return ""
    return "".join(call.operands[0].split())
