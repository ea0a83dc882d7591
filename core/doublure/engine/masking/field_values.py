"""What a field that the policy classifies really holds. That is all of its value, unless it plainly says otherwise."""

import re

from doublure.policy.masking import FieldRule
from doublure.text.lexicon import is_common, split_words
from doublure.text.spans import Span
from doublure.values.classes import PLACES, Kind
from doublure.values.domains import AZURE_REGION, REGION
from doublure.values.gazetteer import country_code, look_up
from doublure.values.notation import parse

_WHEREABOUTS = PLACES | {Kind.IP, Kind.COORDINATE}
# A label for these would make events with no place seem to share one. A query has the others for its own ends.
_NO_VALUE = re.compile(r"[-*?]|-?[01]|(?i:n/a|unknown|none|null|not available)|asc|desc|Point")
_NOT_ON_A_MAP = re.compile(rf"/[\w./-]+|https?://\S+|EventChannel|{REGION.pattern}|{AZURE_REGION.pattern}")
_AN_EXPRESSION = re.compile(
    r"(?:to_?string|to_?lower|to_?upper|lower|upper|coalesce|mv[a-z_]+)\([A-Za-z_.,]*\)?"
    r"|(?:[A-Za-z]+\.)+(?i:ip|city|country|[a-z_]+_(?:ip|name|code))|(?:src|dst|dest|source|client)_ip|IPAddress"
)
_OPENS_A_REMARK = re.compile(
    r"(?:(?:un)?(?:changed|usual|known|expected|familiar|trusted)|same|different|not|normal|suspicious|consistent)\b"
)
_NEXT_FIELD = re.compile(r",\S+[:=]")
_BETWEEN_ITEMS = re.compile(r"""[\s,;"'\[\]]+""")
_AN_ADDRESS = re.compile(r"\[([0-9a-fA-F:.]+)\]:\d{1,5}|([\d.]+):\d{1,5}|([0-9a-fA-F:./]+)")
_A_LIST = re.compile(r'\[\s*+(?:"[^"]++"\s*+,?\s*+)++\]')
_A_STRING = re.compile(r'"([^"]+)"')
_LONGEST = 300


def held(text: str, start: int, end: int, rule: FieldRule, *, is_quoted: bool) -> list[Span]:
    kind = rule.kind or ""
    if kind not in _WHEREABOUTS or end - start > _LONGEST:
        return [Span(start, end, kind)] if kind else []
    if not is_quoted and (another := _NEXT_FIELD.search(text, start, end)):
        end = another.start()
    value = text[start:end]
    if _NO_VALUE.fullmatch(value) or (not is_quoted and _is_written_about_it(value)):
        return []
    if kind == Kind.IP and (addresses := _addresses(text, start, end)):
        return addresses
    items = [one.span(1) for one in _A_STRING.finditer(text, start, end)] if _A_LIST.fullmatch(value) else []
    spans = [Span(*item, kind) for item in items or [(start, end)]]
    is_any_location = kind == Kind.PLACE and rule.path.lower().endswith(("location", "locations"))
    return _as_locations(text, spans) if is_any_location else spans


def _is_written_about_it(value: str) -> bool:
    """A query's expression, or a verdict's words: `Country: unchanged`."""
    parts = split_words(value)
    is_a_remark = _OPENS_A_REMARK.match(value) and value.isascii() and not any(map(str.isdigit, value))
    names_no_place = all(map(is_common, parts)) and not any(map(look_up, parts))
    return bool((is_a_remark and names_no_place) or _AN_EXPRESSION.fullmatch(value))


def _addresses(text: str, start: int, end: int) -> list[Span]:
    """Each without its port, if the value holds nothing else."""
    found = [(match, match.lastindex or 0) for match in _AN_ADDRESS.finditer(text, start, end)]
    rest = _BETWEEN_ITEMS.sub("", _AN_ADDRESS.sub("", text[start:end]))
    are_all = not rest and all(parse(match[group]) for match, group in found)
    return [Span(*match.span(group), Kind.IP) for match, group in found] if are_all else []


def _as_locations(text: str, spans: list[Span]) -> list[Span]:
    """A key as loose as `location` also holds a file or a cloud's region, and a country has its own label."""
    somewhere = (span for span in spans if not _NOT_ON_A_MAP.fullmatch(text, span.start, span.end))
    return [one._replace(kind=Kind.COUNTRY) if country_code(text[one.start : one.end]) else one for one in somewhere]
