"""Made-up words, one for each private word. A surrogate keeps lower, upper or title case, and nothing else."""

from collections.abc import Callable, Iterator

from doublure.surrogates import accidents, coinage, escapes, first_letters, suffixes
from doublure.surrogates.atoms import is_role_word
from doublure.surrogates.journal import Entry, Journal
from doublure.surrogates.suffixes import RESERVED_SUFFIX, SUFFIX_SO_FAR, among_alternatives
from doublure.text.edits import Edit

_NAME, _THING = "name", "thing"

Case = Callable[[str], str]


def _as_is(word: str) -> str:
    return word


def spelling(written: str) -> tuple[str, Case]:
    """A key, and the case that gives `written` from it. Any other spelling is a key of its own."""
    lower = written.lower()
    if written != lower:
        for case in (str.capitalize, str.upper):
            if case(lower) == written:
                return lower, case
    return written, _as_is


def _spelling_of_a_name(written: str) -> tuple[str, Case]:
    """A script with no case has none to keep, and a surrogate reads as a name only with a capital."""
    return (written, str.capitalize) if written.isalpha() and written.lower() == written.upper() else spelling(written)


def _case_of(surrogate: str) -> Case:
    """A model may write the two parts in camel case."""
    return str.upper if surrogate.isupper() else str.capitalize if surrogate[0].isupper() else _as_is


class Words:
    """A word's surrogate restores wherever it stands, unless ordinary words spell it by accident."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._surrogates = journal.table("words", dict[str, str])
        self._domain_surrogates = journal.table("domains", dict[tuple[str, str], str])
        self._suffixes = journal.table("suffixes", dict[str, str])
        self._variants = journal.table("variants", dict[str, str])
        """The surrogates of numbers that had to be quoted, and of spellings with escapes."""
        self._escaped = journal.table("escaped words", dict[str, str])
        """The spelling with escapes, by its surrogate as that was sent."""
        self.mapped_roles = journal.table("mapped roles", dict[str, bool])
        """The words for roles that have a surrogate, other than as the name of a person or a place."""
        self.bare_numbers = journal.table("bare numbers", dict[str, bool])
        """The numbers whose word format 1 issued. That word stays their surrogate, with no quotes."""
        self._issued = journal.finder("issued words", str)
        journal.packing_readers |= {"word": self._read_word, "domain": self._read_domain, "variant": self._read_variant}

    def has(self, written: str) -> bool:
        return spelling(written)[0] in self._surrogates

    def mask(self, written: str, *, is_a_name: bool = False) -> str:
        key, case = _spelling_of_a_name(written) if is_a_name else spelling(written)
        return case(self._surrogate(key, is_a_name))

    def mask_escaped(self, written: str, plain: str, *, is_a_name: bool) -> str:
        """A surrogate that restores to `written` where escapes belong, and to `plain` elsewhere."""
        if written not in self._variants and self.has(written):
            return self.mask(written)
        key, case = _spelling_of_a_name(plain) if is_a_name else spelling(plain)
        if written not in self._variants:
            self._journal.write("variant", key, case(self._invent(key, written, is_a_name=is_a_name)), note=written)
        return self._variants[written]

    def mask_number(self, number: str) -> str:
        """A surrogate apart from the one that the same digits have inside a string."""
        if number not in self._variants:
            self._journal.write("variant", number, self._invent(number, "number"))
        return self._variants[number]

    def mask_domain(self, written: str, suffix: str) -> tuple[str, str]:
        """The word before a public suffix, and that suffix, which becomes `example`.

        The word's first suffix shares its surrogate. Each later one needs another, to be told apart.
        """
        (key, case), (suffix_key, suffix_case) = spelling(written), spelling(suffix)
        if (key, suffix_key) not in self._domain_surrogates:
            surrogate = self._surrogate(key, is_a_name=False)
            if surrogate in self._suffixes:
                surrogate = self._invent(key, suffix_key)
            self._journal.write("domain", key, surrogate, note=suffix_key)
        return case(self._domain_surrogates[key, suffix_key]), suffix_case(RESERVED_SUFFIX)

    def misplaced_escapes(self, masked: str, lowered: bytes) -> list[Edit]:
        """Each surrogate that would lose its escapes where it stands, with the spelling that it must give back."""
        found = sorted(self._issued.find(lowered)) if self._escaped else ()
        spellings = (Edit(start, end, self._escaped.get(masked[start:end], "")) for start, end, _ in found)
        return [edit for edit in spellings if edit.new and not escapes.fits(edit.new, masked, edit.start)]

    def suffixes_in_patterns(self, masked: str, lowered: bytes) -> Iterator[Edit]:
        """The edits that make `.(fr|internal)` match what `.fr` has become."""
        for start, end, _ in sorted(self._issued.find(lowered)):
            suffix = self._suffixes.get(masked[start:end].lower())
            if suffix and (place := among_alternatives(suffix, masked, end)):
                yield Edit(*place, RESERVED_SUFFIX)

    def find(self, text: str, lowered: bytes) -> Iterator[Edit]:
        has_escaped = bool(self._escaped)
        for edit, surrogate in first_letters.find(text, lambda word: self._issued.payloads.get(word.encode())):
            yield from self._with_its_suffix(text, edit, surrogate)
        for start, end, real in self._issued.find(lowered):
            if accidents.is_an_accident(text, start, end):
                continue
            if has_escaped and (escaped := self._escaped.get(text[start:end])) and escapes.fits(escaped, text, start):
                yield Edit(start, end, escaped)
                continue
            if not (surrogate := text[start:end]).islower():
                surrogate, real = surrogate.lower(), _case_of(surrogate)(real)
            yield from self._with_its_suffix(text, Edit(start, end, real), surrogate)

    def _with_its_suffix(self, text: str, word: Edit, surrogate: str) -> list[Edit]:
        if not (suffix := self._suffixes.get(surrogate)):
            return [word]
        if after := suffixes.restored_after(text, word.end, suffix):
            return [Edit(word.start, after[1], word.new + after[0])]
        place = among_alternatives(RESERVED_SUFFIX, text, word.end)
        return [Edit(*place, suffix), word] if place else [word]

    def unfinished(self, text: str, lowered: bytes, start: int) -> int:
        held = self._issued.unfinished(lowered, start)
        first = max(start, len(text) - coinage.LONGEST - suffixes.LONGEST_SPELLING)
        for at, end, _ in self._issued.find(lowered[first:]):
            at, end = first + at, first + end
            has_a_suffix = text[at:end].lower() in self._suffixes
            if accidents.REST_SO_FAR.match(text, end) or (has_a_suffix and SUFFIX_SO_FAR.match(text, end)):
                held = min(held, at)
        bracket = first_letters.SO_FAR.search(text, max(start, len(text) - first_letters.LONGEST_SPELLING))
        return min(held, bracket.start()) if bracket and self._issued.payloads else held

    def _surrogate(self, key: str, is_a_name: bool) -> str:
        if (surrogate := self._surrogates.get(key)) is None:
            surrogate = self._invent(key, is_a_name=is_a_name)
            self._journal.write("word", key, surrogate, _NAME if is_a_name else _THING)
        return surrogate

    def _invent(self, *subject: str, is_a_name: bool = False) -> str:
        candidates = coinage.coined(self._journal.seed, *subject, is_a_name=is_a_name, taken=self._surrogates.writes)
        return next(word for word in candidates if self._is_free(word))

    def _is_free(self, word: str) -> bool:
        """It is no real word that was masked, and does not start with another surrogate."""
        data = word.encode()
        starts = (data[:length] for length in range(len(data), coinage.SHORTEST - 1, -1))
        return not any(map(self._issued.may_hold, starts)) and word not in self._surrogates

    def _read_word(self, entry: Entry) -> None:
        self._surrogates[entry.real] = entry.surrogate
        self._issued.add(entry.surrogate.encode(), entry.real)
        if not entry.kind and entry.real[-1:].isdigit():
            self.bare_numbers[entry.real] = True
        if entry.kind != _NAME and is_role_word(entry.real):
            self.mapped_roles[entry.real] = True

    def _read_domain(self, entry: Entry) -> None:
        self._domain_surrogates[entry.real, entry.note] = entry.surrogate
        self._suffixes[entry.surrogate] = entry.note
        self._issued.add(entry.surrogate.encode(), entry.real)

    def _read_variant(self, entry: Entry) -> None:
        self._variants[entry.note or entry.real] = entry.surrogate
        if entry.note:
            self._escaped[entry.surrogate] = entry.note
        self._issued.add(entry.surrogate.lower().encode(), entry.real)
