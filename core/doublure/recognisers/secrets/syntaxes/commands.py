"""On command lines and in scripts."""

import re

from doublure.reading.keys import words
from doublure.recognisers.secrets.code import is_words
from doublure.recognisers.secrets.grades import Grade
from doublure.recognisers.secrets.syntaxes.syntax import (
    ARGUMENT,
    OPTIONS,
    STRING,
    WORD,
    Syntax,
    is_a_programs_word,
    is_a_tag_or_a_port,
)

_DECLARES_AN_OPTION = re.compile(r"(?:action|default|dest|envvar|help|hide_input|metavar|nargs|prompt|required|type)=")
_PLAIN = rf"""(?:{STRING}|([^\s"'/*][^\s"']*))"""
_NO_SWITCH = r"(?:(?:[A-Z]:|\*) )?"
# Between two arguments: on a command line, in a JSON list or in a YAML list.
_THEN = r"""(?:[ \t]+(?:\\\r?\n[ \t]*)?|["'], ?|["']?\r?\n[ \t]*- )"""
_USER_AND_PASSWORD = r"""(?:"[^\s:"]*:([^"\n]+)"|'[^\s:']*:([^'\n]+)'|[^\s:"']*:([^\s"'/][^\s"']*))"""
# The programs that take a password under a flag of one letter.
_FLAGS = {
    r"sshpass|mongo(?:sh|dump|restore|export|import)?|(?:docker|podman|az|oc|registry) login": "-p",
    r"(?i:psexec\w*(?:\.exe)?)|cqlsh": "-p",
    r"[xw]?freerdp\d?": "/p:",
    r"(?i:signtool)(?:\.exe)?": "/p",
    r"security (?:unlock|create)-keychain": "-p",
    r"security add-\w+-password": "-w",
    r"security import": "-P",
    r"doveadm pw": "-p",
    r"slappasswd": "-s",
    r"plink|pscp|putty": "-pw",
    r"(?:redis|valkey)-cli": "-a",
    r"ldap[a-z]+": "-w",
    r"openssl (?:enc|aes-[\w-]+|des3)": "-k",
    r"ssh-keygen": "-[NP]",
    r"zip|unzip|isql|osql": "-P",
    r"iscsiadm [^\n]*password": "-v",
    r"sqlcmd|bcp|ipmitool|mosquitto_[ps]ub": "-P",
}
_OF_SAMBA = r"(?:smbclient|rpcclient|samba-tool|net (?:ads|rpc))"
_READS_A_PASSWORD = (
    r"(?:sudo -S|kinit|mkpasswd|[^\n|]*(?:--password-stdin|--passphrase-fd|passwd --stdin|secrets? create))"
)


def _is_a_property(word: str) -> bool:
    """As systemd's tools take after `-p`: `warning`, `MainPID`, `MemoryMax=1G`."""
    return word.partition("=")[0].isalpha() and all(map(is_a_programs_word, words(word.partition("=")[0])))


def _names_an_anchor(value: str) -> bool:
    return value[0] == "&" and (is_words(value[1:]) or re.fullmatch(r"&[a-z]+(?:[_-][a-z\d]+)+", value) is not None)


SYNTAXES = (
    Syntax(
        rf"""(?:^|[\s"'])--?(?:[a-z]+-)*(?:pass(?:word|wd|phrase|key)|[a-z]*(?:store|key|require)pass){_THEN}{ARGUMENT}""",
        punctuation=",;",
        unless=lambda value: bool(_DECLARES_AN_OPTION.match(value)),
    ),
    Syntax(rf"""["']--(?:[a-z]+-)*pass(?:word|wd|phrase)["'],(?:[^\n()]{{0,120}},)? ?default={STRING}"""),
    Syntax(r"<string>--?(?:[a-z]+-)*pass(?:word|wd|phrase)</string>[\s\d+-]*<string>([^<\n]+)<"),
    Syntax(rf"--oauth2-bearer{_THEN}{ARGUMENT}", Grade.MIXED),
    Syntax(rf"""\b(?:mysql\w*|mariadb[\w-]*)(?:",)?{OPTIONS}"?-p{ARGUMENT}"""),
    *(
        Syntax(rf"""\b(?:{programs})(?:",)?{OPTIONS}(?:{flag} ?|"{flag}", ?){ARGUMENT}""")
        for programs, flag in _FLAGS.items()
    ),
    Syntax(rf"\b(?:curl|http|etcdctl){OPTIONS}(?:-[a-zA-Z]*u|-a|--(?:proxy-)?user)[ =]?{_USER_AND_PASSWORD}"),
    # Whatever the program. A container's user has a group there, which is a plain word or a number.
    Syntax(rf"""(?:^|[\s"'(])(?:-u|--user){_THEN}["']?[\w.@-]+:([^\s"'/][^\s"']*)""", Grade.MIXED, unless=str.isdigit),
    # A login and its password as one value, under a key that says so or on the way to being encoded.
    Syntax(
        r"""(?i)(?:(?:auth|creds?|credentials?|login|user(?:pass|pwd)?)["']? *(?:=>|[:=]) *|\ballow """
        r"""|(?:base64_?encode|b64encode|btoa|Buffer\.from)\(b?)["'`]?[\w.@-]+:([^\s"'`:/@]+)(?:$|[\s"'`])""",
        Grade.MIXED,
        unless=is_a_tag_or_a_port,
    ),
    # Postfix's map of relays. A log's level stands in brackets too, but has no dot and is no template's hole.
    Syntax(
        r"""(?:^|[\s"'])(?:\[[\w-]*(?:\.|__)[\w.-]+\](?::\w+)?|smtp[\w.-]+(?::\d+)?)"""
        r"""[ \t]+[\w.@+-]+:([^\s"'/][^\s"']*)"""
    ),
    # Whatever the program, `-p` straight after a user is a password, unless it is a port or a path.
    Syntax(r"""\s-u ["']?[\w.@\\-]+["']? -p ?["']?([A-Za-z][^\s"'`:/]{5,})(?:$|[\s"'`])""", unless=_is_a_property),
    Syntax(
        rf"\b(?:(?:ht|mosquitto_)passwd(?: -c)? -\w*b\w*(?: -c| \d+)?(?: \S*[./]\S+)?|mc admin user add \S+"
        rf"""|rabbitmqctl (?:add_user|change_password)) ["']?[\w.@-]*["']? {ARGUMENT}"""
    ),
    Syntax(r"""\becho (?:-n )?["']?[\w.-]+:([^\s"']+)["']? *\| *(?:sudo )?(?:chpasswd|base64)"""),
    Syntax(rf"\b(?:echo(?: -n)?|printf(?: \S?%s\S*)?) {ARGUMENT} *\| *{_READS_A_PASSWORD}"),
    Syntax(rf"""\(echo (?:{STRING}|([^\s;"']+)); ?echo [^\n|]+\) *\| *(?:sudo )?\w*passwd\b"""),
    Syntax(rf"""(?i)\b(?:set|change|reset)[_-]?passw(?:or)?d ["']?[\w.@-]+["']? {STRING}""", Grade.MIXED),
    # A literal inside a template, as Helm quotes and encodes one.
    Syntax(
        r"""(?i)(?:password|secret|token|api_?key)["']?: ["']?\{\{-?`? ?(?:printf |b64enc )?"([^"\n%]+)" ?[|}`]""",
        Grade.MIXED,
        unless=is_a_tag_or_a_port,
    ),
    Syntax(
        rf"""\b(?:openssl passwd|mkpasswd)(?: -(?:salt|m|S|R) \S+| -(?:\d|apr1|crypt|-\w+=\S+))+ \\?{ARGUMENT}""",
        Grade.MIXED,
    ),
    # To YAML it is a comment or an anchor, but whoever left out the quotes meant a password.
    Syntax(r"(?im)passw(?:or)?d: ([#&][^\s#]*\d\S*)\r?$", Grade.MIXED, unless=_names_an_anchor),
    Syntax(r"(?i)(?:password|secret|token) *= *<<[-~]?\w+\r?\n[ \t]*(\S+)\r?\n[ \t]*[A-Z]+\b", Grade.MIXED),
    # A mail client logs in, as `curl -v` and `swaks` show it. After 334 stands the server's "Password:".
    Syntax(
        r"(?:\bAUTH(?:ENTICATE)? (?:PLAIN|XOAUTH2) |\b334 UGFzc3dvcmQ6\s+[^A-Za-z\d\n]{0,6})([A-Za-z\d+/]{8,}=*)",
        Grade.MIXED,
    ),
    # Answers to a prompt, as Ansible's `expect` takes them.
    Syntax(rf"""(?i)["'][\w ]*password[\w .*]*:[ .*]*["']: {STRING}""", Grade.MIXED),
    Syntax(rf"""(?:\s-pass(?:in|out|word)? ["']?pass:|\b{_OF_SAMBA}{OPTIONS}-U ?["']?[\w\\.-]+%){WORD}"""),
    Syntax(rf"\b(?:7z[ar]?|(?:un)?rar) [a-z](?: [^\s|;&]+)*? -h?p{ARGUMENT}"),
    Syntax(rf"(?:\bsudo -S|\bkinit|--password-stdin|--passphrase-fd|passwd --stdin)[^\n|;&<]*<<< ?{ARGUMENT}"),
    Syntax(r"""(?i)\bexpect [^\n]{0,60}ass(?:word|phrase)[^\n]{0,20}\s+send (?:-- )?"([^"\n]+?)(?:\\?\r|\\?\n)?\""""),
    Syntax(rf"(?i)\bnet use {_NO_SWITCH}(?:\\\\?|//)\S+(?: /u(?:ser)?:[^ ]+ {_PLAIN}| {_PLAIN} /u)"),
    Syntax(
        rf"(?i)\bnet user [\w.$-]+ {_PLAIN}(?: /\w|\r?\n|$)"
        rf"|\b(?:cmdkey|schtasks)\b[^\n]{{0,200}} /(?:pass:|rp ){_PLAIN}"
    ),
    Syntax(rf"\b(?:mysqladmin{OPTIONS}password|wpa_passphrase \S+|nmcli [^\n]{{0,100}}(?:password|\.psk)) {ARGUMENT}"),
    Syntax(
        r"(?:\b(?:aws configure|(?:npm|yarn|pnpm|git) config|dotnet user-secrets) set \S*(?i:secret|token|password)\S*"
        rf"|\bmc alias set \S+ \S+ \S+) {ARGUMENT}",
        Grade.MIXED,
    ),
    Syntax(rf"\bConvertTo-SecureString (?:-String )?{STRING}|{STRING} ?\| ?ConvertTo-SecureString"),
    Syntax(rf'\bAT\+CWJAP\w*="[^"\n]*",{STRING}'),  # a radio module joins a network
    Syntax(rf"\blftp{OPTIONS}-u ?[\w.@-]+,{ARGUMENT}"),
    Syntax(rf"\b(?:composer config (?:-\S+ )?(?:http-basic\.\S+ \S+|(?:bearer|\w+-oauth|\w+-token)\.\S+)) {ARGUMENT}"),
    Syntax(r"""(?:\bBUNDLE_\w+__\w+|\.bundle/config\)): "?([\w.-]+:[^\s/"]+)""", Grade.MIXED),
    Syntax(r"\bbundle config (?:set )?(?:--\w+ )?\S+\.[a-z]{2,}/? ([\w.-]+:[^\s/]+)", Grade.MIXED),
    Syntax(rf"\b(?:keyvault secret set{OPTIONS}--value|secretsmanager \S+{OPTIONS}--secret-string) {_PLAIN}"),
    Syntax(rf"(?i)\breg add [^\n]{{0,200}} /v \w*password /t \w+ /d {_PLAIN}"),
    Syntax(r"""\bNEO4J_AUTH["']? ?[:=] ?["']?\w+/([^\s"']+)"""),
    Syntax(r"\bchpasswd:\s+(?:expire: \w+\s+)?list: *\|?\s+(?:- )?[\w.-]+:(\S+)"),
    Syntax(rf"\bvault (?:login|operator unseal) {ARGUMENT}", Grade.MIXED),
    Syntax(rf"\bgh secret set \w+{OPTIONS}(?:-b|--body) {ARGUMENT}"),
    Syntax(r"\tSecureString\t([^\t\r\n]+)"),
    Syntax(rf"\bSecureString{OPTIONS}--value {ARGUMENT}|--value {ARGUMENT}{OPTIONS}--type \W?SecureString"),
)
