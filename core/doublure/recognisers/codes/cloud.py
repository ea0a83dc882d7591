"""Account, tenant and resource ids of AWS, Azure, Google Cloud and Oracle Cloud. The span is on the private part."""

import re
from collections.abc import Iterator

from doublure.recognisers.keys import Strength
from doublure.recognisers.rules import ByForm, ByKey, Range
from doublure.recognisers.secrets.code import is_words
from doublure.text.view import View
from doublure.values.classes import Kind

GUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_BILLING = r"[0-9A-F]{6}-[0-9A-F]{6}-[0-9A-F]{6}"
_REGION = r"(?:us|eu|ap|ca|sa|me|af|il|mx|cn)-(?:gov-)?[a-z]{4,9}-\d"
_AWS_RESOURCES = (
    "i|vpc|subnet|sg|sgr|ami|vol|snap|eni|eni-attach|igw|eigw|nat|rtb|rtbassoc|acl|aclassoc|eipalloc|eipassoc|vpce"
    "|vpce-svc|pcx|tgw|tgw-attach|tgw-rtb|vgw|cgw|vpn|dopt|lt|fs|fsap|fsmt|pl|r|key|cr|fl|h|sir|vpc-cidr-assoc|mi"
    "|cvpn-endpoint|ipam|ipam-pool|rslvr-(?:in|out|rr)|lgw"
)
# Blanks, and the accounts from which AWS and Canonical publish images to everyone, and Google its trial advertisements.
_EVERYONES = re.compile(r"[0-]+|602401143452|099720109477|137112412989|763104351884|3940256099942544.*")


def is_private(written: str) -> bool:
    return not _EVERYONES.fullmatch(written)


def _private(view: View, start: int, end: int) -> Iterator[Range]:
    if is_private(view.folded[start:end]):
        yield start, end


def _in_azure_output(view: View, start: int, end: int) -> Iterator[Range]:
    if view.lower.find("tenantid", max(0, start - 200), end + 300) >= 0:
        yield from _private(view, start, end)


_PATTERNS = (
    r"\barn:aws[\w-]*:[\w*-]*:[\w*-]*:(\d{12})\b",
    rf"\b(\d{{12}})(?:\.dkr[.-]ecr|\.signin\.aws|\.s3-control|[_-]{_REGION}|_CloudTrail)",
    rf"(?:amazonaws\.com/|AWSLogs/(?:o-\w+/)?|aws://|{_REGION}[_-])(\d{{12}})(?:\b|_)",
    rf"(?:\b|_)(?:{_AWS_RESOURCES})-([0-9a-f]{{17}})(?:\b|_)",
    r"\b(?:i|vpc|subnet|sg|ami|vol|snap|eni|igw|rtb|acl|eipalloc|vpce|pcx|vgw|cgw|vpn|dopt|fs)-([0-9a-f]{8})\b",
    r"\b(?:AIDA|AROA|AGPA|AIPA|ANPA)([A-Z0-9]{16,17})\b",
    r"(?:hostedzone/Z([A-Z0-9]{8,24})|\bZ(\d{7,8}[A-Z0-9]{11,13}))\b",
    r"\b(?:o-([a-z]{0,9}\d[a-z0-9]{5,11})|ou-([a-z0-9]{4}-[a-z0-9]{8}))\b",
    rf"(?::key/|:certificate/)(?:mrk-([0-9a-f]{{32}})|({GUID}))",
    r"amazonaws\.com/id/([0-9A-F]{32})\b|:distribution/E([A-Z0-9]{11,13})\b",
    rf"\b{_REGION}_([A-Za-z0-9]{{9}})\b",
    rf"(?i:api://|az account set -s |netlify\.com/api/v1/badges/|/subscriptions/|/tenants/"
    rf"|login\.microsoftonline\.com/|(?:sts|login)\.windows\.net/)({GUID})",
    r"\b(?:projects|organizations|folders)/(\d{9,13})\b",
    r"(?i:\b(?:project|account))\W{1,5}[\w-]{1,40}\W{0,2} \((\d{12})\)",
    r"\b(?:(\d{10,13})(?:-compute@developer|@cloudservices|@cloudbuild|-\w{32}\.apps\.google)|service-(\d{10,13})@)",
    rf"billingAccounts/({_BILLING})\b|\b(0[01][0-9A-F]{{4}}-[0-9A-F]{{6}}-[0-9A-F]{{6}})\b",
    r"(?:caller_identity|organizations_account)[^\n]{0,120}\[id=(\d{12})\]",
    r"(?i:cloudfront)[^\n]{0,60}?[^\w/](?:E([A-Z]{0,9}\d[A-Z0-9]{3,12})|d(\d[a-z0-9]{11,12}))(?:$|[^\w.])",
    r":(?:listener|listener-rule|loadbalancer|targetgroup)/(?:app/|net/)?[\w-]+/([0-9a-f]{16}(?:/[0-9a-f]{16}){0,2})\b",
    r"\b(?:UA-(\d{5,10}-\d{1,3})|(?:G|GTM|AW)-([A-Z]{0,9}\d[A-Z0-9]{4,11}))\b",
    r"(?:[a-z]-(?:verification|verify)(?:-code)?[=:] ?|\bMS=ms)([\w-]{8,128})",
    r"\b_([0-9a-f]{32})\.[a-z_]",  # the record that validates a certificate
    r"""(?:^|[\s"'/=])!([A-Za-z]*[a-z][A-Z][A-Za-z]*[a-z][A-Z][A-Za-z]*):[a-z][\w-]*\.[a-z]""",  # a room on Matrix
    r"\bAWSReservedSSO_\w+_([0-9a-f]{16})\b",
    r"avatars\d?\.githubusercontent\.com/u/(\d{4,10})\b",
    r"\b(?:acct|cus)_([A-Za-z]{0,8}\d[A-Za-z0-9]{9,24})\b",  # Stripe
    r"/(?:accounts|zones)/([0-9a-f]{32})\b",  # Cloudflare
    r"""(?i:telegram|chat)[^\n]{0,40}[\s"'=]-100(\d{10})\b""",  # a group on Telegram
    r"\b(?:Apple|Developer ID|iPhone) \w+: [^\n()]{1,60} \(([A-Z0-9]{10})\)",  # a team that signs for Apple
    r"\bzerotier-cli (?:join|leave) ([0-9a-f]{16})\b",
    rf"\bcluster:\s+id: +({GUID})",  # Ceph
    r'"Id": ?"E([A-Z]{0,9}\d[A-Z0-9]{3,12})",\s*"(?:ARN|DomainName|Status)"',  # CloudFront
    # Terraform imports a resource by its id.
    r"""\bto += \w+\.[^\n]{1,120}\n[^\n]{0,16}\bid += "([0-9a-f]{32})\b""",
    # An app on Firebase, after its project's number.
    r"\b1:(\d{9,13}):(?:android|ios|web):[0-9a-f]{16}",
    r"\d:(?:android|ios|web):([0-9a-f]{16,24})\b",
    r"\bca-(?:app-)?pub-(\d{16}(?:[~/]\d{10})?)\b",  # a publisher of Google's advertisements
    r"""\b(?:fbq\(["']init["'], ?["'](\d{15,16})|ym\((\d{7,9}), ?["'])""",  # Meta's and Yandex's counters
    r"""\b(?:open_by_key|openById)\(["']([\w-]{30,60})["']""",  # a sheet of Google's
    r"--project-ref[ =]([a-z]{20})\b",  # Supabase
    r"<[@#][UWCG]([0-9][A-Z0-9]{7,11})[|>]",  # a mention on Slack
    r"# (?:software id = ([A-Z\d]{4}-[A-Z\d]{4})|serial number = ([A-Z\d]{10,14}))\b",  # an export of RouterOS
    r"\b(?:auth0\|([0-9A-Za-z]{16,32})|google-oauth2\|(\d{21}))\b",  # a user of Auth0
    r"/acme/acct/(\d{6,12})\b",
    r"\bS-1-5-21-(\d{6,10}-\d{6,10}-\d{6,10})\b",  # a domain of Windows
    r"(?:gravatar\.com|libravatar\.org)/avatar/([0-9a-f]{64}|[0-9a-f]{32})\b",  # the hash of an e-mail address
    # A certificate's, which finds it in the public logs.
    r"(?:Serial Number:\s+((?:[0-9a-f]{2}:){7,19}[0-9a-f]{2})|\bserial=([0-9A-F]{16,40}))\b",
    # OpenStack logs each request with its user and its project.
    rf"\[req-{GUID} ([0-9a-f]{{32}}) ",
    rf"\[req-{GUID} [0-9a-f]{{32}} ([0-9a-f]{{32}})\b",
    r"\bocid1\.[a-z]+\.oc\d+\.[a-z0-9-]*\.([a-z0-9]{40}[a-z0-9]*)",
)
BY_FORM = (
    *(ByForm(Kind.CLOUD_ID, pattern, _private) for pattern in _PATTERNS),
    ByForm(Kind.CLOUD_ID, rf'"id": ?"({GUID})"', _in_azure_output),
)
BY_KEY = (
    ByKey(
        Kind.CLOUD_ID,
        rf"(?:\d{{12}}|\d{{4}}-\d{{4}}-\d{{4}}|{GUID}|[0-9a-f]{{32}}|{_BILLING}|[ZE]((?=[A-Z]*\d)[A-Z0-9]{{9,24}}))"
        r"(?![\w-])",
        lambda strength, written: is_private(written),
    ),
    ByKey(
        Kind.CLOUD_ID,
        r"(?:\d{10,13}|(?=[A-Z]*\d)[A-Z0-9]{10}|d(?=[a-z]*\d)[a-z0-9]{12,13})(?![\w-])",
        needs=Strength.SURE,
    ),
    ByKey(
        Kind.CLOUD_ID,
        r"(?=(?:\D*\d){3})[\w.-]{8,128}",
        lambda _, written: is_private(written),
        Strength.SURE,
        whole=True,
    ),
    ByKey(Kind.CLOUD_ID, r"[A-Z]{10,64}", lambda _, written: not is_words(written.lower()), Strength.SURE, whole=True),
)
