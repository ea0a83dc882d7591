"""New examples: templates filled with names, and labelled sentences with other names or in another case."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from doublure.text.view import fold
from training.captions import Captions, Translation
from training.examples import ORDINARY_WORD, ORGANISATION, PERSON, PLACE, UNSURE, Example, Mention, replaced
from training.names import Names, script_of, traditional

_CHOICE = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<([PFNOLTXUDCRKYZ#])>")
_SHORT = re.compile(r"\w+(?: \w+)?")
_LABELS = {"P": PERSON, "F": PERSON, "N": PERSON, "O": ORGANISATION, "L": PLACE, "U": UNSURE}
_TIMESTAMPS = ("2021-03-04", "2021-03-04 10:15:00,123", "2021-03-04T10:15:00Z", "Mar 14 10:15:00", "10:15")
# News and encyclopaedias give too few sentences in which a bare name is the subject.
_PRONOUNS = {
    "zh": re.compile("(?<![其吉利])[他她](?![们人])"),
    "ja": re.compile(
        "(?<![一-鿿])(?:彼女|彼|私|僕|自分|あなた|男性|女性|男|少年|少女|同氏|同容疑者)(?=[はがのをにとも])"
    ),
}
# How often a template is used, beside one in Latin letters.
_WEIGHTS = {"cyrillic": 2, "zh": 1.5, "ja": 2, "captions": 10}
_WITH_OTHER_WORDS = 0.35
_NAMES_AMONG_CAPTIONS = 0.35
_FONTS = (
    "Arial,Avenir,Baskerville,Bodoni,Calibri,Cambria,Cantarell,Century Gothic,Comic Sans MS,Consolas,Courier New,"
    "DejaVu Sans,Didot,Droid Sans,Fira Code,Franklin Gothic,Futura,Garamond,Geneva,Georgia,Gill Sans,Helvetica Neue,"
    "Helvetica,Inconsolata,Inter,Lato,Liberation Mono,Lucida Grande,Menlo,Merriweather,Monaco,Montserrat,Noto Sans,"
    "Nunito,Open Sans,Oswald,Oxygen,Palatino,Poppins,Raleway,Roboto,Segoe UI,Tahoma,Times New Roman,"
    "Trebuchet MS,Verdana"
).split(",")
_RANKS = [""] * 16 + "Senior Junior Lead Chief Head Principal Assistant Regional".split()
_FIELDS = (
    "Account,Accounting,Admin,Backend,Branch,Business,Compliance,Content,Customer,Data,Database,Design,Engineering,"
    "Field,Finance,Front,General,Head,Help,Human Resources,IT,Legal,Logistics,Main,Marketing,Network,Office,Operations,"
    "Payroll,Platform,Product,Project,Purchasing,Quality,Research,Sales,Security,Service,Site,Software,Staff,Support,"
    "System,Technical,Training,Warehouse,Web"
).split(",")
_ROLES_AND_UNITS = (
    "Administrator Analyst Architect Assistant Consultant Coordinator Department Desk Developer Director Division "
    "Engineer Intern Lead Manager Office Officer Operator Owner Specialist Staff Supervisor Team Technician Unit"
).split()


class Inventor:
    def __init__(
        self,
        names: Names,
        technical: Sequence[Example],
        messages: Sequence[Translation],
        captions: Captions,
        draw: random.Random,
    ) -> None:
        self._names = names
        self._captions = captions
        self._keys = sorted(
            {english.lower().replace(" ", "_") for _, english, _ in messages if _SHORT.fullmatch(english)}
        )
        self._fillers = [text for text, doubts in technical if not doubts and len(text) < 60 and text[0].isalpha()]
        self._draw = draw

    def from_templates(self, file: str, count: int) -> Iterator[Example]:
        templates = list(_templates(file))
        weights = [_WEIGHTS.get(script, 1) for script, _ in templates]
        for script, template in self._draw.choices(templates, weights, k=count):
            chosen = _CHOICE.sub(lambda choice: self._draw.choice(choice[1].split("|")), template)
            yield self._recased(self._filled(chosen.replace("¦", "|").strip(), script), 0.14)

    def varied(self, example: Example, language: str) -> Example:
        if self._draw.random() < (0.55 if language == "ja" else 0.4):
            example = _with_pronouns_as_people(example, language)
            example = replaced(example, lambda name, label: self._another(name, label, language))
        if language == "zh" and self._draw.random() < _WITH_OTHER_WORDS:
            example = replaced(example, self._another_chinese_word)
        if language == "zh" and self._draw.random() < 0.15:
            text = traditional(example.text)
            return example._replace(text=text) if len(text) == len(example.text) else example
        return self._recased(example, 0.05)

    def joined_to(self, example: Example, others: Sequence[Example]) -> Example:
        """The Chinese sentences are single clauses, whereas written Chinese strings several together."""
        if not example.text.endswith(".") or self._draw.random() < 0.6:
            return example
        text, mentions = self._draw.choice(others)
        shifted = [(start + len(example.text), end + len(example.text), label) for start, end, label in mentions]
        return Example(f"{example.text[:-1]},{text}", [*example.mentions, *shifted])

    def _another(self, name: str, label: str, language: str) -> str:
        if label in (UNSURE, ORDINARY_WORD):
            return name
        script = script_of(name)
        script = language if script in ("han", "katakana") else script
        if not script:
            return name
        if label == PERSON:
            is_full = " " in name or (language == "ja" and self._draw.random() < 0.55)
            return self._names.person(self._draw, script, 1 + is_full)
        if self._draw.random() < 0.4:
            return name
        if label == ORGANISATION:
            return self._names.organisation(self._draw, script)
        return self._names.draw(self._draw, PLACE, script)

    def _another_chinese_word(self, word: str, label: str) -> str:
        """The sentences hold few of the language's words, and a word that is new to the network looks like a name."""
        is_swapped = label == ORDINARY_WORD and self._draw.random() < 0.35
        return self._names.chinese_word_like(self._draw, word) if is_swapped else word

    def _filled(self, template: str, script: str) -> Example:
        text = ""
        mentions: list[Mention] = []
        for index, part in enumerate(_SLOT.split(template)):
            if not index % 2:
                text += part
                continue
            slot, names_script = self._in_a_captions_place(part) if script == "captions" else (part, script)
            value = self._value(slot, names_script)
            if slot in _LABELS:
                mentions.append((len(text), len(text) + len(value), _LABELS[slot]))
            text += value
        return Example(text, mentions)

    def _in_a_captions_place(self, slot: str) -> tuple[str, str]:
        """A slot and a script. Wherever a caption stands a name may too, so that the place alone decides nothing."""
        if slot in "CR" and self._draw.random() < _NAMES_AMONG_CAPTIONS:
            return self._draw.choice("PPFFFOOOL"), "cyrillic" if self._draw.random() < 0.06 else "latin"
        return slot, "latin"

    def _value(self, slot: str, script: str) -> str:
        draw, names = self._draw, self._names
        match slot:
            case "P" | "F" | "N":
                return names.person(draw, script, {"P": 2, "F": 1}.get(slot) or draw.choice([1, 2]))
            case "O":
                return names.organisation(draw, script)
            case "L":
                return names.draw(draw, PLACE, script)
            case "Z":
                return draw.choice([names.person(draw, "latin", 1), names.draw(draw, PLACE, "latin")])
            case "U":
                return fold(names.person(draw, "latin")).lower().replace(" ", draw.choice([".", ""]))
        return self._other_value(slot)

    def _other_value(self, slot: str) -> str:
        draw = self._draw
        match slot:
            case "T":
                return draw.choice(self._names.products)
            case "C":
                return self._captions.draw(draw)
            case "R":
                return f"{draw.choice(_RANKS)} {draw.choice(_FIELDS)} {draw.choice(_ROLES_AND_UNITS)}".strip()
            case "K":
                return draw.choice(self._keys)
            case "Y":
                return draw.choice(_FONTS)
            case "X":
                return draw.choice(self._fillers)
            case "D":
                return draw.choice(_TIMESTAMPS)
        return str(draw.randrange(10 ** draw.randint(1, 4)))

    def _recased(self, example: Example, lower_share: float) -> Example:
        chance = self._draw.random()
        if chance > 0.975:
            return replaced(example, lambda name, _: name.upper())
        text = (
            example.text.upper() if chance > 0.965 else example.text.lower() if chance < lower_share else example.text
        )
        return example._replace(text=text) if len(text) == len(example.text) else example


def _with_pronouns_as_people(example: Example, language: str) -> Example:
    found = _PRONOUNS[language].finditer(example.text) if language in _PRONOUNS else ()
    return example._replace(mentions=[*example.mentions, *((*pronoun.span(), PERSON) for pronoun in found)])


def _templates(file: str) -> Iterator[tuple[str, str]]:
    script = ""
    for line in Path(__file__).with_name(file).read_text().splitlines():
        if line.startswith("["):
            script = line.strip("[]")
        elif not line.startswith("#"):
            yield script, line
