"""Secrets that stand at a fixed place in some syntax: URLs, command lines, headers, SQL, credential files and prose."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doublure.reading.keys import words
from doublure.reading.templates import filled
from doublure.reading.values import Form, trimmed_end
from doublure.recognisers.secrets.code import is_code, is_words
from doublure.recognisers.secrets.grades import Grade, grade
from doublure.recognisers.secrets.vocabulary import is_a_word, is_an_exclamation, is_foreign
from doublure.text.lexicon import is_everyday, is_technical
from doublure.text.scanning import Scanner, Sieve
from doublure.text.view import View


class Syntax(NamedTuple):
    """The group of `pattern` that takes part is a secret if it looks like `needs`, less any trailing `punctuation`."""

    pattern: str
    needs: Grade = Grade.WORDS
    punctuation: str = ""
    unless: Callable[[str], bool] | None = None
    """Where a plain word will do, this tells the words that only speak of a password."""


def _belongs_in_english(word: str) -> bool:
    return not is_foreign(word) or bool(_DESCRIBES.search(word.lower()))


def _is_a_known_word(word: str) -> bool:
    return not word[1:].islower() or is_a_word(word) or bool(_DESCRIBES.search(word.lower()))


def _is_a_programs_word(word: str) -> bool:
    return is_everyday(word.lower()) or is_technical(word.lower()) or bool(_DESCRIBES.search(word.lower()))


def _reads_on(phrase: str) -> bool:
    """The rest of a sentence has some of the commonest words, and a passphrase has few."""
    return 2 * sum(map(_is_a_programs_word, phrase.split())) >= len(phrase.split())


def _is_a_property(word: str) -> bool:
    """As systemd's tools take after `-p`: `warning`, `MainPID`, `MemoryMax=1G`."""
    return word.partition("=")[0].isalpha() and all(map(_is_a_programs_word, words(word.partition("=")[0])))


def _ends_an_address(value: str) -> bool:
    """The first groups of an IPv6 address can read as a host, a port, a database and a user."""
    return re.fullmatch(r"[0-9a-fA-F]*+(?::[0-9a-fA-F]*+)++(?:/\d+)?", value) is not None


def _is_a_tag_or_a_port(value: str) -> bool:
    return re.fullmatch(r"v?\d[\w.-]*|[a-z]+(?:[_.-][a-z\d]+)+", value) is not None


def _names_an_anchor(value: str) -> bool:
    return value[0] == "&" and (is_words(value[1:]) or re.fullmatch(r"&[a-z]+(?:[_-][a-z\d]+)+", value) is not None)


def _is_text(value: str) -> bool:
    return " " in value or not any(map(str.isalpha, value))


_DECLARES_AN_OPTION = re.compile(r"(?:action|default|dest|envvar|help|hide_input|metavar|nargs|prompt|required|type)=")
_STRING = r"""(?:"([^"\n]+)"|'((?:[^'\n]|'')+)')"""
_QUOTED = rf"(?:{_STRING}|`([^`\n]+)`)"
_ARGUMENT = rf"""(?:{_STRING}|([^\s"'`<>|;&-][^\s"'`]*))"""
_PLAIN = rf"""(?:{_STRING}|([^\s"'/*][^\s"']*))"""
_NO_SWITCH = r"(?:(?:[A-Z]:|\*) )?"
_WORD = r"""([^\s"'`]+)"""
# Between two arguments: on a command line, in a JSON list or in a YAML list.
_THEN = r"""(?:[ \t]+(?:\\\r?\n[ \t]*)?|["'], ?|["']?\r?\n[ \t]*- )"""
_OPTIONS = r"(?:[ \t]+[^\s|;&]+|[ \t]*\\\r?\n)*?[ \t]+"
_USER_AND_PASSWORD = r"""(?:"[^\s:"]*:([^"\n]+)"|'[^\s:']*:([^'\n]+)'|[^\s:"']*:([^\s"'/][^\s"']*))"""
_EXPRESSION = r"(?:\{[^\n{}]*\}|\[[^\n\[\]]*\]|[^\n,(){}\[\]]+)"
_TOKEN = r"[\w.~+/=:|-]"
_BASE64 = "[A-Za-z0-9+/=]"
_LINE = r"(?m)^(?:[\w./-]+:\d+:|\+)?"
_PASSWORD = (
    r"\b(?:pass(?:word|phrase|code|wd)|mot de passe|passwort|kennwort"
    r"|contrasena|senha|wachtwoord|haslo|losenord(?:et)?)"
)
_BECOMES = (
    r"(?:'s|(?: (?:for|of|on|to|d[aeiou]|de[lrs]|della|pour|para|per|till|fur|von|van|voor)(?: [^\s,;]+){1,5}?)?"
    r" (?:is|was|est?|e|ar|ist|lautet|(?:[a-z]+ ){0,3}(?:set|reset|changed) to))(?: now| still)?:?"
)
_FOR_NOW = r"(?:tempora\w+|provis\w+|initia\w+|ini[cz]ia\w+|actu[ae]l)"
_BELOW = r"[ \t]*(?:\r?\n){1,2}[ \t]*"
_NAMED_AFTER = r"""(?:,\s*|\r?\n[ \t]*)"?(?i:name|key)"?: ?"?[\w./-]*(?i:passw(?:or)?d|secret|token|api_?key)\b"""
# The programs that take a password under a flag of one letter.
_FLAGS = {
    r"sshpass|mongo(?:sh|dump|restore|export|import)?|(?:docker|podman|az|oc|registry) login": "-p",
    r"(?i:psexec)\w*|cqlsh": "-p",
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
_READS_A_PASSWORD = (
    r"(?:sudo -S|kinit|mkpasswd|[^\n|]*(?:--password-stdin|--passphrase-fd|passwd --stdin|secrets? create))"
)
_DIRECTIVES = (
    r"requirepass|masterauth|sentinel auth-pass \S+|rootpw(?: --plaintext| --iscrypted)?"
    r"|bindpw|auth_pass|wpa-psk|ENV \w*PASSWORD|AuthPass"
)
_WITH_LOGIN = r"\bauth ?= ?|BasicAuth|basic_auth|\.login|Credentials?|Authentication|\.basic|getConnection"
# How a router says that what follows is encoded.
_CIPHER = r"(?:(?:\d|(?:irreversible-)?cipher(?:text)?|simple|plaintext|encrypted|ascii(?:-text)?|hex|sha512) ){0,3}"
_A_SECRETS_FILE = (
    r"(?:[\w./-]*/)?(?:master\.key|credentials/\w+\.key|secrets?/[\w-]+(?:\.txt)?"
    r"|[\w.-]*(?:password|token|secret)\.txt)"
)
_ON_A_LINE = r"(?m)^[ \t]*(?:set |no )?"
_NETWORK_DEVICES = (
    rf"{_ON_A_LINE}(?:enable|(?:username|user|local-user|neighbor|ppp|vtp|isis|lldp) [^\n]{{0,120}}?) ?"
    rf"\b(?:secret|password)(?: level \d+)? {_CIPHER}{_ARGUMENT}(?:\r?$| (?:role|privilege|encrypted|pbkdf2|level)\b)",
    rf"{_ON_A_LINE}(?:password|passwd|secret|key|psksecret) (?:[05-9]|cipher|simple|ENC) {_ARGUMENT}\r?$",
    rf"(?m)\b(?:tacacs|radius|tacplus)[\w-]* (?:[^\n]{{0,120}} )?(?:key|secret) {_CIPHER}{_ARGUMENT}\r?$",
    rf"(?m)\b(?:tacacs|radius) server \S+\r?\n(?: .*\n){{0,5}}? +key {_CIPHER}{_ARGUMENT}\r?$",
    rf"\b(?:isakmp key|key-string|server shared-key|server-key|(?:message-digest-key"
    rf"|authentication-key) \d+ (?:md5|sha\d*|hmac-\S+)"
    rf"|ospf authentication-key|pre-shared-key(?: local| remote| address \S+ key)?|wpa-psk|simple-password"
    rf"|(?:encrypted|plaintext|authentication|privacy)-password|standby \d+ authentication(?: text)?"
    rf"|nhrp authentication) {_CIPHER}{_ARGUMENT}",
    rf"(?m)^[ \t]*option (?:key\d?|password|auth_secret|psk) {_STRING}",
    # SNMP: communities, the keys of a version 3 user, and the tools' arguments.
    rf"(?m)(?:\bsnmp(?:-server|-agent)? community(?: read| write)?|^[ \t]*(?:r[ow]|trap)community6?"
    rf"|^com2sec6? +\S+ +\S+|^(?:trap2?|inform)sink +\S+"
    rf"|\bsnmp-server host \S+ (?:vrf \S+ |traps |informs )*version (?:1|2c))"
    rf" +{_CIPHER}{_ARGUMENT}",
    rf"(?m)^/snmp community\s+(?:add|set) [^\n]{{0,200}}\bname={_ARGUMENT}",
    rf"(?m)^[ \t]*community {_ARGUMENT} \{{\s*(?:authorization|clients)",
    rf"\b(?:auth (?:md5|sha[\d-]*)|priv (?:3?des|aes[ -]?\d*)|createUser \S+ (?:MD5|SHA[\d-]*)) {_ARGUMENT}",
    rf"\bcreateUser \S+ \S+ \S+ (?:DES|AES[\d-]*) {_ARGUMENT}",
    *(
        rf"\b(?:snmp(?:get|walk|set|bulk\w+|trap|table|getnext)){_OPTIONS}{flag} ?{_ARGUMENT}"
        for flag in ("-c", "-A", "-X")
    ),
)

_SYNTAXES = (
    # URLs and connection strings. A password may hold `@`, so it runs to the last one before the host.
    Syntax(r"""://[^\s:/"'<>]*:([^\s/"'<>]+)@[\w\[$<{%-]"""),
    Syntax(r"""://[\w.-]*:(\d*[^\s\d/"'@][^\s"'@]*)@[\w.-]+(?::\d+|/|\s|$)""", Grade.MIXED),
    Syntax(r"://(?:[\w.-]{2,})?:(/[A-Za-z0-9+/=]+)@[\w.-]+", Grade.RANDOM),  # base64 may open with a slash
    Syntax(r"https?://([\w-]{20,})(?::|:x-oauth-basic)?@\w", Grade.RANDOM),
    Syntax(r"""\w:([^\s:"'/]+)@(?:tcp|unix)?\("""),
    Syntax(r"(?i)(?:jdbc:oracle:\w+:|\b(?:sqlplus|expdp|impdp)(?: -\w+)* )\w+/([^\s@]+)@"),
    Syntax(r"""(?i);(?:(?:shared)?access|account)key=([^\s;"']+)"""),
    Syntax(r"://[\w.-]+:\d+\+([\w-]{20,})", Grade.RANDOM),
    Syntax(r"[?&]code=([\w.~-]{20,})", Grade.RANDOM),  # OAuth's, which is exchanged for a token
    Syntax(r"://[\w.:-]+/rest/\d+/([a-z0-9]{16})\b"),  # a webhook of Bitrix24
    # A mailbox with its password straight after it.
    Syntax(
        r"\w@[\w-]+(?:\.[\w-]+)+(?:[:/|]| [/|] )([A-Z][A-Za-z]{2,}\d{2,}[!@#$%&*]*)(?:$|[^\w/.@-]|-->)", Grade.MIXED
    ),
    Syntax(r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{20,})", Grade.MIXED),
    Syntax(r"(?:discord(?:app)?\.com/api/webhooks|webhook\.office\.com/webhookb2)/([\w@/-]{30,})", Grade.MIXED),
    Syntax(r"/module/httptrap/[0-9a-f-]{36}/([\w-]{3,})", Grade.WORDS),
    Syntax(r"hc-ping\.com/([0-9a-f-]{36})", Grade.MIXED),
    # Command lines.
    Syntax(
        rf"""(?:^|[\s"'])--?(?:[a-z]+-)*(?:pass(?:word|wd|phrase|key)|[a-z]*(?:store|key|require)pass){_THEN}{_ARGUMENT}""",
        punctuation=",;",
        unless=lambda value: bool(_DECLARES_AN_OPTION.match(value)),
    ),
    Syntax(rf"""["']--(?:[a-z]+-)*pass(?:word|wd|phrase)["'],(?:[^\n()]{{0,120}},)? ?default={_STRING}"""),
    Syntax(r"<string>--?(?:[a-z]+-)*pass(?:word|wd|phrase)</string>[\s\d+-]*<string>([^<\n]+)<"),
    Syntax(rf"--oauth2-bearer{_THEN}{_ARGUMENT}", Grade.MIXED),
    Syntax(rf"""\b(?:mysql\w*|mariadb[\w-]*)(?:",)?{_OPTIONS}"?-p{_ARGUMENT}"""),
    *(
        Syntax(rf"""\b(?:{programs})(?:",)?{_OPTIONS}(?:{flag} ?|"{flag}", ?){_ARGUMENT}""")
        for programs, flag in _FLAGS.items()
    ),
    Syntax(rf"\b(?:curl|http|etcdctl){_OPTIONS}(?:-[a-zA-Z]*u|-a|--(?:proxy-)?user)[ =]?{_USER_AND_PASSWORD}"),
    # Whatever the program. A container's user has a group there, which is a plain word or a number.
    Syntax(rf"""(?:^|[\s"'(])(?:-u|--user){_THEN}["']?[\w.@-]+:([^\s"'/][^\s"']*)""", Grade.MIXED, unless=str.isdigit),
    # A login and its password as one value, under a key that says so or on the way to being encoded.
    Syntax(
        r"""(?i)(?:(?:auth|creds?|credentials?|login|user(?:pass|pwd)?)["']? *(?:=>|[:=]) *|\ballow """
        r"""|(?:base64_?encode|b64encode|btoa|Buffer\.from)\(b?)["'`]?[\w.@-]+:([^\s"'`:/@]+)(?:$|[\s"'`])""",
        Grade.MIXED,
        unless=_is_a_tag_or_a_port,
    ),
    # Postfix's map of relays. A log's level stands in brackets too, but has no dot and is no template's hole.
    Syntax(
        r"""(?:^|[\s"'])(?:\[[\w-]*(?:\.|__)[\w.-]+\](?::\w+)?|smtp[\w.-]+(?::\d+)?)"""
        r"""[ \t]+[\w.@+-]+:([^\s"'/][^\s"']*)"""
    ),
    # Whatever the program, `-p` straight after a user is a password, unless it is a port or a path.
    Syntax(r"""\s-u ["']?[\w.@-]+["']? -p ?["']?([A-Za-z][^\s"'`:/]{5,})(?:$|[\s"'`])""", unless=_is_a_property),
    Syntax(
        rf"\b(?:(?:ht|mosquitto_)passwd(?: -c)? -\w*b\w*(?: -c| \d+)?(?: \S*[./]\S+)?|mc admin user add \S+"
        rf"""|rabbitmqctl (?:add_user|change_password)) ["']?[\w.@-]*["']? {_ARGUMENT}"""
    ),
    Syntax(r"""\becho (?:-n )?["']?[\w.-]+:([^\s"']+)["']? *\| *(?:sudo )?(?:chpasswd|base64)"""),
    Syntax(rf"\b(?:echo(?: -n)?|printf(?: \S?%s\S*)?) {_ARGUMENT} *\| *{_READS_A_PASSWORD}"),
    Syntax(rf"""\(echo (?:{_STRING}|([^\s;"']+)); ?echo [^\n|]+\) *\| *(?:sudo )?\w*passwd\b"""),
    Syntax(rf"""(?i)\b(?:set|change|reset)[_-]?passw(?:or)?d ["']?[\w.@-]+["']? {_STRING}""", Grade.MIXED),
    # A literal inside a template, as Helm quotes and encodes one.
    Syntax(
        r"""(?i)(?:password|secret|token|api_?key)["']?: ["']?\{\{-?`? ?(?:printf |b64enc )?"([^"\n%]+)" ?[|}`]""",
        Grade.MIXED,
        unless=_is_a_tag_or_a_port,
    ),
    Syntax(
        rf"""\b(?:openssl passwd|mkpasswd)(?: -(?:salt|m|S|R) \S+| -(?:\d|apr1|crypt|-\w+=\S+))+ \\?{_ARGUMENT}""",
        Grade.MIXED,
    ),
    # To YAML it is a comment or an anchor, but whoever left out the quotes meant a password.
    Syntax(r"(?im)passw(?:or)?d: ([#&][^\s#]*\d\S*)\r?$", Grade.MIXED, unless=_names_an_anchor),
    Syntax(r"(?i)(?:password|secret|token) *= *<<[-~]?\w+\r?\n[ \t]*(\S+)\r?\n[ \t]*[A-Z]+\b", Grade.MIXED),
    # Answers to a prompt, as Ansible's `expect` takes them.
    Syntax(rf"""(?i)["'][\w ]*password[\w .*]*:[ .*]*["']: {_STRING}""", Grade.MIXED),
    Syntax(rf"""(?:\s-pass(?:in|out|word)? ["']?pass:|\bsmbclient{_OPTIONS}-U ?["']?[\w\\.-]+%){_WORD}"""),
    Syntax(r"""(?i)\bexpect [^\n]{0,60}ass(?:word|phrase)[^\n]{0,20}\s+send (?:-- )?"([^"\n]+?)(?:\\?\r|\\?\n)?\""""),
    Syntax(rf"(?i)\bnet use {_NO_SWITCH}(?:\\\\?|//)\S+(?: /u(?:ser)?:\S+ {_PLAIN}| {_PLAIN} /u)"),
    Syntax(
        rf"(?i)\bnet user [\w.$-]+ {_PLAIN}(?: /\w|\r?\n|$)"
        rf"|\b(?:cmdkey|schtasks)\b[^\n]{{0,200}} /(?:pass:|rp ){_PLAIN}"
    ),
    Syntax(
        rf"\b(?:mysqladmin{_OPTIONS}password|wpa_passphrase \S+|nmcli [^\n]{{0,100}}(?:password|\.psk)) {_ARGUMENT}"
    ),
    Syntax(
        r"(?:\b(?:aws configure|(?:npm|yarn|pnpm|git) config|dotnet user-secrets) set \S*(?i:secret|token|password)\S*"
        rf"|\bmc alias set \S+ \S+ \S+) {_ARGUMENT}",
        Grade.MIXED,
    ),
    Syntax(rf"\bConvertTo-SecureString (?:-String )?{_STRING}|{_STRING} ?\| ?ConvertTo-SecureString"),
    Syntax(rf"\blftp{_OPTIONS}-u ?[\w.@-]+,{_ARGUMENT}"),
    Syntax(rf"\b(?:composer config (?:-\S+ )?(?:http-basic\.\S+ \S+|(?:bearer|\w+-oauth|\w+-token)\.\S+)) {_ARGUMENT}"),
    Syntax(r"""(?:\bBUNDLE_\w+__\w+|\.bundle/config\)): "?([\w.-]+:[^\s/"]+)""", Grade.MIXED),
    Syntax(r"\bbundle config (?:set )?(?:--\w+ )?\S+\.[a-z]{2,}/? ([\w.-]+:[^\s/]+)", Grade.MIXED),
    Syntax(rf"\b(?:keyvault secret set{_OPTIONS}--value|secretsmanager \S+{_OPTIONS}--secret-string) {_PLAIN}"),
    Syntax(rf"(?i)\breg add [^\n]{{0,200}} /v \w*password /t \w+ /d {_PLAIN}"),
    Syntax(r"""\bNEO4J_AUTH["']? ?[:=] ?["']?\w+/([^\s"']+)"""),
    Syntax(r"\bchpasswd:\s+(?:expire: \w+\s+)?list: *\|?\s+(?:- )?[\w.-]+:(\S+)"),
    Syntax(rf"\bvault (?:login|operator unseal) {_ARGUMENT}", Grade.MIXED),
    Syntax(rf"\bgh secret set \w+{_OPTIONS}(?:-b|--body) {_ARGUMENT}"),
    Syntax(rf"\bSecureString{_OPTIONS}--value {_ARGUMENT}|--value {_ARGUMENT}{_OPTIONS}--type \W?SecureString"),
    # All that a file holds, where its name says what that is: after grep's margin, or under a header of tail or diff.
    Syntax(
        rf"(?m)(?:^{_A_SECRETS_FILE}:(?:\d+:)?|^==> {_A_SECRETS_FILE} <==\r?\n"
        rf"|^\+\+\+ {_A_SECRETS_FILE}\n@@ -0,0 \+1 @@\n)([^\s=:#]+=*)\r?$",
        Grade.MIXED,
    ),
    # Headers.
    Syntax(
        r"""(?i)\bauthorization["'\]]* ?[:=,"'][ \["']*"""
        rf"(?:basic|bearer|token|bot|negotiate|ntlm|api-?key|ssws|splunk) ({_TOKEN}+)",
        punctuation=".",
    ),
    Syntax(rf"\b(?:[Bb]earer|Basic) ({_TOKEN}{{12,}})", Grade.RANDOM, "."),
    # SQL.
    Syntax(rf"(?i)\bidentified (?:with \w+ )?(?:by|as)(?: password)? {_STRING}"),
    Syntax(rf"(?i)\b(?:with|login|encrypted|user \S+|role \S+) password {_STRING}"),
    Syntax(r"""\b(?:IDENTIFIED BY ([^\s'";]+)|(?:PASSWORD|crypt)(?: ?\(| FOR \S+ = ?| )'([^'\n]+)')"""),
    Syntax(rf"(?i)\bpragma (?:re)?key ?= ?{_STRING}"),
    # Credential files: .netrc, .pgpass, Redis, LDAP, HAProxy, IPsec, PuTTY and an AWS key's pair.
    Syntax(rf"\b(?:machine\s+\S+|default)\s+login\s+\S+\s+password\s+{_ARGUMENT}"),
    Syntax(
        rf"{_LINE}[\w.*/-]+:(?:\d{{4,5}}|\*):[A-Za-z_*][\w*-]*:[A-Za-z_*][\w.@*-]*:(\S+)\r?$", unless=_ends_an_address
    ),
    Syntax(rf"{_LINE}[ \t]*(?:{_DIRECTIVES})[ \t]+{_ARGUMENT}\r?$"),
    Syntax(rf"{_LINE}[\w.@\"-]+[ \t]+\*[ \t]+{_ARGUMENT}[ \t]+(?:\*|[\d.]{{7,15}})\r?$", Grade.MIXED),
    Syntax(rf"{_LINE}[\w.@\"-]+[ \t]+(?:l2tpd|pptpd)[ \t]+{_ARGUMENT}[ \t]+\S+\r?$"),
    Syntax(rf"(?:\bstats auth [\w.-]+:|\binsecure-password |: PSK ){_ARGUMENT}"),
    Syntax(r"(?i)\b(?:user|setuser) [\w.-]+ on(?: \S+){0,6}? >(\S+)"),
    Syntax(r'LoginModule required[^;]{0,400}?\buser_\w+="([^"\n]+)"'),
    Syntax(rf"(?m)^[\w.-]+ [\w.-]+/[\w/-]+ password {_ARGUMENT}\r?$"),  # debconf
    Syntax(rf"(?m)^[\w.:\[\]-]+> (?i:auth) (?:[\w.-]+ )?{_ARGUMENT}\r?$"),  # redis-cli
    Syntax(rf"(?m)^MONITOR \S+@\S+ \w+ \S+ {_ARGUMENT} (?:master|slave|primary|secondary)\b"),  # NUT
    Syntax(r'(?m)^"[\w.@-]+" "([^"\n]+)"\r?$', Grade.MIXED, unless=_is_text),  # PgBouncer
    Syntax(rf"(?m)(?:Command:|--->?|[C>]:?) +PASS {_WORD}\r?$"),  # FTP
    Syntax(rf"Private-Lines: \d+\r?\n((?:{_BASE64}{{4,}}\r?\n)*{_BASE64}{{4,}})\r?\n"),
    Syntax(rf"""\bA[KS]IA[A-Z0-9]{{16}}[\s,:;|"']+({_BASE64}{{40}})(?:$|[^\w+/])""", Grade.MIXED),
    Syntax(r"""\bAC[0-9a-f]{32}["']?[,:]\s*["']?([0-9a-f]{32})\b""", Grade.MIXED),  # Twilio's, after its account
    Syntax(r"(?:^|[\s'|])(\*[0-9A-F]{40})\b"),  # MySQL's hash of a password
    Syntax(r'"(?:d|k|p|q|dp|dq|qi)": ?"([\w-]{42,})"', Grade.RANDOM),  # the private part of a JSON Web Key
    Syntax(
        r"(?im)\b(?:recovery|backup|scratch) codes\b[^\n]{0,60}\n\s*"
        r"((?:[ \t]*[a-z\d-]{8,24}\r?\n)+[ \t]*[a-z\d-]{8,24})\r?$",
        Grade.MIXED,
    ),
    # A wallet's words, and its key as Hardhat takes it.
    Syntax(r"(?i:mnemonic|(?:seed|recovery)[ _]phrase)\W{1,5}((?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?:$|[^\w ])"),
    Syntax(r"""\baccounts["']?: ?\[\s*["']0x([0-9a-fA-F]{64})["']""", Grade.MIXED),
    *(Syntax(pattern, punctuation=";") for pattern in _NETWORK_DEVICES),
    # A call that takes a user and a password, and a pair whose value comes before its name.
    Syntax(rf"(?:{_WITH_LOGIN})\(\s*(?:[^\n,()]+,\s*){{1,2}}{_QUOTED}\s*\)"),
    Syntax(
        rf"(?:(?:mysqli?_connect|new mysqli|new PDO|ldap_bind|DBI->connect)\((?:[^\n,()]+, ?){{2}}"
        rf"|CommunityData\(){_STRING}[,)]"
    ),
    Syntax(rf"\b[a-z]+\.Password\({_STRING}\)", unless=_is_a_programs_word),
    Syntax(rf"[\w)](?:[.:]|->)auth(?:enticate)?\({_STRING}\)", Grade.MIXED),
    Syntax(r"""\w(?:[.:]|->)auth\(["']([a-z]{6,})["']\)""", unless=_is_a_programs_word),
    Syntax(r'\benv:"\w*(?:PASS|SECRET|TOKEN)\w*" (?:envDefault|env-default|default):"([^"\n]+)"'),
    Syntax(rf"\b(?:WiFi\.(?:begin|softAP)|addAP)\({_EXPRESSION}, ?{_STRING}"),
    Syntax(rf"""(?i)"type": ?"SecureString",[\s\d+-]*"value": ?{_STRING}"""),
    Syntax(rf"(?i)(?:password|secret|token|api_key)\w*: [\w\[\] |]+ = Field\((?:default=)?{_STRING}"),
    Syntax(rf"\b(?:(?i:bcrypt|argon2)\.hash\w*|hashpw|password_hash|make_password)\(b?{_STRING}"),
    # A key for signing.
    Syntax(
        rf"(?:\b(?i:jwt)(?:\.|::)(?:sign|verify|encode|decode)\({_EXPRESSION}, ?|\bcreateHmac\({_EXPRESSION}, ?"
        rf"|\bhash_hmac\({_EXPRESSION}, ?{_EXPRESSION}, ?|\b(?:hmac\.new|Fernet)\(b?|\bAlgorithm\.HMAC\d+\("
        rf"|\bSymmetricSecurityKey\(Encoding\.\w+\.GetBytes\(){_STRING}[,)]"
    ),
    Syntax(rf"""(?i)"jwt\w*": ?\{{[^{{}}]{{0,300}}?"key": ?{_STRING}"""),
    Syntax(rf"(?:\.load|PasswordProtection|PasswordAuthentication)\((?:{_EXPRESSION}, ?)?{_STRING}\.toCharArray"),
    Syntax(rf"""(?:- |\{{\s*)"?[Vv]alue"?: ?(?:{_STRING}|([^\s"',]+)){_NAMED_AFTER}"""),
    Syntax(rf"""Value\({_STRING}, forHTTPHeaderField: "[\w-]*(?i:key|token|secret)\"""", Grade.MIXED),
    # Prose.
    Syntax(rf"(?im)\bpassphrase{_BECOMES} ((?:[a-z]{{3,}} ){{2,7}}[a-z]{{3,}})(?:[,.;]|\r?$)", unless=_reads_on),
    Syntax(rf"(?i)(?:{_PASSWORD}|shared secret)(?:{_BECOMES}| to) {_QUOTED}"),
    Syntax(rf"(?i)\b(?:and|with) {_PASSWORD} `([^`\s]+)`", unless=_is_a_programs_word),
    Syntax(
        rf"(?i)(?:{_PASSWORD}|\b(?:pw|token|secret|api key)){_BECOMES} {_WORD}", Grade.MIXED, ".,;:", is_an_exclamation
    ),
    Syntax(rf"""(?i){_PASSWORD}{_BECOMES} ([a-z]{{8,}})(?:$|[\s,;]|\.\s|\.$)""", unless=_is_a_known_word),
    Syntax(rf"(?i)password{_BECOMES} ([a-z]{{8,}}|[a-z]{{5,}}!)(?:$|[\s,;]|\.\s|\.$)", unless=_belongs_in_english),
    Syntax(rf"(?i){_PASSWORD}(?: (?:is|was) [a-z]+ed)? (?:for|of)(?: [^\s,;]+){{1,5}}?: {_WORD}", Grade.MIXED, ".,;"),
    Syntax(rf"(?i)\b(?:re)?set (?:\w+ ){{1,2}}{_PASSWORD} to ([a-z]{{3,}}\d\S*)", punctuation=".,;:"),
    # In quotes after the word, what is spelt as people choose a password.
    Syntax(
        rf"""(?i){_PASSWORD}[^\n]{{0,50}}?[\s(/]["`]([a-z]{{4,}}(?:[@#!]\d+|\d+[!@#$*]|123\d*|(?:19|20)\d\d))["`]""",
        Grade.MIXED,
    ),
    Syntax(rf"(?im){_PASSWORD} (?:-|~|->|\.{{3,}}) {_WORD}\r?$", Grade.MIXED, unless=_is_a_tag_or_a_port),
    Syntax(rf"(?i){_PASSWORD} (?:was )?changed from {_WORD} to ", Grade.MIXED),
    Syntax(rf"(?i){_PASSWORD} (?:was )?changed from \S+ to {_WORD}", Grade.MIXED, ".,;"),
    # A word that stands alone after a label of several words, or below a label or a heading.
    Syntax(
        rf"(?m)^[ \t*>-]*(?:(?:[A-Za-z][\w-]* (?:[a-z-]+ ){{0,3}})(?i:{_PASSWORD})|(?i:mot de passe))"
        r"\** ?:\** +([A-Za-z]{6,})\r?$",
        unless=_is_a_programs_word,
    ),
    Syntax(rf"(?im)^#+ (?:\w+ ){{0,3}}{_PASSWORD}{_BELOW}```\w*\r?\n{_WORD}\r?\n```", Grade.MIXED),
    Syntax(rf"""(?i)(?:{_PASSWORD}|\bclave) {_FOR_NOW} ?:(?:</\w+>)? ?([^\s"'`<]+)""", Grade.MIXED, ".,;"),
    Syntax(rf"(?im){_PASSWORD}(?:{_BECOMES}|:){_BELOW}{_WORD}\r?$", Grade.MIXED),
    Syntax(rf"(?im){_PASSWORD} [^\n]{{0,60}}(?::{_BELOW}|\.{_BELOW}new value: )([\w+=*.-]{{12,}})\r?$", Grade.RANDOM),
    Syntax(rf"(?i)\b(?:use|with|try|entered|typed) (?:{_QUOTED}|{_WORD}) as (?:\w+ )?password", Grade.MIXED),
    Syntax(
        r"""(?i)\b(?:cred(?:ential)?s(?: for(?: [\w-]+){1,4})?|log ?in(?: with| as|,[\w ]{1,40}:)?)"""
        r"""(?: are| were| is|:)? [(`]?[\w.@-]+(?:`? / `?|:)([^\s"'`/]+)""",
        Grade.MIXED,
        ".,;",
    ),
)
_SCANNERS = [Scanner(syntax.pattern) for syntax in _SYNTAXES]
_COOKIES = Scanner(r"""(?i)(?:\bcookie["']?: ?["']?|--cookie ["'])([\w.-]+=[^\r\n"']*)""")
_SIEVE = Sieve([*_SCANNERS, _COOKIES])
_COOKIE = re.compile(r"(?<![^\s;\"':])([\w.-]++)=([^\s;,]++)")
_COOKIE_ATTRIBUTES = frozenset(("domain", "path", "expires", "max-age", "samesite"))
# Help text, as in `--password PASSWORD` or `--password option`.
_IN_HELP = re.compile(r"options?|flags?|arguments?|and|or|is|to|the|for|in|if|with|instead|was|on")
# In a list of options, it stands apart from its option.
_DESCRIPTION = re.compile(r"[A-Za-z]+(?: [a-z]+){2}")
_CAPITALS = re.compile(r"[A-Z_]+")
_SHORTEST_ON_A_LABEL = 8
# What is said of a password, in words that a dictionary may lack: `hardcoded`, `unguessable`, `cleartext`.
_DESCRIBES = re.compile(
    r"^(?:un|non|mis|auto)|(?:ed|ing|ble|ly|ive|less|ous|al|text|case|numeric|specific|written)$"
    r"|^(?:obli?gato|obrigat|requ[ei]r|incorre|invalid|demasiad|erforderlich|abgelaufen)"
)


def find(view: View) -> Iterator[tuple[int, int]]:
    """Read with its holes filled, and as it is: a variable's name may be all that tells of a secret."""
    as_written = _as_written(view)
    yield from _in_syntaxes(view, as_written)
    if as_written != view.data:
        yield from _in_syntaxes(view, view.data)


def _in_syntaxes(view: View, data: bytes) -> Iterator[tuple[int, int]]:
    for index in _SIEVE.matching(data):
        if index == len(_SYNTAXES):
            yield from _cookies(view)
            continue
        syntax = _SYNTAXES[index]
        for start, end in _SCANNERS[index].ranges(data):
            if syntax.punctuation and view.text[start - 1] not in "\"'`":
                end = trimmed_end(view.text, start, end, syntax.punctuation)
            is_excused = syntax.unless and syntax.unless(view.text[start:end])
            if not is_excused and _is_secret(view.text, start, end, syntax.needs):
                yield start, end


def _as_written(view: View) -> bytes:
    """`view.data` with its holes filled, in which a delimiter that is percent-encoded in a URL's login is none."""
    if "%" not in view.raw or "@" not in view.raw:
        return filled(view.data)
    data = bytearray(filled(view.data))
    for userinfo in re.finditer(r"://[^\s/@]*+@", view.raw):
        for escape in re.finditer(r"%[0-9a-fA-F]{2}", userinfo[0]):
            at = view.position(userinfo.start() + escape.start())
            data[at : at + 1] = b"_" * len(data[at : at + 1])
    return bytes(data)


def _is_secret(text: str, start: int, end: int, needs: Grade) -> bool:
    value = text[start:end]
    if text.endswith("  ", 0, start) and _DESCRIPTION.match(text, start) and is_everyday(value.lower()):
        return False
    if needs > Grade.WORDS and (len(value) < 6 or is_code(value, Form.PROSE)):
        return False
    return len(value) > 1 and grade(text, start, end, quoted=True) >= needs and not _is_help(value)


def _is_help(value: str) -> bool:
    """Capitals name an argument, unless they spell nothing, like the password on a server's label."""
    if not _CAPITALS.fullmatch(value):
        return bool(_IN_HELP.fullmatch(value))
    return "_" in value or len(value) < _SHORTEST_ON_A_LABEL or is_words(value.lower()) or "PASS" in value


def _cookies(view: View) -> Iterator[tuple[int, int]]:
    for start, end in _COOKIES.ranges(view.data):
        for cookie in _COOKIE.finditer(view.text, start, end):
            is_a_value = cookie[1].lower() not in _COOKIE_ATTRIBUTES and len(cookie[2]) >= 8
            if is_a_value and grade(view.text, *cookie.span(2)) >= Grade.MIXED:
                yield cookie.span(2)
