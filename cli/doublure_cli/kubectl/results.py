"""Claude Code's result, which is the last line of JSON that it prints. Pure."""

import json
from dataclasses import dataclass
from typing import Any, Self

DENIED_EXIT_CODE = 4


@dataclass(frozen=True)
class Result:
    fields: dict[str, Any]

    @classmethod
    def on_line(cls, line: bytes | str) -> Self | None:
        try:
            event = json.loads(line)
        except (ValueError, RecursionError):
            return None
        # With `--verbose`, the format `json` lists every event.
        last = event[-1] if isinstance(event, list) and event else event
        return cls(last) if isinstance(last, dict) and last.get("type") == "result" else None

    @property
    def answer(self) -> str:
        """A run that reached a limit of its own has only errors."""
        if "structured_output" in self.fields:
            return json.dumps(self.fields["structured_output"], ensure_ascii=False)
        if "result" in self.fields:
            return str(self.fields["result"])
        return "\n".join(map(str, self.fields.get("errors") or [self.fields.get("subtype", "")]))

    @property
    def denied_tools(self) -> list[str]:
        return sorted({str(denial.get("tool_name")) for denial in self.fields.get("permission_denials") or ()})
