"""Invented values. Each method of `Inventor` is a placeholder of the templates, and returns a `Label` or plain text."""

import base64
import json
import re
import string
import unicodedata
import uuid
import zlib
from datetime import datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

import phonenumbers
import stdnum.iban
import stdnum.luhn
import yaml
from faker import Faker
from stdnum.util import get_cc_module

_LISTS = yaml.safe_load(Path(__file__).with_name("words.yaml").read_text())
_LOCALES = "en_US en_US en_GB en_IE en_IN en_NG fr_FR de_DE es_ES it_IT nl_NL sv_SE pl_PL pt_BR tr_TR".split()
_FAKERS = {locale: Faker(locale) for locale in (*_LOCALES, "no_NO", "fi_FI", "en_CA", "nl_BE", "fr_CH")}
_ALPHABETS = {
    "#": string.digits,
    "%": "123456789",
    "@": string.ascii_uppercase,
    "^": "0123456789abcdef",
    "?": string.ascii_letters + string.digits,
    "~": string.ascii_uppercase + "234567",
    "&": string.ascii_lowercase + string.digits,
    "*": string.ascii_letters + string.digits + "+/",
    "!": "bcdfghjklmnpqrstvwxz2456789",
}
_TOKENS = """ghp_?{36} gho_?{36} ghs_?{36} github_pat_11?{20}_?{59} glpat-?{20} AKIA~{16} ASIA~{16}
xoxb-#{12}-#{13}-?{24}
xoxp-#{12}-#{12}-#{13}-^{32} sk_live_?{24} rk_live_?{24} AIzaSy?{33} npm_?{36} hvs.CAESI?{90} SG.?{22}.?{43} hf_?{34}
sk-ant-api03-?{93}AA sk-proj-?{74}T3BlbkFJ?{74} dop_v1_^{64} shpat_^{32} dckr_pat_?{27} glsa_?{32}_^{8} dapi^{32}
pypi-AgEIcHlwaS5vcmc?{70} whsec_?{32} lin_api_?{40} GOCSPX-?{28} PMAK-^{24}-^{34}""".split()
_IBANS = """DE#{18} FR#{23} GB@{4}#{14} NL@{4}#{10} ES#{20} IT@#{22} BE#{12} CH#{17} AT#{16} PL#{24} SE#{20} NO#{11}
IE@{4}#{14} PT#{21} FI#{14} DK#{14} LU#{16}""".split()
_CARDS = "4#{14} 4#{14} 4#{14} 51#{13} 53#{13} 55#{13} 2320#{11} 37#{12} 34#{12} 6011#{11} 3540#{11} 36#{11} 6759#{11}"
# What it is called in prose and as a key, python-stdnum's module, and the Faker locale or pattern that gives one.
_NATIONAL_IDS = (
    ("SSN", "ssn", "us.ssn", "en_US"),
    ("social security number", "social_security_number", "us.ssn", "en_US"),
    ("NHS number", "nhs_number", "gb.nhs", "4## ### ####"),
    ("NIR", "nir", "fr.nir", "1 8# 0% 7% %## %## ##"),
    ("DNI", "dni", "es.dni", "%#{7}@"),
    ("NIE", "nie", "es.nie", "Y#{7}@"),
    ("codice fiscale", "codice_fiscale", "it.codicefiscale", "it_IT"),
    ("tax ID", "tax_id", "de.idnr", "%#{10}"),
    ("BSN", "bsn", "nl.bsn", "%#{8}"),
    ("PESEL", "pesel", "pl.pesel", "pl_PL"),
    ("personnummer", "personnummer", "se.personnummer", "sv_SE"),
    ("national ID", "national_id", "no.fodselsnummer", "no_NO"),
    ("personal identity code", "hetu", "fi.hetu", "fi_FI"),
    ("CPF", "cpf", "br.cpf", "%##.###.###-##"),
    ("Aadhaar number", "aadhaar", "in_.aadhaar", "7### #### ####"),
    ("SIN", "sin", "ca.sin", "4## ### ###"),
    ("TFN", "tfn", "au.tfn", "%## ### ###"),
    ("AHV number", "ahv_number", "ch.ssn", "756.####.####.##"),
    ("national register number", "national_number", "be.nn", "8#.0%.1#-%##.##"),
)
# The locale of the surname, the street's forms, and the postal code's.
_ADDRESSES = (
    ("en_US", "%## {word} Street|%### {word} Ave|%### N {last} Blvd|%## {last} Drive|%# {word} St", "%####|%####-####"),
    (
        "en_GB",
        "%# {word} Road|% {word} Close|%# {last} Crescent|%#A {word} Lane|% {word} Mews",
        "LS% %DT|SW%# %PQ|M% %AE",
    ),
    ("en_CA", "%## {word} Avenue|%### {last} Rd", "M%V %T#|K%A %B#"),
    ("fr_FR", "%# rue {first} {last}|% avenue {last}|%#, boulevard {last}|% bis impasse {last}", "%#0#0"),
    ("de_DE", "{last}straße %#|{last}weg %|{first}-{last}-Allee %#|{last}str. %#a", "%####"),
    ("nl_NL", "{last}straat %#|{last}laan %##", "%### BK|%### XD"),
    ("es_ES", "Calle {last} %#|Avenida de {first} {last}, %#|C/ {last}, %", "28###|46###"),
    ("it_IT", "Via {first} {last} %#|Corso {last}, %#|Piazza {last} %", "%01##"),
    ("sv_SE", "{last}gatan %#|{last}vägen %", "%## ##"),
    ("no_NO", "{last}veien %#|{first} {last}s gate %", "%###"),
    ("pt_BR", "Rua {first} {last}, %##|Av. {last}, %###", "#%###-###"),
    ("pl_PL", "ul. {last} %#", "#%-###"),
)


class Label(NamedTuple):
    kind: str
    value: str
    private: tuple[str, ...] = ()
    group: str = ""


def _ascii(name):
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name.lower().replace("ł", "l").replace("ı", "i")))


def _ends(code, length):
    """A code is not masked while either end of it is left."""
    return code[:length].strip(), code[-length:].strip()


class Inventor:
    """The values of one sample. `half` is 0 or 1: the two halves share no private word."""

    def __init__(self, draw, half):
        self.draw, self.half, self.subjects = draw, half, {}
        self.own_company = self._company()
        self.clock = datetime(2025, 1, 1) + timedelta(seconds=draw.randrange(40_000_000))

    def _one(self, *choices):
        return self.draw.choice(choices)

    def _word(self, name):
        if name in _LISTS["public"]:
            return self._one(*_LISTS["public"][name].split(", "))
        return self._one(*_LISTS["private"][name].split(", ")[self.half :: 2])

    def _ours(self, invent):
        while zlib.crc32((word := invent()).lower().encode()) % 2 != self.half:
            pass
        return word

    def _company(self):
        return self._ours(lambda: self._word("head") + self._word("tail")).lower()

    def _faker(self, locale):
        _FAKERS[locale].seed_instance(self.draw.getrandbits(32))
        return _FAKERS[locale]

    def fill(self, pattern):
        """`#{3}` is three digits; `_ALPHABETS` has the other signs."""
        pattern = re.sub(r"(.)\{(\d+)\}", lambda run: run[1] * int(run[2]), pattern)
        return "".join(self.draw.choice(_ALPHABETS.get(sign, sign)) for sign in pattern)

    def _name(self, kind, forms, group=""):
        """One of `forms`, in which words in brackets are drawn. With no private word, all of it is private."""
        private = []

        def word(match):
            if (name := match[1]) == "company":
                private.append(self.own_company if self.draw.random() < 0.7 else self._company())
            elif name in _LISTS["private"]:
                private.append(self._word(name))
            else:
                return self._word(name)
            return private[-1]

        value = re.sub(r"\[(\w+)\]", word, self.fill(self._one(*forms.split())))
        return Label(kind, value, tuple(private), group)

    def _someone(self, index):
        if index is None or ("person", index) not in self.subjects:
            faker = self._faker(self._one(*_LOCALES))
            names = []
            for invent in (faker.first_name, faker.last_name):
                while len(_ascii(name := self._ours(invent))) < 4 or " " in name:
                    pass
                names.append(name)
            self.subjects["person", index] = names
        return self.subjects["person", index]

    def _about(self, table, index):
        if index is None or (table, index) not in self.subjects:
            self.subjects[table, index] = self._one(*table)
        return self.subjects[table, index]

    def person(self, index):
        return Label("person", " ".join(self._someone(index)))

    def first(self, index):
        return Label("person", self._someone(index)[0])

    def last(self, index):
        return Label("person", self._someone(index)[1])

    def _login(self, index):
        first, last = map(_ascii, self._someone(index))
        return self._one(
            (first[0] + last, (last,)),
            (first[0] + last, (last,)),
            (f"{first}.{last}", (first, last)),
            (f"{first}_{last}", (first, last)),
            (first, (first,)),
            (first + last[0], (first,)),
            (first[0] + last + self.fill("%"), (last,)),
        )

    def user(self, index):
        return Label("user", *self._login(index))

    def email(self, index):
        login, private = self._login(index)
        domain = self._name("", "[company].[tld] [company].[tld] [company].[tld] [mailbox]")
        tag = self._one(*[""] * 12, "+alerts")
        return Label("email", f"{login}{tag}@{domain.value}", private + domain.private)

    def host(self, _):
        forms = """[subject]-[role]-[env]-0% [role]-[site]-0% [codename] [codename] [codename]0% [site]-[role]-%#
        [company]-[role]-% [subject]-[role]% [site][role]0% [site]%-[subject]-0% [codename]-[env] [role]%#"""
        return self._name("host", forms, "bare")

    def domain(self, _):
        forms = """[role].[company].[tld] [subject].[company].[tld] [subject]-[role].[env].[company].[tld]
        [company].[tld] www.[company].[tld] [codename].[company].[tld]"""
        return self._name("host", forms, "domain")

    def fqdn(self, _):
        forms = """[role]-0%.[site].[company].[zone] [subject]-[role]-[env].[company].[zone] [codename].[company].[zone]
        [codename].[site]%.[company].[tld] [role]%.[env].[company].[tld] [subject]-db.[company].net"""
        return self._name("host", forms, "domain")

    def cloudhost(self, _):
        forms = """[subject]-[env].c&{11}.[region].rds.amazonaws.com [company]-[subject].postgres.database.azure.com
        [subject]-[role]-%#{8}.[region].elb.amazonaws.com [company][subject].blob.core.windows.net
        [subject]-[role].[company]-[env].svc.cluster.local [company]-[subject].herokuapp.com [company].atlassian.net"""
        return self._name("host", forms, "domain")

    def forge(self, _):
        return self._name("host", "gitlab.[company].[tld] git.[company].[tld] git.[company].[zone]", "domain")

    def repo(self, _):
        return self._name("repository", "[company]/[subject]-[role] [company]/[codename] [company]/[subject]")

    def image(self, _):
        forms = """registry.[company].[tld]/[subject]/[role] ghcr.io/[company]/[subject]-[role] [company]/[codename]
        %#{11}.dkr.ecr.[region].amazonaws.com/[subject]-[role] [company].azurecr.io/[codename]
        quay.io/[company]/[codename]
        europe-docker.pkg.dev/[company]-[env]/[subject]/[role] harbor.[company].[zone]/[codename]/[subject]"""
        return self._name("image", forms)

    def project(self, _):
        return self._name(
            "project", "[company]-[subject]-[env] [codename]-[env]-%#{5} [company]-[codename] [subject]-%###"
        )

    def folder(self, _):
        return self._name("project", "[subject]-[role] [company]-[subject] [codename]")

    def package(self, _):
        return self._name("project", "com.[company].[subject] io.[company].[codename] de.[company].[subject]")

    def bucket(self, _):
        forms = (
            "[company]-[subject]-[env] [company]-backups [codename]-logs-[region] [subject]-exports [company]-tfstate"
        )
        return self._name("bucket", forms)

    def cluster(self, _):
        return self._name(
            "cluster", "[company]-[env] [env]-[site]-% [codename] eks-[subject]-[env] [codename]-[env]-0%"
        )

    def namespace(self, _):
        return self._name("namespace", "[subject] [subject]-[env] [company]-[subject] team-[codename] [codename]-[env]")

    def resource(self, _):
        forms = "[subject]-[role] [subject]-[role] [company]-[subject]-[env] [codename]-[role] [subject]-[env]"
        return self._name("resource", forms)

    def database(self, _):
        return self._name("resource", "[subject]_[env] [company]_[subject] [codename]")

    def account(self, _):
        forms = "svc-[subject] [subject]-deployer [codename]-sa [subject]-[role] [company]-ci-bot svc-[codename]-[env]"
        return self._name("service-account", forms)

    def org(self, _):
        name = self._company().title()
        rest = self._one("", f" {self._word('trade')}", f" {self._word('legal')}", f" {self._word('trade')} Ltd")
        return Label("organisation", name + rest, (name,))

    def city(self, _):
        return Label("city", self._word("city"))

    def country(self, _):
        return Label("country", self._word("country"))

    def place(self, _):
        return Label("place", self._word("place"))

    def street(self, index):
        locale, forms, _ = self._about(_ADDRESSES, index)
        faker, form = self._faker(locale), self.fill(self._one(*forms.split("|")))
        words = {"word": self._word("street"), "first": faker.first_name(), "last": self._ours(faker.last_name)}
        words = {key: max(word.split(), key=len) for key, word in words.items() if key in form}
        return Label("street-address", form.format(**words), tuple(words.values()))

    def postcode(self, index):
        return Label("postal-code", self.fill(self._one(*self._about(_ADDRESSES, index)[2].split("|"))))

    def _degrees(self, low, high):
        return f"{self.draw.uniform(low, high):.{self._one(4, 5, 6, 6, 7)}f}"

    def lat(self, _):
        return Label("coordinate", self._degrees(-45, 65))

    def lon(self, _):
        return Label("coordinate", self._degrees(-125, 150))

    def latlon(self, _):
        pair = self._degrees(-45, 65), self._degrees(-125, 150)
        return Label("coordinate", self._one(", ", ",").join(pair), pair)

    def phone(self, _, forms=("INTERNATIONAL", "INTERNATIONAL", "NATIONAL", "NATIONAL", "E164")):
        region = self._one(*"US US US GB GB FR FR DE DE ES IT NL SE NO PL BR IN AU CA CH BE IE JP".split())
        line = self._one(phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE)
        number = phonenumbers.example_number_for_type(region, line)
        start = str(number.national_number)[:-6]
        while True:
            number.national_number = int(start + self.fill("#{6}"))
            if phonenumbers.is_valid_number(number):
                break
        written = phonenumbers.format_number(number, getattr(phonenumbers.PhoneNumberFormat, self._one(*forms)))
        if region == "US" and written[0] == "(":
            written = self._one(written, re.sub(r"\W+", self._one("-", "."), written[1:]))
        return Label("phone", written, (re.search(r"(\d\D*){6}$", written)[0],))

    def e164(self, index):
        return self.phone(index, ("E164",))

    def ip(self, _):
        byte = self.draw.randrange
        start = self._one(f"10.{byte(256)}", f"10.{byte(256)}", f"172.{byte(16, 32)}", "192.168")
        return Label("ip", f"{start}.{byte(1, 256)}.{byte(2, 255)}")

    def publicip(self, _):
        while not (address := IPv4Address(self.draw.randrange(11 << 24, 223 << 24))).is_global:
            pass
        return Label("ip", str(address))

    def ipv6(self, _):
        return Label("ip", self.fill(self._one("2a01:%^^:%^^:%^^^::%^", "fd^^:%^^^:%^^^:%::%^", "2600:1f18:%^^:%^::%")))

    def subnet(self, index):
        return Label("ip", self.ip(index).value.rpartition(".")[0] + ".0")

    def dashedip(self, index):
        return Label("ip", self.ip(index).value.replace(".", "-"))

    def mac(self, _, form="^2:^^:^^:^^:^^:^^"):
        address = self.fill(form)
        return Label("mac", address, (address[-8:],))

    def anymac(self, index):
        label = self.mac(index, self._one("^8:^^:^^:^^:^^:^^", "^c-^^-^^-^^-^^-^^", "^0^^.^^^^.^^^^"))
        return self._one(label, Label("mac", label.value.upper(), (label.private[0].upper(),)))

    def _grouped(self, kind, code, sizes, signs):
        sign, rest, groups = self._one(*signs), code, []
        for size in sizes:
            groups, rest = [*groups, rest[:size]], rest[size:]
        written = sign.join(filter(None, groups))
        return Label(kind, written, (written[4:13].strip(), written[-9:].strip()))

    def iban(self, _):
        while True:
            code = self.fill(self._one(*_IBANS))
            code = code[:2] + stdnum.iban.calc_check_digits(f"{code[:2]}00{code[2:]}") + code[2:]
            if stdnum.iban.is_valid(code):
                return self._grouped("iban", code, [4] * 8, ("", " "))

    def card(self, _):
        code = self.fill(self._one(*_CARDS.split()))
        sizes = [4] * 4 if len(code) == 15 else [4, 6, 5]
        return self._grouped("card", code + stdnum.luhn.calc_check_digit(code), sizes, ("", "", " ", " ", "-"))

    def nid(self, index):
        _, _, module, source = self._about(_NATIONAL_IDS, index)
        while True:
            code = self._faker(source).ssn() if source in _FAKERS else self.fill(source)
            if get_cc_module(*module.split(".")).is_valid(code):
                return Label("national-id", code, (code[:7].strip(), code[-7:].strip()))

    def nidname(self, index):
        return self._about(_NATIONAL_IDS, index)[0]

    def nidkey(self, index):
        return self._about(_NATIONAL_IDS, index)[1]

    def awsaccount(self, _):
        return Label("cloud-id", self.fill("%#{11}"))

    def azureid(self, index):
        return Label("cloud-id", code := self.uuid(index), _ends(code, 8))

    def awsid(self, _):
        """What follows `i-`, `vpc-` or the like."""
        return Label("cloud-id", code := self.fill("0^{16}"), _ends(code, 8))

    def token(self, _):
        return Label("secret", self.fill(self._one(*_TOKENS)), group="token")

    def jwt(self, index):
        parts = {"alg": "HS256", "typ": "JWT"}, {"sub": self.uuid(index), "exp": int(self.clock.timestamp())}
        head, body = (
            base64.urlsafe_b64encode(json.dumps(p, separators=",:").encode()).decode().strip("=") for p in parts
        )
        return Label("secret", f"{head}.{body}.{(mark := self.fill('?{43}'))}", (body[12:40], *_ends(mark, 8)), "token")

    def pem(self, _):
        lines, name = [self.fill("*{64}") for _ in range(3)], self._one("", "RSA ", "EC ", "OPENSSH ") + "PRIVATE KEY"
        text = "\n".join([f"-----BEGIN {name}-----", *lines, f"-----END {name}-----"])
        return Label("secret", text, tuple(line[20:32] for line in lines), "token")

    def password(self, _, signs="!#$&*@%-_"):
        one, two, three = (self._word("word") for _ in range(3))
        sign = self._one(*signs)
        secret = self._one(
            f"{one.title()}{self.fill('20##')}{sign}",
            f"{one.title()}{sign}{two.title()}{self.fill('%#')}",
            f"{one}-{two}-{three}",
            f"{one}{two}{self.fill('%')}",
            f"{one}{two}",
            f"{one.title()}{two}".translate(str.maketrans("eoai", "3041")) + sign,
            self.fill("?{7}") + sign + self.fill("?{8}"),
            self.fill("?{20}"),
            self.fill("^{32}"),
        )
        return Label("secret", secret, _ends(secret, 6), "password")

    def plainpassword(self, index):
        """One that needs no quotes in a URL or a shell."""
        return self.password(index, "-_")

    def encodedpassword(self, index):
        secret = base64.b64encode(self.password(index).value.encode()).decode()
        return Label("secret", secret, _ends(secret.strip("="), 6), "password")

    def uuid(self, _):
        return str(uuid.UUID(int=self.draw.getrandbits(128), version=4))

    def time(self, form):
        self.clock += timedelta(seconds=self.draw.uniform(0, 90))
        return self.clock.strftime(form)
