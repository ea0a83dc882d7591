"""Lets a person say that a withheld value is no secret. Only its hash is stored, as for a secret."""

from collections.abc import Sequence

from doublure.base.errors import InputError
from doublure.engine.masking.scope import Scope
from doublure.engine.masking.slicing import Writing
from doublure.engine.scopes import PROJECT
from doublure.project import sent
from doublure.project.project import Project
from doublure.surrogates.secrets import reference_under
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.references import REFERENCE


def overrule(project: Project, named: str, given: str, actor: str) -> None:
    """From now on `given` passes, if it is the value behind the reference in `named`."""
    rule = project.engine.policy.classes.get(Kind.SECRET)
    if rule and rule.locked:
        raise InputError("the policy locks the class secret, so nobody can overrule one")
    reference, value = _matched(project, named, given, actor)
    # The entry comes first: a crash between the two must not leave a value passing with no trace.
    project.log.record("overrule", actor, reference=reference, result="passes")
    _set(project, value, is_overruled=True)
    if any(span.kind == Kind.SECRET for span in project.engine.masker().find(value)):
        _withhold(project, reference, value, actor)
        raise InputError("that value holds another secret, so it is still withheld")


def take_back(project: Project, named: str, given: str, actor: str) -> None:
    reference, value = _matched(project, named, given, actor)
    if not project.engine.scopes.current(PROJECT).secrets.is_overruled(value):
        raise InputError("nobody has overruled that secret, so it is withheld already")
    _withhold(project, reference, value, actor)


def _withhold(project: Project, reference: str, value: str, actor: str) -> None:
    _set(project, value, is_overruled=False)
    project.log.record("overrule", actor, reference=reference, result="withheld")


def _matched(project: Project, named: str, given: str, actor: str) -> tuple[str, str]:
    """The reference, and the spelling of `given` that it stands for. A failure is logged: it may be a guess."""
    if not (found := REFERENCE.search(named)):
        raise InputError("name the reference that the model saw: withheld_secret_ and 12 hexadecimal digits")
    if not given.strip():
        raise InputError("give the value on standard input")
    reference = found[0].lower()
    # Under `scope: conversation`, each has references of its own.
    names = {PROJECT, *project.engine.scopes.names(), *project.store.scopes(sent.COLLECTION)}
    seeds = [project.store.seed(name) for name in names]
    for value in _spellings(given):
        if any(reference_under(seed, value) == reference for seed in seeds):
            return reference, value
    project.log.record("overrule", actor, reference=reference, result="no-match")
    raise InputError("that is not the value behind this reference: give just the part that it replaced, with no key")


def _spellings(given: str) -> list[str]:
    """It may come as it stands in the file, with quotes and escapes, and with the line end that `echo` adds."""
    forms = [given, given.rstrip("\r\n"), bare := given.strip()]
    if bare[0] in "\"'" and bare[-1] == bare[0]:
        forms.append(bare[1:-1])
    return [*forms, *(View(form).text for form in forms)]


def _set(project: Project, value: str, *, is_overruled: bool) -> None:
    def write(scopes: Sequence[Scope], writing: Writing) -> None:
        with writing():
            scopes[0].secrets.set_overruled(value, is_overruled)

    project.engine.scopes.change([PROJECT], write)
