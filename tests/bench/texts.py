"""Generated text of the four kinds that an agent reads. The same size and seed always give the same text."""

from base64 import b64encode
from itertools import count
from random import Random

_COMPANY = "norvik"
_SERVICES = ["ledger", "billing", "checkout", "search", "notify", "ingest", "reports", "gateway", "payouts", "tariff"]
_ROLES = ["pg-main", "redis", "kafka", "worker", "bastion", "edge"]
_ENVIRONMENTS = ["prod", "prod", "staging", "dev"]
_SITES = ["par", "fra", "ams"]
_FIRST_NAMES = ["Mara", "Tobias", "Amina", "Hugo", "Priya", "Lars", "Chiara", "Kenji", "Olga", "Samuel"]
_SURNAMES = ["Lindqvist", "Okonkwo", "Kerbrat", "Marchetti", "Haddad", "Novak", "Tanaka", "Ferreira", "Brandt"]
_CITIES = ["Lyon", "Rotterdam", "Gothenburg", "Porto", "Leipzig", "Krakow"]
_NOUNS = ["invoice", "account", "batch", "cursor", "payment", "entry", "window", "record", "balance", "refund"]
_VERBS = ["load", "merge", "settle", "validate", "flush", "retry", "resolve", "export"]
_AGENTS = ["curl/8.5.0", "kube-probe/1.31", "Mozilla/5.0 (X11; Linux x86_64) Chrome/122.0.0.0 Safari/537.36"]

_LOG_LINES = (
    "{syslog} {short} sshd[{pid}]: Accepted publickey for {user} from {private} port {port} ssh2",
    "{syslog} {short} systemd[1]: Started session-{pid}.scope",
    '{public} - - [{access}] "GET /api/v2/{noun}s/{pid} HTTP/1.1" 200 {port} "-" "{agent}"',
    '{private} - - [{access}] "GET /healthz HTTP/1.1" 200 2 "-" "kube-probe/1.31"',
    "{iso} INFO  [pool-2-thread-{small}] fr.{company}.{service}.Pool - connected to {host}:5432 in {small} ms",
    "{iso} WARN  [main] o.a.k.clients.NetworkClient - connection to node {small} ({private}:9092) timed out",
    "{iso} DEBUG [scheduler] {verb} {noun} id={pid} attempt={small} elapsed={port}us",
    '{{"ts":"{iso}","level":"info","msg":"{verb} {noun}","trace":"{hex}","upstream":"{host}","status":200}}',
    '{{"ts":"{iso}","level":"error","msg":"{verb} failed","user":"{email}","peer":"{private}:{port}"}}',
    "\tat java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:{pid})",
)
_MANIFESTS = (
    """apiVersion: apps/v1
kind: Deployment
metadata:
  name: {service}-{noun}
  namespace: {company}-{service}-{environment}
  labels:
    app.kubernetes.io/name: {service}
  annotations:
    owner: {email}
spec:
  replicas: {small}
  template:
    spec:
      containers:
        - name: app
          image: registry.{company}.fr/{service}/api:2.{small}.1
          env:
            - name: DB_HOST
              value: {host}
            - name: LOG_LEVEL
              value: info
          readinessProbe:
            httpGet: {{path: /healthz, port: 8080}}
          resources:
            limits: {{cpu: 500m, memory: 512Mi}}
---""",
    """apiVersion: v1
kind: Secret
metadata:
  name: {service}-db
  namespace: {company}-{service}-{environment}
data:
  password: {secret}
---""",
    """resource "aws_security_group_rule" "{service}_{noun}" {{
  type        = "ingress"
  from_port   = {port}
  to_port     = {port}
  protocol    = "tcp"
  cidr_blocks = ["{network}"]
  region      = var.region
}}
""",
)
_CODE = (
    '''class {Noun}{Verb}r:
    """{Verb} each {noun} of a batch, and keep count of those that failed."""

    def __init__(self, conn, limit={small}):
        self.conn = conn
        self.limit = limit
        self.failed = []

    def {verb}_{noun}s(self, items):
        for index, item in enumerate(items[: self.limit]):
            try:
                self.conn.execute("SELECT * FROM {noun}s WHERE id = %s", (item.id,))
            except TimeoutError as error:
                logger.info("could not {verb} %s: %s", index, error)
                self.failed.append(item)
        return len(self.failed)

''',
    """def {verb}_{noun}_{pid}(path, settings):
    # The file may be written while we read it, so take a copy first.
    with open(os.path.join(settings.root, path), encoding="utf-8") as source:
        rows = [json.loads(line) for line in source if line.strip()]
    total = sum(row["amount"] for row in rows if row.get("state") != "void")
    return {{"count": len(rows), "total": round(total, {small})}}

""",
    """def test_{verb}_{noun}_{pid}(client):
    response = client.get("/api/v2/{noun}s", params={{"limit": {small}}})
    assert response.status_code == 200
    assert response.headers["content-type"] == "application/json"

""",
)
_SENTENCES = (
    "{person} saw the {noun} job fail {small} times on {host} before it was paged.",
    "We agreed to {verb} each {noun} again once the queue of {pid} has drained.",
    "The office in {city} lost its link for {small} minutes, and {person} opened ticket {pid}.",
    "Nothing was lost, but {pid} of the {noun} records had to be checked by the {service} team.",
    "If the step to {verb} the {noun} takes over {small} seconds, write to {email}.",
    "The cause was a limit of {port} that nobody had raised since the {service} service moved.",
    "After {small} tries it recovered alone, which is why the alert for the {noun} stayed quiet.\n",
)


class _Fields(dict):
    """Draws each field of one template, from an estate of a few hundred hosts and addresses."""

    def __init__(self, random, tick):
        super().__init__()
        self.random = random
        self.clock = f"{tick // 3600 % 24:02}:{tick // 60 % 60:02}:{tick % 60:02}"

    def __missing__(self, name):
        pick, number = self.random.choice, self.random.randint
        self[name] = {
            "company": lambda: _COMPANY,
            "service": lambda: pick(_SERVICES),
            "environment": lambda: pick(_ENVIRONMENTS),
            "short": lambda: f"{pick(_ROLES)}-{self['environment']}-{number(1, 6):02}",
            "host": lambda: f"{self['short']}.{pick(_SITES)}.{_COMPANY}.internal",
            "private": lambda: f"10.42.{number(1, 8)}.{number(2, 60)}",
            "network": lambda: f"10.42.{number(1, 8)}.0/24",
            "public": lambda: f"{pick([51, 82, 185])}.{number(10, 14)}.{number(1, 8)}.{number(1, 254)}",
            "person": lambda: f"{pick(_FIRST_NAMES)} {pick(_SURNAMES)}",
            "user": lambda: (self["person"][0] + self["person"].split()[1]).lower(),
            "email": lambda: f"{self['person'].lower().replace(' ', '.')}@{_COMPANY}.fr",
            "city": lambda: pick(_CITIES),
            "noun": lambda: pick(_NOUNS),
            "verb": lambda: pick(_VERBS),
            "Noun": lambda: self["noun"].title(),
            "Verb": lambda: self["verb"].title(),
            "agent": lambda: pick(_AGENTS),
            "small": lambda: number(1, 40),
            "pid": lambda: number(100, 99_999),
            "port": lambda: number(1024, 65_535),
            "hex": lambda: self.random.randbytes(16).hex(),
            "secret": lambda: b64encode(self.random.randbytes(9).hex().encode()).decode(),
            "syslog": lambda: f"Mar 14 {self.clock}",
            "access": lambda: f"14/Mar/2026:{self.clock} +0000",
            "iso": lambda: f"2026-03-14T{self.clock}.{number(0, 999):03}Z",
        }[name]()
        return self[name]


def _generate(templates, separator, size, seed):
    random, pieces, length = Random(seed), [], 0
    for tick in count(seed * 1000):
        if length >= size:
            break
        pieces.append(random.choice(templates).format_map(_Fields(random, tick)) + separator)
        length += len(pieces[-1])
    return "".join(pieces)


def logs(size, seed=0):
    return _generate(_LOG_LINES, "\n", size, seed)


def manifests(size, seed=0):
    return _generate(_MANIFESTS, "\n", size, seed)


def code(size, seed=0):
    return _generate(_CODE, "\n", size, seed)


def prose(size, seed=0):
    return _generate(_SENTENCES, " ", size, seed)


KINDS = {"logs": logs, "manifests": manifests, "code": code, "prose": prose}


def mixed(size, seed=0):
    """Equal shares of the four kinds."""
    return "\n".join(generate(size // len(KINDS), seed) for generate in KINDS.values())
