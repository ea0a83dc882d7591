"""Filters over `NAME=value` lines: those that keep only the names, and those that keep only harmless variables."""

import re

from doublure_hooks.shell.programs import Call

_CREDENTIAL = re.compile(r"TOKEN|SECRET|PASS|CRED|AUTH|PRIVATE|KEY|DSN|COOKIE|SALT|WEBHOOK|CONNECTION_?STR|_PWD|_PAT\b")
# The last word of a name whose value says where a thing is, or how long it lasts, even if that thing is a credential.
_POINTER = re.compile(r"\w*(PATH|HOME|ROOT|DIR|_(FILE|SOCK|VERSION|PREFIX|ENABLED|TTL|TIMEOUT))")
_SETTING_WORDS = """
    ADDR ADDRESS ARCH BACKEND BIN BRANCH BROWSER BUCKET BUILDKIT BUNDLE CACHE CC CHANNEL CI CLUSTER COLOR COLORTERM
    CONCURRENCY CONTEXT COUNT CXX DATABASE_NAME DEBUG DEVICES DISABLED DISPLAY DOMAIN DRIVER EDITOR ENCODING ENV
    ENVIRONMENT FORMAT GID HOST HOSTNAME HOSTS INTERVAL KUBECONFIG LANG LANGUAGE LEVEL LIMIT LOCALE LOCATION LOG LOGNAME
    MODE MODEL MODULE NAME NAMESPACE OLDPWD OS OUTPUT PAGER PLATFORM PORT PROFILE PROFILES PROJECT PROJECT_ID PROVIDER
    PROXY PWD REF REGION REGISTRY REPLICAS REPOSITORY RETRIES SCHEMA SHA SHELL SHLVL SIZE STACK STAGE TAG TARGET TERM
    THREADS TIMEZONE TMP TOOLCHAIN TYPE TZ UID USER USERNAME VERBOSE VISUAL WORKERS WORKSPACE ZONE
""".split()
_SETTING = re.compile(
    rf"(\w+_)?({'|'.join(_SETTING_WORDS)})"
    r"|(LC|XDG|LOG|FEATURE|ENABLE|DISABLE|MAX|MIN|CUDA|OMP|CGO|COMPOSE|SPRING_PROFILES)_\w*"
    r"|PYTHON[A-Z]*|(C|CXX|CPP|LD|GO|RUST|MAKE)FLAGS|GO(OS|ARCH|BIN|PROXY|PRIVATE|CACHE|MODCACHE|MAXPROCS|111MODULE)"
    r"|PG(HOST|PORT|USER|DATABASE|SSLMODE)|NODE_OPTIONS|RUST_BACKTRACE|DOCKER_CONFIG|NODE_EXTRA_CA_CERTS"
)
# Rare enough that a search for one finds settings, where `host` or `user` would also find a database's URL.
_TELLING_WORD = re.compile(
    "PATH|PORT|PROXY|LANG|LOCALE|REGION|KUBECONFIG|PYTHON|JAVA|CUDA|CONDA|XDG|SHELL|DISPLAY|DEBUG"
)

_BEFORE_EQUALS = r"(\[\^=\]|\[(A-Z|a-z|0-9|_|\[:(alpha|alnum|upper):\])+\]|\\w)(\*|\\?\+)?"
_NAME_PATTERN = re.compile(rf"\^\w*({_BEFORE_EQUALS})+(=|\(\?==\))?")
_AWK_FIRST_FIELD = re.compile(r'((!?/[^/\\]*/|NF(>1)?)(&&)?){0,3}\{print\(?\$1("[^"\\]*")?\)?;?\}')
_AWK_SEPARATOR = 'BEGIN{FS="="}'
_SED_DROPS_VALUE = re.compile(
    r"s([/|#])(=\.[*+]\$?\1[^&\\/|#\n]*|\\?\(=\\?\)\.\*\1\\1[^&\\/|#\n]*"
    r"|\^?\\?\(\[\^=\][*+]\\?\)=\.\*\$?\1\\1[^&\\/|#\n]*)\1[gp]?"
)
_GROUP = re.compile(r"(\^?\w*)\\?\(([\w|\\]+?)\\?\)(\w*=?)")
_SEARCH_OPTIONS = frozenset("-E -F -P -e -i -w -n -h -H -s -m --color --colour --ignore-case --regexp".split())


def is_setting(name: str) -> bool:
    """Whether a variable is of a kind that holds no credential. An unfamiliar name may hold one."""
    name = name.upper()
    if _POINTER.fullmatch(name) or name == "GOPRIVATE":
        return True
    return bool(_SETTING.fullmatch(name)) and not _CREDENTIAL.search(name)


def keeps_names_only(program: str, call: Call) -> bool:
    options = sorted(call.options)
    match program:
        case "cut":
            spelt_short = [(name[1:3] if name.startswith("--") else name, value) for name, value in options]
            return sorted(set(spelt_short) - {("-s", "")}) == [("-d", "="), ("-f", "1")]
        case "awk":
            script = "".join("".join(call.operands[:1]).split())
            if script.startswith(_AWK_SEPARATOR):
                script, options = script.removeprefix(_AWK_SEPARATOR), [*options, ("-F", "=")]
            sets_variable = any("=" in operand for operand in call.paths)
            return options == [("-F", "=")] and bool(_AWK_FIRST_FIELD.fullmatch(script)) and not sets_variable
        case "sed":
            scripts = call.given("-e") or call.operands[:1]
            plain = {name for name, _ in options} <= {"-e", "-E", "-r", "-n"}
            # Without -E, a plus matches itself, and the line would pass whole.
            repeats = call.given("-E -r") or not re.search(r"[.\]]\+", "".join(scripts))
            return plain and len(scripts) == 1 and bool(repeats and _SED_DROPS_VALUE.fullmatch(scripts[0]))
        case "grep":
            plain = {name for name, _ in options} - _SEARCH_OPTIONS == {"-o"}
            return plain and all(map(_NAME_PATTERN.fullmatch, _patterns(call) or [""]))
    return False


def keeps_settings_only(call: Call) -> bool:
    """Whether grep's patterns each begin the name of a setting."""
    return all(choice.startswith("^") and _names_a_setting(choice[1:]) for choice in _choices(call))


def searches_for_settings(call: Call) -> bool:
    """As `keeps_settings_only`, but anywhere in a line, so that another variable could match by chance."""
    words = (choice.removeprefix("^") for choice in _choices(call))
    return all(_names_a_setting(word) or _TELLING_WORD.fullmatch(word.upper().strip("_")) for word in words)


def _names_a_setting(text: str) -> bool:
    """Without its `=`, one word is too little: `CI` also begins `CI_JOB_TOKEN`."""
    name = text.removesuffix("=")
    return name.isidentifier() and is_setting(name) and (name != text or "_" in name.lstrip("_"))


def _patterns(call: Call) -> list[str]:
    return call.given("-e --regexp") or call.operands[:1]


def _choices(call: Call) -> list[str]:
    """Each alternative of each pattern. With an option that shows other lines, one that matches anything."""
    if not {name for name, _ in call.options} <= _SEARCH_OPTIONS:
        return [""]
    choices = []
    for pattern in _patterns(call) or [""]:
        group = _GROUP.fullmatch(pattern)
        before, listed, after = group.groups() if group else ("", pattern, "")
        choices += [before + choice + after for choice in re.split(r"\\?\|", listed)]
    return choices
