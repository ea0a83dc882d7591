"""Logs which surrogates were turned back into real values, and for whom."""

from doublure.engine.masker import Masker
from doublure.engine.masking import json_values
from doublure.project.accesslog.log import AccessLog


class Restores:
    """For one reply or call, in which a surrogate is logged once however often it stands."""

    def __init__(self, log: AccessLog, masker: Masker, actor: str, **details: str) -> None:
        self._log, self._masker, self._actor, self._details = log, masker, actor, details
        self._logged: set[str] = set()

    def note(self, masked: object) -> None:
        """Call it with a text or a JSON value before handing that over restored: if the log fails, nothing is."""
        texts = {text for text, _ in json_values.texts(masked)}
        found = {text[start:end] for text in texts for start, end, _ in self._masker.surrogates(text)}
        if new := sorted(found - self._logged):
            self._log.record("restore", self._actor, **self._details, count=len(new), surrogates=",".join(new))
            self._logged.update(new)
