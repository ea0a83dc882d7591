"""Among the arguments of a call."""

from doublure.recognisers.secrets.grades import Grade
from doublure.recognisers.secrets.syntaxes.syntax import QUOTED, STRING, Syntax, is_a_programs_word
from doublure.recognisers.secrets.vocabulary import is_an_address

_EXPRESSION = r"(?:\{[^\n{}]*\}|\[[^\n\[\]]*\]|[^\n,(){}\[\]]+)"
_NAMED_AFTER = r"""(?:,\s*|\r?\n[ \t]*)"?(?i:name|key)"?: ?"?[\w./-]*(?i:passw(?:or)?d|_pass|secret|token|api_?key)\b"""
_WITH_LOGIN = r"\bauth ?= ?|BasicAuth|basic_auth|\.login|Credentials?|Authentication|\.basic|getConnection"
_LOGS_IN = r"BasicAuth|basic_auth|\.login|Credentials?"
SYNTAXES = (
    # A call that takes a user and a password, and a pair whose value comes before its name.
    Syntax(rf"(?:{_WITH_LOGIN})\(\s*(?:[^\n,()]+,\s*){{1,2}}{QUOTED}\s*\)", unless=is_an_address),
    Syntax(rf"""(?:{_LOGS_IN})\(\s*["'][\w.@-]+["'],\s*{STRING},""", unless=is_a_programs_word),
    Syntax(
        rf"(?i)\bget_?\w*(?:password|secret|api_?key)\((?:self)?\)(?: ?\{{|(?: -> str)?:)\s+return {STRING}",
        Grade.MIXED,
        unless=lambda view: view.startswith(("forgot_password", "reset_password", "change_password")),
    ),
    Syntax(rf"\{{setcookie, ?{STRING}\}}"),
    Syntax(rf"CommunityData\({STRING}[,)]"),
    Syntax(r"""(?:Oracle|oracledb)\.connect\(["']\w+/([^\s@"']+)@"""),
    Syntax(rf"\b[a-z]+\.Password\({STRING}\)", unless=is_a_programs_word),
    Syntax(rf"[\w)](?:[.:]|->)auth(?:enticate)?\({STRING}\)", Grade.MIXED),
    Syntax(r"""\w(?:[.:]|->)auth\(["']([a-z]{6,})["']\)""", unless=is_a_programs_word),
    Syntax(rf"\b(?:SignedString|NewCookieStore|cookie\.NewStore)\(\[\]byte\({STRING}"),
    Syntax(rf"""\bgin\.Accounts\{{\s*"[\w.@-]+": +{STRING}"""),
    Syntax(r'\benv(?:config)?:"\w*(?:PASS|SECRET|TOKEN)\w*" (?:envDefault|env-default|default):"([^"\n]+)"'),
    Syntax(rf"\b(?:WiFi\.(?:begin|softAP)|addAP)\({_EXPRESSION}, ?{STRING}"),
    Syntax(rf"""(?i)"type": ?"SecureString",[\s\d+-]*"value": ?{STRING}"""),
    Syntax(rf"(?i)(?:password|secret|token|api_key)\w*: [\w\[\] |]+ = Field\(\s*(?:default=)?(?:SecretStr\()?{STRING}"),
    Syntax(
        rf"\b(?:(?i:bcrypt|argon2)\.hash\w*|hashpw|password_hash|make_password|[Pp]asswordEncoder(?:\(\))?\.encode)\(b?{STRING}"
    ),
    # A key for signing.
    Syntax(
        rf"(?:\b(?i:jwt)(?:\.|::)(?:sign|verify|encode|decode)\({_EXPRESSION}, ?|\bcreateHmac\({_EXPRESSION}, ?"
        rf"|\bhash_hmac\({_EXPRESSION}, ?{_EXPRESSION}, ?|\b(?:hmac\.new|Fernet)\(b?|\bAlgorithm\.HMAC\d+\("
        rf"|::from_secret\(b?|\bSymmetricSecurityKey\(Encoding\.\w+\.GetBytes\(){STRING}[,)]"
    ),
    Syntax(rf"""(?i)"jwt\w*": ?\{{[^{{}}]{{0,300}}?"key": ?{STRING}"""),
    Syntax(rf"(?:\.load|PasswordProtection|PasswordAuthentication)\((?:{_EXPRESSION}, ?)?{STRING}\.toCharArray"),
    Syntax(rf"""(?:- |\{{\s*)"?[Vv]alue"?: ?(?:{STRING}|([^\s"',]+)){_NAMED_AFTER}"""),
    Syntax(rf"""Value\({STRING}, forHTTPHeaderField: "[\w-]*(?i:key|token|secret)\"""", Grade.MIXED),
)
