"""Shows questions and answers to a person, and takes that person through the questions."""

import sys
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import typer

from doublure.base.errors import InputError
from doublure.project.project import Project
from doublure.project.review.answering import Answered, classes_of, give, require_class, rule_for
from doublure.project.review.grouping import Group, grouped, one_by_one
from doublure.project.review.questions import Question
from doublure.project.review.review import Answer
from doublure.values.classes import Kind
from doublure_cli.caller import caller_name
from doublure_cli.printing import echo_json, printable, table

_LINES_A_CLASS = 8
_EXAMPLES = 3
_CHOICES = "[o]pen, keep [m]asked, [v]alue by value, [s]kip, [u]ndo, [q]uit"


def pending(project: Project, kind: str | None, conversation: str | None) -> list[Question]:
    """The open questions. Showing them is a reveal, and is logged as one."""
    require_class(kind, classes_of(project))
    found = [
        question
        for question in project.review.pending(project.engine.policy)
        if kind in (None, question.kind) and conversation in (None, question.conversation)
    ]
    if found:
        project.log.record("reveal", caller_name(), what="questions", count=len(found))
    return found


def show_questions(groups: Sequence[Group], as_json: bool, *, whole: bool) -> None:
    if as_json:
        echo_json([_group_json(group) for group in groups])
    elif groups:
        rows = _rows(sorted(groups, key=lambda group: group.kind), len(groups) if whole else _LINES_A_CLASS)
        typer.echo(table(("CLASS", "WHAT", "VALUES", "SEEN", "FIRST SEEN IN"), rows))
        typer.echo("\nAll of these stay masked unless a person opens them: see `answer --help`.")
    else:
        typer.echo("No questions.")


def show_answers(project: Project, as_json: bool) -> None:
    answers = project.review.history()
    if answers:
        project.log.record("reveal", caller_name(), what="answers", count=len(answers))
    if as_json:
        echo_json([_answer_json(answer) for answer in answers])
    elif answers:
        header = ("N", "ANSWER", "WHAT", "FOR", "BY", "WHEN", "TAKEN BACK BY")
        typer.echo(table(header, map(_answer_row, answers)))
    else:
        typer.echo("No answers.")


def confirmation(answered: Answered) -> str:
    answer = answered.answer
    done = "open" if answer.rule.action == "open" else "masked"
    return printable(
        f"Answer {answer.id}: {_subject(answer)} is {done} in new text, for {_reach(answer)}. "
        f"Values seen so far that it covers: {answered.covers}. To undo: answer --take-back {answer.id}"
    )


def review(project: Project, kind: str | None, conversation: str | None) -> None:
    """Ask about each group in turn, the most often seen first. Each answer applies as soon as it is given."""
    waiting = deque(grouped(pending(project, kind, conversation)))
    given: list[tuple[Group, Answer]] = []
    while waiting and (choice := _ask(waiting[0], len(waiting))) != "q":
        if choice == "s":
            waiting.popleft()
        elif choice == "v":
            waiting.extendleft(reversed(one_by_one(waiting.popleft().questions)))
        elif choice == "u" and given:
            group, answer = given.pop()
            project.review.take_back(answer.id, caller_name())
            waiting.appendleft(group)
        elif choice in ("o", "m"):
            group = waiting.popleft()
            try:
                rule = rule_for("open" if choice == "o" else "mask", group.target, group.name, group.kind)
                given.append((group, give(project, rule, caller_name(), conversation).answer))
            except InputError as refusal:
                typer.echo(f"  Not answered: {refusal}")
    typer.echo(f"\nAnswers given: {len(given)}. The rest stays masked.")


def _ask(group: Group, left: int) -> str:
    heading = f"{group.kind}: {_what(group)}  (seen {group.times} times, first in {group.first.where or 'a text'})"
    typer.echo(f"\n[{left} left] {printable(heading)}")
    if group.target != "value":
        typer.echo(printable(f"  {group.values} values, such as {', '.join(_examples(group))}"))
    typer.echo(f"  {_CHOICES} (Enter skips): ", nl=False)
    line = sys.stdin.readline()
    word = line.strip().lower() if line else "q"
    return {"": "s", "open": "o", "mask": "m", "skip": "s", "undo": "u", "quit": "q"}.get(word, word)


def _rows(groups: Sequence[Group], most: int) -> Iterator[Sequence[object]]:
    totals, shown = Counter(group.kind for group in groups), Counter[str]()
    for index, group in enumerate(groups):
        shown[group.kind] += 1
        if shown[group.kind] <= most:
            yield group.kind, _what(group), group.values, group.times, group.first.where or "-"
        elif shown[group.kind] == most + 1:
            rest = groups[index : index + totals[group.kind] - most]
            values, times = sum(other.values for other in rest), sum(other.times for other in rest)
            yield group.kind, f"(others: --class {group.kind} --all)", values, times, "-"


def _what(group: Group) -> str:
    return group.name if group.target == "value" else f"--{group.target} {group.name}"


def _examples(group: Group) -> list[str]:
    return [value.name for value in one_by_one(group.questions)[:_EXAMPLES]]


def _group_json(group: Group) -> dict[str, object]:
    first = group.first
    described = {"class": group.kind, "target": group.target, "name": group.name, "examples": _examples(group)}
    return described | {"values": group.values, "seen": group.times, "where": first.where, "at": _utc(first.first_seen)}


def _answer_json(answer: Answer) -> dict[str, object]:
    given = {"by": answer.actor, "at": _utc(answer.time), "takenBackBy": answer.taken_back_by}
    return {"id": answer.id, **answer.rule.model_dump(exclude_none=True), "conversation": answer.conversation, **given}


def _answer_row(answer: Answer) -> Sequence[object]:
    given = (answer.actor, f"{_utc(answer.time):%F %R} UTC", answer.taken_back_by or "-")
    return answer.id, answer.rule.action, _subject(answer), _reach(answer), *given


def _subject(answer: Answer) -> str:
    rule = answer.rule
    if rule.zone:
        return f"{'the domain' if rule.kind == Kind.EMAIL else 'the zone'} {rule.zone}"
    return rule.value or (f"the network {rule.network}" if rule.network else f"the class {rule.kind}")


def _reach(answer: Answer) -> str:
    return f"conversation {answer.conversation}" if answer.conversation else "the project"


def _utc(moment: float) -> datetime:
    return datetime.fromtimestamp(int(moment), UTC)
