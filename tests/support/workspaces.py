"""What learning finds in a folder."""

from doublure.project.learning.scan import Scan


def scan_workspace(workspace):
    scan = Scan()
    scan.add_folder(workspace)
    return scan
