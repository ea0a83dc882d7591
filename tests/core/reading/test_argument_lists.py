"""A command gives away the same values whether its arguments are on a line or in a list."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

LISTS = r"""
Command '['psql', '-h', '«zorvath»', '-U', '«brondal»']' returned non-zero exit status 1.
execve("/usr/bin/mysql", ["mysql", "-h", "«zorvath»", "-u", "«brondal»"], 0x7ffc) = 0
subprocess.run([⏎    "redis-cli",⏎    "-h",⏎    "«zorvath»",⏎    "-a",⏎    "«tulip»",⏎])
command:⏎  - psql⏎  - -h⏎  - «zorvath»⏎  - "-U"⏎  - «brondal»⏎image: postgres
    Args:⏎      --password⏎      «tulip»⏎      --verbose⏎    State:  Running
type=EXECVE argc=3 a0="sshpass" a1="-p" a2="«tulip»"
declare -a a=([0]="--password" [1]="«tulip»")
"""
HARMLESS = r"""
new Option<string>("--password", "The password to use")
parser.add_argument("-p", "--password", "--pass")
run(["docker", "run", "-p", "8080:80", "-u", "root", "nginx"])
run(["pip", "install", "--user", "requests"])
args:⏎  - --password-stdin⏎  - --verbose
"""


@pytest.mark.parametrize("case", cases(LISTS))
def test_an_arguments_flag_explains_it(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_other_arguments_stay(masker, case):
    assert_masks_just_the_marked(masker, case)
