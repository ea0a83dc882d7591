"""What the columns of a table of people would be called, judged by their cells.

A column is taken whole, so that `Will` is masked for the `Ngozi` above it, and a bare number for the name beside it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from doublure.text.lexicon import PARTICLES, any_of, is_coined, is_everyday, is_technical, long_list, split_words, words
from doublure.text.view import fold
from doublure.values.classes import Kind
from doublure.values.gazetteer import look_up

_ADDRESS = re.compile(r"([\w.+-]+)@(?!\dx\.)[\w-]+\.[\w.-]+")
_NAME = re.compile(r"[^\W\d_]+(?:(?:[ '’-]|,? |\. )[^\W\d_]+){0,4}")
_LOGIN = re.compile(r"[A-Za-z][a-z0-9._-]{2,30}")
_NO_TIME = r"(?!1[4-9]\d{8}(?:\d{3}){0,2}\Z|(?:19|20)\d\d[.-]?[01]\d[.-]?[0-3]\d)"
_PHONE = re.compile(rf"{_NO_TIME}(?![1-3]\d{{8}}\Z)[+-]{{0,2}}(?:[ ()-]{{0,2}}\d){{9,13}}")
# Too long for a count, and neither an amount nor an IP address.
_OTHER_NUMBER = re.compile(rf"{_NO_TIME}(?![\d.]*\.\d+\Z)\d(?:[ .-]?\d){{10,17}}")
_STREET = re.compile(r"\d[\d/-]{0,8}[A-Za-z]?,? [^\W\d_].{4,60}|[^\W\d_][^\d]{4,60} \d{1,4}[A-Za-z]?")
_POSTAL_CODE = re.compile(r"\d{4,6}|\d{2,5}-\d{3,4}|\d{3} \d\d|\d{4} ?[A-Z]{2}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d]")
_PASSWORD = re.compile(r"(?=.*[A-Za-z]{2})(?=.*\d)(?=.+[!@#$%^&*?])(?!.*(?:@.+\.|\$\{?[A-Z_]{3}))[\w!@#$%^&*?.-]{8,40}")
_DIGEST = re.compile(r"[0-9a-f]{32,128}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_COMMIT = 40
_EMPTY = frozenset({"", "null", "none", "\\n", "n/a", "-"})
_SHORTEST_PART = _FEWEST_ALONE = 3
# The lists lack many names, and all that are words too.
_LISTED = 1 / 3
# A region or a second line may stand between a street, its town and its code.
_NEAR = (-3, -2, -1, 1, 2)
_LONGEST_NUMBER, _WIDEST_STEP = 20, 50

_GIVEN, _SURNAME, _FULL_NAME = "first name", "last name", "full name"


class _Cell(NamedTuple):
    text: str
    parts: list[str]
    """Its words in lower case, if it could be a name."""
    mailbox: str
    """Of the e-mail address in its row."""

    @property
    def is_in_its_mailbox(self) -> bool:
        return any(
            len(part) >= _SHORTEST_PART and part in self.mailbox and not _is_no_ones(part) for part in self.parts
        )


def is_a_header(row: Sequence[str]) -> bool:
    return not _has_data(row) and all(words("given-names").isdisjoint(split_words(fold(cell))) for cell in row)


def _has_data(row: Sequence[str]) -> bool:
    return any("@" in cell or cell.lstrip("+(")[:1].isdigit() for cell in row)


def titles_of(rows: Sequence[Sequence[str]]) -> dict[int, str]:
    """By position. There are none unless a column holds names or logins."""
    # One row of nothing but words is a list, as of months.
    if len(rows) == 1 and not _has_data(rows[0]):
        return {}
    columns = list(zip(*map(_cells_of, rows), strict=True))
    titles = dict(_names(columns))
    names = [columns[at] for at in titles]

    def add(title: str, test: Callable[[_Cell], object], among: Iterable[int] = range(len(columns))) -> list[int]:
        free = (at for at in among if at not in titles and 0 <= at < len(columns))
        found = [at for at in free if _most(test, columns[at]) and not _count_up(columns[at])]
        titles.update(dict.fromkeys(found, title))
        return found

    # The first column is a row's key.
    later = range(1, len(columns))
    logins = [at for at, column in enumerate(columns) if at not in titles and _are_logins(column, names)]
    titles |= dict.fromkeys(logins, "username")
    if titles:
        add("password", _of_the_form(_PASSWORD))
        # A commit stands beside its author too.
        add("client id", lambda cell: _DIGEST.fullmatch(cell.text) and (logins or len(cell.text) != _COMMIT), later)
    if names:
        add("mobile", _of_the_form(_PHONE))
        add("customer number", _of_the_form(_OTHER_NUMBER), later)
        towns = add("city", _is_a_town)
        streets = add("address", _is_a_street, (town + step for town in towns for step in _NEAR))
        beside = (town + step for town in towns for step in (-1, 1) if town + step)
        add("zip", _of_the_form(_POSTAL_CODE) if streets else _is_only_a_postal_code, later if streets else beside)
    return titles


def _of_the_form(form: re.Pattern[str]) -> Callable[[_Cell], object]:
    return lambda cell: form.fullmatch(cell.text)


def _is_a_street(cell: _Cell) -> bool:
    """As against `3 days ago`. One in everyday words has its word for a street, by which it is found anyway."""
    return bool(_STREET.fullmatch(cell.text)) and not all(map(is_everyday, split_words(fold(cell.text))))


def _is_only_a_postal_code(cell: _Cell) -> bool:
    return bool(_POSTAL_CODE.fullmatch(cell.text)) and not _YEAR.fullmatch(cell.text)


def _count_up(column: Sequence[_Cell]) -> bool:
    """As the keys of rows do."""
    numbers = [int(cell.text) for cell in column if cell.text.isdecimal() and len(cell.text) < _LONGEST_NUMBER]
    return len(numbers) > 1 and all(0 < later - earlier < _WIDEST_STEP for earlier, later in pairwise(numbers))


def _cells_of(row: Sequence[str]) -> list[_Cell]:
    mailbox = next((address[1].lower() for address in map(_ADDRESS.fullmatch, row) if address), "")
    return [_Cell(text, split_words(fold(text)) if _NAME.fullmatch(text) else [], mailbox) for text in row]


def _most(test: Callable[[_Cell], object], column: Sequence[_Cell], share: float = 1 / 2) -> bool:
    """A value that is repeated counts once."""
    passes = {cell.text: bool(test(cell)) for cell in column if cell.text.lower() not in _EMPTY}
    return sum(passes.values()) >= len(passes) * share > 0


def _names(columns: Sequence[Sequence[_Cell]]) -> Iterator[tuple[int, str]]:
    taken = -1
    for at, column in enumerate(columns):
        if at <= taken:
            continue
        has_an_initial = at + 1 < len(columns) and all(len(cell.text.rstrip(".")) < 2 for cell in columns[at + 1])
        beside = (other for other in (at + 1 + has_an_initial, at - 1) if taken < other < len(columns))
        if not _most(_could_be_a_surname, column):
            continue
        if _most(lambda cell: " " in cell.text, column) and _most(_is_a_full_name, column, _LISTED):
            yield (taken := at), _FULL_NAME
        elif _most(_is_a_given_name, column, _LISTED):
            if (surnames := next((one for one in beside if _are_surnames(columns[one], column)), None)) is not None:
                yield from ((at, _GIVEN), (surnames, _SURNAME))
                taken = max(at, surnames)
            elif _are_given_names_alone(column):
                yield (taken := at), _GIVEN


def _are_given_names_alone(column: Sequence[_Cell]) -> bool:
    """With no surnames beside them, it takes several, or an e-mail address in the row."""
    listed = {cell.text for cell in column if cell.parts and cell.parts[0] in words("given-names")}
    is_shown = len(listed) >= _FEWEST_ALONE or _most(lambda cell: cell.mailbox, column)
    return is_shown and _most(lambda cell: not (cell.text.islower() or _is_a_town(cell)), column)


def _is_a_full_name(cell: _Cell) -> bool:
    parts = [part for part in cell.parts if len(part) > 1 and part not in PARTICLES]
    if " " not in cell.text or len(parts) < 2 or not all(map(_could_be_a_name, parts)):
        return False
    return (cell.is_in_its_mailbox or any(_is_given(part, cell) for part in parts[:2])) and not _is_a_town(cell)


def _is_a_given_name(cell: _Cell) -> bool:
    if not cell.parts or not all(map(_could_be_a_name, cell.parts)):
        return False
    has_its_initial = cell.text[0].isupper() and cell.mailbox.startswith(cell.parts[0][0])
    return _is_given(cell.parts[0], cell) or (cell.text[0].isupper() and cell.is_in_its_mailbox) or has_its_initial


def _is_given(word: str, cell: _Cell) -> bool:
    """One that is a word too needs an e-mail address in its row."""
    return word in words("given-names") or (bool(cell.mailbox) and word in words("name-words"))


def _are_surnames(column: Sequence[_Cell], given: Sequence[_Cell]) -> bool:
    is_written_alike = _most(lambda cell: cell.text.islower(), column) == _most(lambda cell: cell.text.islower(), given)
    are_places = _most(_is_a_country, column) or (_most(_is_a_town, column) and _most(_kind_of_place, given))
    return is_written_alike and not are_places and _most(_could_be_a_surname, column)


def _could_be_a_surname(cell: _Cell) -> bool:
    parts = [part for part in cell.parts if len(part) > 1 and part not in PARTICLES]
    return bool(parts) and (cell.is_in_its_mailbox or all(map(_could_be_a_name, parts)))


def _could_be_a_name(word: str) -> bool:
    if word in words("name-words") or word in words("given-names") or word in long_list("surnames"):
        return True
    return is_coined(word)


def _is_no_ones(word: str) -> bool:
    return word in any_of("placeholders", "shared-accounts") or (is_technical(word) and word not in words("name-words"))


def _are_logins(column: Sequence[_Cell], names: Sequence[Sequence[_Cell]]) -> bool:
    """People choose their own too, so a third that are made from a name or a mailbox will do."""
    made = 0
    for at, cell in enumerate(column):
        known = [*split_words(cell.mailbox), *(part for own in names for part in own[at].parts)]
        telling = (one for one in known if len(one) >= _SHORTEST_PART and not _is_no_ones(one))
        if _LOGIN.fullmatch(cell.text):
            made += any(one in cell.text.lower() for one in telling) or _spells_a_name(cell)
    return made * 3 >= len(column) and _most(lambda cell: _LOGIN.fullmatch(cell.text), column)


def _spells_a_name(cell: _Cell) -> bool:
    given, *others = split_words(cell.text)
    return bool(cell.mailbox and others) and cell.text.islower() and given in words("given-names")


def _is_a_town(cell: _Cell) -> bool:
    return _kind_of_place(cell) == Kind.CITY


def _is_a_country(cell: _Cell) -> bool:
    return _kind_of_place(cell) == Kind.COUNTRY


def _kind_of_place(cell: _Cell) -> str | None:
    return entry.kind if cell.parts and (entry := look_up(cell.text)) else None
