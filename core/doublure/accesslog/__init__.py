"""Who did what, and when, in a hash chain that cannot be changed quietly."""

from doublure.accesslog.anchors import Anchor, FileAnchor
from doublure.accesslog.chain import Entry
from doublure.accesslog.log import AccessLog, Verification

__all__ = ["AccessLog", "Anchor", "Entry", "FileAnchor", "Verification"]
