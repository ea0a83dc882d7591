"""What stands where a secret would, in any text: a template, a path, a blank, a type or a sentence."""

import re

from doublure.values.references import holds_reference

_SHAPES = {
    "part of a variable": r"\\?\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|\d|env:\w+)(?:\.\w|->|\[[\w'\"]).*",
    "path under a variable": r"\$[A-Z]+(?:_[A-Z]+)+(?:/[a-z_.-]+)+",
    "member in PowerShell": r"\$[A-Za-z]+\.'[A-Za-z ]+'?",
    "variable between a shell's quotes": r"'\$[A-Z]+(?:_[A-Z]+)*'",
    "replacement of sed's": r"\$[A-Z]{3,}(?:_[A-Z]+)*[|/]g?|\$[A-Z]+(?:_[A-Z]+)+[|/]g?",
    "variable of several words": r"\$[a-z][a-z0-9]*(?:_[a-z]+){2,}|\$[a-z]+(?:-[a-z]+)+:[a-z]+(?:[-.][a-z]+)+",
    "variable of a shell": r"\\?\$(?:True|False|Null|\d|env:\w+)",
    "variable between two strings": r"""["'] ?[.+] ?\$?[A-Za-z_]+ ?[.+] ?["']""",
    "regular expression": r"(?=.*[+?*)}])(?:\\b.*\\[bdsw]|\\d\{|\(\?:).*",
    "one of its classes": r"(?:\\[SswW]|\[\^[^\]]{1,8}\]|\.)[+*]\??|\((?:\\[SswW]|\[\^[^\]]{1,8}\]|\.)[+*]\??\)",
    "what sed is to replace": r"\.\*\$?[/|#][a-zA-Z_.]+ ?[=:].*",
    "key": r"(?:[a-z]+_)*(?:enabled|key|password|secret|token)[=:]|[a-z][a-z_]+: (?:true|false)",
    "key of nsswitch.conf": r"(?:group|g?shadow|hosts|networks|protocols|services|ethers|rpc|netgroup):",
    "negation": r"!(?:has|hide|is|show)(?:[A-Z][a-z]+)+",
    "macro": r"\$(?:[a-z]+_)+(?:key|password|secret|token)\$|\$__(?:file|env|vault)\{.*",
    "public key": r"(?:(?:ssh|ecdsa)-[\w-]+ )?AAAA(?:B3NzaC1|C3NzaC1|E2VjZHNh).*|age1[a-z0-9]{58}",
    "end of a template": r"(?:\}\}|-?%>)@(?:[a-z][a-z\d.-]*(?:[:/(].*)?|[${].*)",
    "start of an embedded expression": r"<%=? .*",
    "expression of ytt's": r"#@ [a-z_]+[.(].*",
    "end of a heading in bold": r"[^\W\d_]+:\*\*",
    "version of a secret in Google's cloud": r"(?:[a-z]+[-_])+(?:password|secret|token|key):latest",
    "rules of a form": (
        r"(?:required(?:_\w+:[\w,]+)?|nullable|sometimes|bail|string(?=\|m(?:in|ax):))"
        r"(?:\|[a-z_]+(?::[\w,.]+|\[\w+\])?)*(?:\|[a-z_]+(?::[\w,.]+|\[\w+\])?\|?|\|(?:not_)?regex:/.*)"
    ),
    "algorithm in brackets": r"(?i:\((?:md5|sha-?\d+|bcrypt|argon2\w*|base64)\))",
    "static call of PHP's": r"(?:\\[A-Z][A-Za-z]+){2,}::[a-z]\w+\(\$[\w>$-]*\)?",
    "action of a route": r"(?:[A-Z]\w*\\)*[A-Z][A-Za-z]*Controller@[A-Za-z_]+",
    "class of PHP's": r"[A-Z][A-Za-z]+(?:\\[A-Z][A-Za-z]+){2,}",
    "tag of a field in Go": r'(?:json|yaml|toml|xml|db|form|gorm|mapstructure):"[\w,;:-]*"(?: \w+:"[\w,;:=-]*")*',
    "selector of a form's field": r"#[a-z]+(?:(?:[A-Z][a-z]+)+Password|(?:-[a-z]+)*-password)(?:-[a-z]+|[A-Z][a-z]+)*",
    "range of versions": r"[~^]\d+(?:\.\d+){1,2}(?: \|\| [~^]\d+(?:\.\d+){1,2})+",
    "name of its header": r"(?i:x(?:-[a-z]+){0,3}-(?:key|token|secret|auth|password|signature))",
    "type of a resource in Bicep": r"Microsoft\.\w+(?:/\w+)+@\d{4}-\d\d-\d\d(?:-preview)?",
    "type in GraphQL": r"String!\):?",
    "place in a trace, time or version": r"\((?:\S*[a-z>]:\d+(?::\d+)?\)|v?\d+(?:\.\d+)+(?:m?s)?(?:\):?)?)",
    "count of what a search found, or a shell's complaint": r"\d+ (?:match(?:es)?|chars|characters)|unbound variable",
    "architecture of a package": r"(?:amd64|arm64|i386|x86_64)\.?",
    "its name": r"[A-Z_]+_(?:KEY|TOKEN|SECRET|PASSWORD)",
    "template": r".*(?:\$\{.*\}|\{\{.*\}\}|<%.*%>|\[% .* %\]).*",
    "start of a template": r"(?:\$[({]|\{\{|(?:\{[A-Z\d]+\})?#\{|%\(|%\{)(?:[^!^~<>@&*+%#]*|.*[\s})].*)",
    "format": r"""\{\w*[.\[\]!:'"()][\w.\[\]!:'"()]*\}|%[-\d.]*[a-z]|(?!\{\w+\}\Z)(?:%s|\{\w+\}|\\[bsdw]|[\W_])*+""",
    "look-up": (
        r"(?:@Microsoft|ENC[\[(]|__vault__::|\(\([a-z_-]+\.[a-z_.-]+\)\)"
        r"|(?:vault|op|ref\+\w+|env|file|secret|arn|ssm):|(?:exec|ext):/[a-z]+/|![a-z_]+ "
        r"|!(?:Ref|Sub|GetAtt|vault|secret|[Ee]nv|include)\b).*"
    ),
    "route or action about one": (
        r"(?:api|app|auth|users?|accounts?)/(?:(?:[A-Za-z-]{3,}|v\d)/)*"
        r"(?:(?:[a-z]+-)+password|passwords|[a-z]+Password|(?:[A-Z]+_)+(?:PASSWORD|TOKEN)[A-Z_]*)"
    ),
    "route with a parameter": r"(?:/[a-z-]+)+/:[a-z]\w*",
    "key of a translation": r"(?:errors?|validation|messages|emails|labels)(?:\.[a-z][A-Za-z_]*)+",
    "selector": r"""#password|(?:input)?\[[a-z-]+=["']?[a-z-]+["']?\]|\(By\.[A-Z_]+""",
    "icon": r"(?:fa|mdi|bi|icon)(?:-(?:lock|key|eye|off|slash|shield|password|asterisk|outline|fill|variant))+",
    "colour": r"(?:text|bg)-[a-z]+-[1-9]00",
    "expression of Azure's templates": r"\[(?:parameters|variables|reference|listKeys|concat|format)\(.*\]",
    "its encoding": r"(?:base64|hex|url)-encoded",
    "key of a preference": r"(?:pref|key|extra)_password",
    "binding in XAML": r"\{(?:Binding|x:Bind|StaticResource) [\w.=, ]+\}",
    "property that Maven fills in": r"@(?:[a-z]+\.)+(?:password|secret|token|key)@",
    "file that Ansible keeps one in": r"[\w./-]+ (?:(?:length|chars|encrypt)=[\w,]+ ?)+",
    "look-up of Symfony's": r"%env\([\w:]+\)%",
    "version as Yarn locks one": r"workspace:[*^~][\d.]*|npm:[\^~]?\d+\.\d+\.\d+(?: \|\| [\^~]?[\d.]+)*",
    "look-up of LiteLLM's": r"os\.environ/[A-Z][A-Z\d_]+",
    "pointer": r"(?:projects/[\w-]+/secrets/|/subscriptions/|(?:kv|secrets?)/(?:data/)?[\w-]+/|\$[\w:]+::).*",
    "note": r"(?!.\w+.\Z)(?:<.*>|\[[A-Za-z _*.]*\]|\([a-z ]*\))|\[[A-Za-z]*_[A-Za-z_]*\]|\d+ bytes",
    "filler of Rails's fixtures": r"MyString|MyText",
    "entity of HTML": r"&(?:nbsp|[mn]dash|[lr]aquo|hellip|middot|bull)",
    "blanked": r".{0,8}(?:\*{3}|…|•••).{0,4}|(?i:(?:\w{0,4}|[\w-]{0,11}?[_-]|[\w-]{0,12}?xx)xxx[x_-]*+)",
    "cut short, unless what is left is random": r"(?![a-z\d]{0,6}\d[a-z][a-z\d]{0,6}\.{3}\Z).{0,8}\.\.\..{0,4}",
    "to fill in": (
        r"(?i:(?:please[ _-]|sk-)?(?:your|insert|enter|replace|put|add)[ _-][a-z _-]*"
        r"|[a-z _-]*[ _-]here|todo|tbd|fixme|n/a)"
    ),
    "scheme first": r"(?i:basic|bearer|token|digest|negotiate|apikey|files|compat) .*",
    "folder": r"(?:~|\.\.?|/(?:etc|var|run|home|root|usr|opt|tmp|srv|mnt|app|data|dev|bin|nix|Users|secrets?))(?:/.*)?",
    "file on Windows": r"[A-Z]:(?:\\[\w .-]+)+\.[a-z]{3,4}",
    "path": r"(?:/[a-z_.{}-]+\d?){2,}/?|[\w./-]+\.(?:pem|key|crt|json|ya?ml|txt|env|p12|jks|py|js|html|conf)|\w+://\S*",
}
_PLACEHOLDER = re.compile("|".join(_SHAPES.values()), re.DOTALL)
_KEYWORD = re.compile(
    r"(?i)(?:none|null|nil|true|false|yes|no|on|off|!?[01]|undefined|empty|unset|default|required|optional"
    r"|redacted|filtered|hidden|masked|sensitive|omitted|removed|placeholder"
    r"|str|string[?!]?|bytes|u?int(?:8|16|32|64|128|256|[124])?|integer|number|bool|boolean|any|object|text|dict|list|unknown|void|varchar|char"
    r"|value|data|self|this|await|new|not|lambda|function|password|passwd|pwd|pass|secret|token|key"
    r"|enabled|disabled|auto|always|never|ask|prompt|read|write|include|omit|basic|bearer|digest|files|compat|header"
    r"|invalid|incorrect|expired|missing|present|absent|wrong|ok|failed|set|unchanged|changed|hashed|encrypted|on_create"
    r"|md5|sha\d+|base64|utf-?8|scram-sha-256|oauth2|eap-(?:mschapv2|t?tls|peap)|wpa\d?-(?:psk|eap)|x509|argon2|bcrypt|[her]s256|(?:ssh-)?(?:ed25519|rsa)|aes256|hmac-?(?:sha|md)-?\d+)\.?"
)
_ABOUT_A_SECRET = re.compile(
    r"(?i)(?:^|\s)(?:must|your|you|use[ds]?|user|when|if|string|str|optional|none|password|token|key|secret|required"
    r"|invalid|failed|denied|characters|[|=+%*-])[.,:]?(?:\s|$)|[:.?] ?$"
)
_SMALL_WORD = re.compile(
    r"(?i)(?:^|\s)(?:the|an?|to|of|for|is|are|was|or|and|be|with|in|on|at|not?|that|this|from|by)\s"
)


def is_placeholder(value: str) -> bool:
    return bool(_KEYWORD.fullmatch(value) or holds_reference(value) or _PLACEHOLDER.fullmatch(value))


def is_sentence(value: str, quoted: bool) -> bool:
    """A passphrase has spaces too, but is in quotes if it reads as prose, and does not talk about passwords."""
    if " " not in value.strip():
        return False
    if "\n" in value.strip():
        return re.search(r"\w [\w=]", value) is not None
    may_be_a_passphrase = quoted and value[0].islower()
    return bool(_ABOUT_A_SECRET.search(value) or (_SMALL_WORD.search(value) and not may_be_a_passphrase))
