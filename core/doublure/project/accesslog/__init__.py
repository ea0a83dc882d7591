"""Who did what, and when, in a hash chain that cannot be changed quietly."""

from doublure.project.accesslog.chain import Entry
from doublure.project.accesslog.log import AccessLog, local_account

__all__ = ["AccessLog", "Entry", "local_account"]
