"""Lays the report out as Markdown."""

import html
import re
from collections.abc import Iterable, Sequence

from doublure_audit.report.blocks import (
    Block,
    Bullets,
    Cell,
    Chart,
    Heading,
    Paragraph,
    Prose,
    Table,
    Verdict,
    on_one_line,
)

# What starts emphasis, code, a link, a cell, mathematics, or an address that a viewer would turn into a link.
_MARKUP = re.compile(r"[\\`*_\[\]|~$@]|(?<=:)/|(?<=www)\.", re.IGNORECASE)
_BAR_WIDTH = 24


def render(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_block(block) for block in blocks if not (isinstance(block, Chart) and block.repeats)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_text(text)}"
        case Paragraph(text, notice):
            return "> " * notice + _text(text)
        case Verdict(text, points):
            listed = "".join(f"\n- **{level.capitalize()}.** {_text(point)}" for level, point in points)
            return f"**{_text(text)}**\n{listed}".rstrip()
        case Bullets(items):
            return "\n".join(f"- {_text(item)}" for item in items)
        case Table(header, rows):
            return _table(header, rows)
        case Chart(label, unit, counts):
            most = max(counts.values()) or 1
            bars = [(name, count, "█" * -(-count * _BAR_WIDTH // most)) for name, count in counts.items() if count]
            return _table((label, unit, ""), bars)


def _table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    return "\n".join(f"| {' | '.join(map(_text, row))} |" for row in (header, ["---"] * len(header), *rows))


def _text(cell: Cell) -> str:
    if isinstance(cell, Prose):
        return cell
    return _MARKUP.sub(r"\\\g<0>", html.escape(on_one_line(cell), quote=False))
