"""In the configuration of routers, switches and SNMP."""

from doublure.recognisers.secrets.syntaxes.syntax import ARGUMENT, OPTIONS, STRING, Syntax

# How a router says that what follows is encoded.
_CIPHER = r"(?:(?:\d|(?:irreversible-)?cipher(?:text)?|simple|plaintext|encrypted|ascii(?:-text)?|hex|sha512) ){0,3}"
_ON_A_LINE = r"(?m)^[ \t]*(?:set |no )?"
_PATTERNS = (
    rf"{_ON_A_LINE}(?:enable|(?:username|user|local-user|neighbor|ppp|vtp|isis|lldp) [^\n]{{0,120}}?) ?"
    rf"\b(?:secret|password)(?: level \d+)? {_CIPHER}{ARGUMENT}(?:\r?$| (?:role|privilege|encrypted|pbkdf2|level)\b)",
    rf"{_ON_A_LINE}(?:password|passwd|secret|key|psksecret) (?:[05-9]|cipher|simple|ENC) {ARGUMENT}\r?$",
    rf"(?m)\b(?:tacacs|radius|tacplus)[\w-]* (?:[^\n]{{0,120}} )?(?:key|secret) {_CIPHER}{ARGUMENT}\r?$",
    rf"(?m)\b(?:tacacs|radius) server \S+\r?\n(?: .*\n){{0,5}}? +key {_CIPHER}{ARGUMENT}\r?$",
    rf"\b(?:isakmp key|key-string|server shared-key|server-key|(?:message-digest-key"
    rf"|authentication-key) \d+ (?:md5|sha\d*|hmac-\S+)"
    rf"|ospf authentication-key|pre-shared-key(?: local| remote| address \S+ key)?|wpa-psk|simple-password"
    rf"|(?:encrypted|plaintext|authentication|privacy)-password|(?:standby|vrrp) \d+ authentication(?: text)?"
    rf"|nhrp authentication|authentication-key \d+ (?:type \w+ )?value|params securityname) {_CIPHER}{ARGUMENT}",
    rf"(?m)^[ \t]*option (?:key\d?|password|auth_secret|psk) {STRING}",
    # SNMP: communities, the keys of a version 3 user, and the tools' arguments.
    rf"(?m)(?:\bsnmp(?:-server|-agent)? community(?: read| write)?|^[ \t]*(?:r[ow]|trap)community6?"
    rf"|^com2sec6? +\S+ +\S+|^(?:trap2?|inform)sink +\S+"
    rf"|\bsnmp-server host \S+ (?:vrf \S+ |traps |informs )*version (?:1|2c))"
    rf" +{_CIPHER}{ARGUMENT}",
    rf"\bconfig system snmp community\s+edit \d+\s+set name {ARGUMENT}",
    rf"{_ON_A_LINE}failover key {_CIPHER}{ARGUMENT}\r?$",
    rf"(?m)^/snmp community\s+(?:add|set) [^\n]{{0,200}}\bname={ARGUMENT}",
    rf"(?m)^[ \t]*community {ARGUMENT} \{{\s*(?:authorization|clients)",
    rf"\b(?:auth (?:md5|sha[\d-]*)|priv (?:3?des|aes[ -]?\d*)|createUser \S+ (?:MD5|SHA[\d-]*)) {ARGUMENT}",
    rf"\bcreateUser \S+ \S+ \S+ (?:DES|AES[\d-]*) {ARGUMENT}",
    *(
        rf"\b(?:snmp(?:get|walk|set|bulk\w+|trap|table|getnext)){OPTIONS}{flag} ?{ARGUMENT}"
        for flag in ("-c", "-A", "-X")
    ),
)
# A monitor's settings, where a variable or a macro may stand.
_OF_A_MONITOR = (
    rf"\bsnmp\W{{1,3}}\r?\n(?:[ \t]+[^\n]*\n){{0,6}}?[ \t]+community ?[:=] {ARGUMENT}",
    rf"\bcommunity: {ARGUMENT}\r?\n[ \t]+version: ['\x22]?v?[12]c?\b",
    rf"\bcheck_snmp\w*(?:{OPTIONS}|!)-C ?{ARGUMENT}",
)
SYNTAXES = (
    *(Syntax(pattern, punctuation=";") for pattern in _PATTERNS),
    *(Syntax(pattern, unless=lambda value: value[0] == "$" or "community" in value) for pattern in _OF_A_MONITOR),
)
