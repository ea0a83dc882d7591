"""Lays the report out as one HTML page, which runs no script and loads nothing."""

import html
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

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

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
{body}
</main>
</body>
</html>
"""
_STATUS_STYLES = {
    "open": "risk-open",
    "not checked": "risk-unchecked",
    "reduced": "risk-reduced",
    "not present": "risk-absent",
}
_SHORT = 16
_COLUMN_WIDTH, _COLUMN_HEIGHT, _MARGIN = 34, 110, 18


def render(title: str, blocks: Iterable[Block]) -> str:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return _PAGE.format(title=_text(title), style=style, body="\n".join(map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{_text(text)}</h{level}>"
        case Paragraph(text, notice):
            return f'<p class="notice">{_text(text)}</p>' if notice else f"<p>{_text(text)}</p>"
        case Verdict():
            return _verdict(block)
        case Bullets(items):
            return f"<ul>{''.join(f'<li>{_text(item)}</li>' for item in items)}</ul>"
        case Table(header, rows):
            return _table(header, rows)
        case Chart():
            return _columns(block) if block.upright else _bars(block)


def _verdict(verdict: Verdict) -> str:
    levels = [level.replace(" ", "-") for level, _ in verdict.points]
    items = "".join(
        f'<dt class="{style}">{level.capitalize()}</dt><dd>{_text(text)}</dd>'
        for style, (level, text) in zip(levels, verdict.points, strict=True)
    )
    worst = levels[0] if levels else "clean"
    return f'<section class="verdict {worst}"><p>{_text(verdict.text)}</p><dl>{items}</dl></section>'


def _table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    styles = ["number" * any(isinstance(cell, int) for cell in column) for column in zip(header, *rows, strict=True)]
    head = "".join(f'<th class="{style}">{_text(name)}</th>' for name, style in zip(header, styles, strict=True))
    body = "\n".join(f"<tr>{''.join(map(_cell, header, row, styles))}</tr>" for row in rows)
    return f'<div class="scrolls"><table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>'


def _cell(column: str, cell: Cell, style: str) -> str:
    style = _STATUS_STYLES[str(cell)] if column == "Status" else style or "short" * (len(str(cell)) <= _SHORT)
    return f'<td class="{style}">{_text(cell)}</td>'


def _bars(chart: Chart) -> str:
    most = max(chart.counts.values()) or 1
    rows = "\n".join(
        f'<tr><th scope="row">{_text(name)}</th><td class="number">{count:,}</td><td>'
        f'<svg aria-hidden="true"><rect width="{100 * count / most:.1f}%" height="100%" rx="2"/></svg></td></tr>'
        for name, count in chart.counts.items()
    )
    return f'<table class="bars" aria-label="{_text(chart.unit)} by {_text(chart.label.lower())}">\n{rows}\n</table>'


def _columns(chart: Chart) -> str:
    most, floor, shapes = max(chart.counts.values()) or 1, _MARGIN + _COLUMN_HEIGHT, []
    for index, (name, count) in enumerate(chart.counts.items()):
        left, height = index * _COLUMN_WIDTH, max(_COLUMN_HEIGHT * count / most, 0.5)
        middle, top = left + _COLUMN_WIDTH / 2, floor - height
        shapes.append(
            f'<rect x="{left + 3}" y="{top:.1f}" width="{_COLUMN_WIDTH - 6}" height="{height:.1f}" rx="2"/>'
            f'<text x="{middle}" y="{top - 4:.1f}">{count or ""}</text>'
            f'<text x="{middle}" y="{floor + 14}">{_text(name)}</text>'
        )
    caption, size = (
        f"{_text(chart.unit)} by {_text(chart.label.lower())}",
        f"{len(shapes) * _COLUMN_WIDTH} {floor + _MARGIN}",
    )
    drawing = f'<svg viewBox="0 0 {size}" role="img" aria-label="{caption}">{"".join(shapes)}</svg>'
    return f"<figure>{drawing}<figcaption>{caption}</figcaption></figure>"


def _text(cell: Cell) -> str:
    escaped = html.escape(on_one_line(cell))
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escaped) if isinstance(cell, Prose) else escaped
