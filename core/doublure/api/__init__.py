"""Tools that take and return labels, from Python. What this module exports is public; docs/triage.md describes it.

    with open_run("triage", detector=load()) as run:
        sign_ins = run.wrap(sign_ins)
        ...
        run.check_post(verdict)
"""  # fmt: skip

from doublure.api.errors import RealValueError, ToolError, UnknownLabelError, UnlabelledError
from doublure.api.opening import open_run
from doublure.api.run import Run
from doublure.base.errors import DoublureError

__all__ = ["DoublureError", "RealValueError", "Run", "ToolError", "UnknownLabelError", "UnlabelledError", "open_run"]
