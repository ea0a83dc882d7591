"""Names are found with an empty inventory and no name model, by their shape or their position."""

import pytest

from tests.support.engines import left_in

# Each text, the parts that must go, and the parts that must stay.
FOUND = [
    (
        "ledger-prod.c9akciq32rga.eu-west-3.rds.amazonaws.com",
        "ledger c9akciq32rga",
        "-prod. .eu-west-3.rds.amazonaws.com",
    ),
    ("k8s.io/pg-main-prod-01.par.norvik.internal", "pg main par norvik", "k8s.io/ -prod-01. .internal"),
    ("/etc/nginx/shop.norvik.fr.conf", "shop norvik fr", "/etc/nginx/ .conf"),
    ("dump_pg-main-01.norvik.internal_old", "pg norvik", "dump_ _old"),
    ("ledger.billing.svc.cluster.local:8080", "ledger billing", ".svc.cluster.local:8080"),
    ("see kestrel.ai, nas.local and bücher-haus.de", "kestrel nas bücher haus", "see and"),
    (
        "https://fjord.slack.com https://fjordsa.blob.core.windows.net",
        "fjord fjordsa",
        ".slack.com .blob.core.windows.net",
    ),
    ("\tat com.wexford.billing.Invoice.charge(Invoice.java:42)", "wexford billing", ".Invoice.charge(Invoice.java:42)"),
    ("alice@acme.corp a%40norvik.fr bob＠wexford.ie", "alice acme norvik bob wexford", ".corp %40 ＠"),
    ('"orvwave.atlassian.net" stream.github.io kiwi.home.arpa', "orvwave stream kiwi", ".atlassian.net .github.io"),
    ("from blue-fin.ai (unknown) relay=zentora.dev[52.1.2.3]", "blue zentora", "(unknown) relay="),
    ("_ldap._tcp.kestrel.local gw.harbor.mgmt", "kestrel harbor", ".local"),
    ("servers=icarus:9092,orion:9092", "icarus orion", "servers= :9092"),
    ('domain = "vpn.net.qv.is";', "qv", "domain = vpn."),
    ('"web_domain": "unity.ac", "build": "configure.ac"', "unity", "configure.ac"),
    ('"${host}.backplane.net.qv.is"', "backplane qv", "${host}."),
    ("curl -u william https://pypi.org", "william", "pypi.org"),
    ("wzhang@gmail.com", "wzhang gmail", ".example"),
    ("b68c:6602:3a6b:636f:291e:8158:ea56:97a5", "b68c 6602 97a5", "3fff:"),
    ("@@ -1,2 +1,3 @@\n+serviceAccount:\n+  name: freight-kafka\n", "freight", "+serviceAccount -kafka"),
    ("kyc-web-58dql2cwn-xgxhn 1/1\ncoredns-5d78c9869d-x2x4q 1/1", "kyc", "-web-58dql2cwn-xgxhn coredns"),
    ("git@gitlab.norvik.fr:platform/ledger-infra.git", "norvik platform ledger infra", "git@gitlab. .git"),
    ("https://github.com/norvik/ledger-api/pull/12", "norvik ledger", "https://github.com/ -api/pull/12"),
    ("registry.norvik.fr/billing/api:2.14.1", "norvik billing", "registry. /api:2.14.1"),
    ("image: bluefin/storefront:2.1", "bluefin storefront", ":2.1"),
    ("s3://halyard/logs", "halyard", "s3:// /logs"),
    (
        "Dec  3 10:00:01 morpheus sshd[12]: Accepted publickey for tokonkwo from",
        "morpheus tokonkwo",
        "sshd[12] publickey",
    ),
    ("2026-12-03T10:00:01.12+01:00 trinity systemd[1]: Started nginx.service.", "trinity", "systemd nginx.service"),
    ('81.2.69.142 - frank [10/Oct/2026:13:55:36 -0700] "GET /healthz"', "frank", "/healthz 10/Oct/2026"),
    ("/home/mkerbrat/ledger-infra /usr/lib root", "mkerbrat ledger infra", "/home/ /usr/lib root"),
    ("projects/-home-mkerbrat-ledger-infra/memory", "mkerbrat ledger infra", "-home- /memory"),
    ("C:\\Users\\tnovak\\Documents", "tnovak", "Users Documents"),
    ("nkowalski@rigel:~/src$ ssh antares", "nkowalski rigel antares", "~/src$ ssh"),
    ("-rw-r--r-- 1 nkowalski staff 220 Jan  6  2022 .bashrc", "nkowalski", "staff .bashrc"),
    ("namespace: treasury\nserviceAccountName: svc-invoices", "treasury invoices", "namespace: svc-"),
    ('bucket = "quarry-backups"\nregion = var.region', "quarry", "var.region"),
    ("- name: DB_HOST\n  value: atlas", "atlas", "DB_HOST"),
    ('{"hostname":"perseus","user":{"name":"kbrandt"}}', "perseus kbrandt", "hostname"),
    ("NAME   READY   NODE    AGE\nredis  1/1     orion   3d\n", "orion", "redis 1/1"),
    ("NAME   STATUS   ROLES    AGE\nhera   Ready    <none>   90d\n", "hera", "Ready"),
    ("id,login,host\n1,cjing,altair\n2,wbaker,deneb\n", "cjing altair wbaker deneb", "id,login,host"),
    ("id,login,host\r1,cjing,altair\r\r2,wbaker,deneb\r", "cjing altair wbaker deneb", "id,login,host"),
    ("Host zeus\n    HostName hermes\n    User abarros\n", "zeus hermes abarros", "HostName"),
    ("Author: Wei Zhang <wz@example.com>", "wei zhang", "Author:"),
    ("3f2a9c1d (Olu Adeyemi  2026-01-03 10:00:00 +0100  1) import os", "olu adeyemi", "3f2a9c1d 2026-01-03 import"),
    ("arn:aws:iam::482913370156:role/fjord-deployer", "482913370156 fjord deployer", "arn:aws:iam:: :role/"),
    ("kw-par-03 and db01 lag behind ledger-prod", "kw par ledger", "-03 -prod behind"),
    ("mcp__norvik_ledger__query", "norvik ledger", "mcp__ __query"),
]
HARMLESS = """
self.conn os.path.join logger.info var.region status.podIP db.t3.medium nginx.service main.py std::vector
app.kubernetes.io/name svc.cluster.local Chrome/122.0.0.0 0.0.0.0:443 127.0.0.1 0.0.0.0/0 10.0.0.0/8 /healthz
password=settings.password nginx:1.27 pypi.org 3f2a9c1d0e 2026-12-03T10:00:01.123Z threading.local() user.email
.env.local docker-compose.prod.yml values-prod.yaml @types/node react@18.2.0 actions/checkout@v4 logo@2x.png
getty@tty1.service 1.3.6.1.4.1 255.255.255.0 ::1 12:30:45 en_US.UTF-8 http://localhost:3000 user@example.com
git@github.com:kubernetes/kubernetes.git bitnami/redis:7 sts.amazonaws.com kubernetes.default.svc utf-8 sha-256
http-nio-8080-exec-10 eu-west-3 centdir[:2] tarinfo.name fcode.co_name pkg==1.2.3.4 java.net.URL jdk.internal.reflect
""".split()
HARMLESS_LINES = [
    "host = config.host",
    'def connect(host: str = "localhost", user=None):',
    "namespace: kube-system",
    "from google.protobuf.internal import builder",
    '"user": V1UserSubject.from_dict(obj["user"]),',
    "\tat org.springframework.web.servlet.FrameworkServlet.service(FrameworkServlet.java:883)",
]


@pytest.mark.parametrize(("text", "private", "public"), FOUND)
def test_the_private_parts_go_and_the_rest_stays(masker, text, private, public):
    masked = masker.mask(text)
    assert not left_in(masked, *private.split())
    assert [part for part in public.split() if part not in masked] == []
    assert masker.restore(masked) == text


def test_harmless_text_stays(masker):
    assert [text for text in (*HARMLESS, *HARMLESS_LINES) if masker.mask(text) != text] == []


@pytest.mark.parametrize("unit", ["a1.", "1.", "a-", "a@", "/home/", "host=", "%25", "\\", "Aa ", "fe80:", "A"])
def test_a_long_repetitive_text_restores(masker, unit):
    text = unit * (60_000 // len(unit))
    assert masker.restore(masker.mask(text)) == text
