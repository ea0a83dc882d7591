"""Writes tuning.jsonl and held-out.jsonl from the templates beside it: `python -m tests.corpus.generator`.

It needs Faker 40 (MIT licence, https://github.com/joke2k/faker), which supplies people's names and some national ids.
The tests read only the files that it wrote. The two corpora share no template and no value.

A template starts with a line `=== title`, then any of: `prose`; `file` (also shown numbered, and as a diff); `json`
(also shown inside a JSON string); `pick` (a sample takes six of its lines). In the text:

    «host»     a new value from `Inventor.host`; «host1» is the same throughout a sample, «host0» throughout a line
    «=^{7}»    random characters, not labelled; «%H:%M» is a time
    ‹os.path›  a look-alike that must stay
    ×3         at the start of a line, repeats it
    ¦          a column's edge; alone on a line, a table's rule
"""

import json
import re
from collections import Counter
from itertools import groupby, zip_longest
from pathlib import Path
from random import Random

from tests.corpus.generator.values import Inventor, Label

HERE = Path(__file__).parent
LEAST_VALUES = {"tuning": 100, "held-out": 200}
_NAMES = {"person", "organisation", "place", "city", "country"}
_ROWS = """ip email user service-account repository image project bucket cluster namespace resource organisation
street-address postal-code coordinate phone mac iban card national-id cloud-id host/domain host/bare secret/token
secret/password person/prose person/position place/prose city/prose country/prose""".split()
# While a text is laid out, each label stands between a private-use character that numbers it and a closing one.
_FIRST, _CLOSE = 0xE000, "\uf8ff"
_MARKS = re.compile("[\ue000-\uf8ff‹›]")


def read_templates(name):
    _, *parts = re.split(r"^=== (.*)\n", (HERE / f"{name}.txt").read_text(), flags=re.MULTILINE)
    return [
        (set(head.partition(":")[2].split()), body.rstrip("\n")) for head, body in zip(*[iter(parts)] * 2, strict=True)
    ]


def _fill(lines, inventor, taken):
    """The lines with their placeholders replaced and marked, and the labels."""
    labels, named = [], {}

    def invent(match):
        if match[1][0] in "=%":
            return inventor.fill(match[1][1:]) if match[1][0] == "=" else inventor.time(match[1])
        name, index = re.fullmatch(r"(e164|ipv6|[a-z]+)(\d)?", match[1]).groups()
        index = f"line {number}" if index == "0" else index
        while index is None or (name, index) not in named:
            value = named[name, index] = getattr(inventor, name)(index)
            if isinstance(value, Label) and value.value in taken:
                del named[name, index]
            else:
                break
        if not isinstance(value := named[name, index], Label):
            return value
        labels.append(value)
        return f"{chr(_FIRST + len(labels) - 1)}{value.value}{_CLOSE}"

    filled = []
    for line in lines:
        times, line = re.fullmatch(r"(?:×(\d+) )?(.*)", line).groups()
        for _ in range(int(times or 1)):
            number = len(filled)
            filled.append(re.sub("«(.+?)»", invent, line))
    return filled, labels


def _align(lines):
    for is_table, run in groupby(lines, lambda line: "¦" in line):
        block = list(run)
        yield from _table([line.split("¦") for line in block]) if is_table else block


def _table(rows):
    sizes = [[len(_MARKS.sub("", cell)) for cell in row] for row in rows]
    gap = 1 if any("|" in "".join(row) for row in rows) else 3
    widths = [max(column) + gap for column in zip_longest(*sizes, fillvalue=0)]
    lines = [
        "".join(cell + " " * (widths[at] - size[at]) for at, cell in enumerate(row)).rstrip()
        for row, size in zip(rows, sizes, strict=True)
    ]
    header = next(filter(None, lines))
    return [line or re.sub("[^|]", "-", header).replace("|", "+") for line in lines]


def _show(text, flags, draw):
    """As the file is, or as a tool shows it."""
    forms = ["plain"] * 3 + ["numbered", "numbered", "diff"] * ("file" in flags) + ["json"] * ("json" in flags)
    lines = text.split("\n")
    match draw.choice(forms):
        case "numbered":
            sign = draw.choice("\t→")
            return "\n".join(f"{number:6}{sign}{line}" for number, line in enumerate(lines, 1))
        case "diff":
            kept = draw.randrange(len(lines))
            body = (" +"[number >= kept] + line for number, line in enumerate(lines))
            return "\n".join([f"@@ -1,{kept} +1,{len(lines)} @@", *body])
        case "json":
            return json.dumps({"exit_code": 0, "stdout": text + "\n"}, ensure_ascii=False)
    return text


def write_sample(template, draw, half, taken):
    flags, body = template
    lines = draw.sample(body.split("\n"), 6) if "pick" in flags else body.split("\n")
    lines, labels = _fill(lines, Inventor(draw, half), taken)
    marked = _show("\n".join(_align(lines)), flags, draw)
    values = {}
    for mark, value in re.findall(f"([\ue000-\uf8fe])(.*?){_CLOSE}", marked, re.DOTALL):
        kind, _, private, group = labels[ord(mark) - _FIRST]
        if kind in _NAMES or (group == "bare" and "prose" in flags):
            group = "prose" if "prose" in flags else "position"
        fields = {"class": kind, "value": value, "private": [] if private == (value,) else private, "group": group}
        values[value] = {key: field for key, field in fields.items() if field}
    sample = {"text": _MARKS.sub("", marked), "values": [*values.values()]}
    sample |= {
        "keep": [*dict.fromkeys(re.findall("‹(.*?)›", marked))],
        "typed": "prose" in flags and draw.random() < 0.5,
    }
    return {key: field for key, field in sample.items() if field} | {"source": "generated"}


def _rows(sample):
    return Counter(row for v in sample.get("values", ()) for row in {v["class"], f"{v['class']}/{v.get('group')}"})


def write_corpus(name, half, taken):
    """Every template once; then, for each row that is short, the templates that are rich in it, in turn."""
    draw, templates = Random(name), read_templates(name)
    samples = [write_sample(template, draw, half, taken) for template in templates]
    yields = [_rows(sample) for sample in samples]
    counts, uses = sum(yields, Counter()), Counter()
    while counts[row := min(_ROWS, key=counts.__getitem__)] < LEAST_VALUES[name]:
        short = [row for row in _ROWS if counts[row] < LEAST_VALUES[name]]
        worth = {
            at: sum(rows[wanted] for wanted in short) / len(json.dumps(samples[at])) / (2 + uses[at]) * rows[row]
            for at, rows in enumerate(yields)
        }
        uses[best := max(worth, key=worth.get)] += 1
        samples.append(write_sample(templates[best], draw, half, taken))
        counts += _rows(samples[-1])
    return samples


def _as_line(sample):
    """One letter of each token is escaped, so that no secret scanner takes the file for a leak."""
    line = json.dumps(sample, ensure_ascii=False, separators=",:")
    starts = {v["value"][:8] for v in sample.get("values", ()) if v.get("group") == "token"} - {"-----BEG"}
    for start in (*sorted(starts), "PRIVATE KEY"):
        line = line.replace(start, f"{start[0]}\\u{ord(start[1]):04x}{start[2:]}")
    return line + "\n"


def main():
    taken = set()
    for half, name in enumerate(LEAST_VALUES):
        samples = write_corpus(name, half, taken)
        (HERE.parent / f"{name}.jsonl").write_text("".join(map(_as_line, samples)))
        taken = {value["value"] for sample in samples for value in sample.get("values", ())}
        print(f"{name}: {len(samples)} samples, {sum(len(sample.get('values', ())) for sample in samples)} values")


if __name__ == "__main__":
    main()
