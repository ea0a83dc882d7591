"""How far a word spreads follows from its evidence and its rarity."""

import re
from itertools import count

import pytest

from doublure.engine.scopes import PROJECT
from doublure.text.spans import Candidate
from tests.support.engines import scratch_project
from tests.support.expected import assert_masks_just_the_marked


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("see db1.qzv.io", "The «QZV» runs «qzv»_backup"),
        ("const text = typeof item.traducciones.fr === 'string'", "SELECT traducciones FROM pages"),
        ("} else if (slugTraducciones.fr) {", "SELECT traducciones FROM pages"),
        ("assert_equal one.id, unit2.parent_dravel.id", "create(:dravel)"),
        ("see Dravel.Backend.Views.Chat", "using Dravel;"),
        ("if (host === 'item.dravel.fr') {", "cd «dravel»"),
        ("ping -c1 item.dravel.fr && echo up", "cd «dravel»"),
        ("{ slug: 'team', nombre: 'Listado de Asesores' }", "asesoresResult = query()"),
        ("{ slug: 'team', nombre: 'Marta Dravec' }", "cd /srv/«dravec»"),
        ("{ email: null, nombre: 'Zorblat Dravec' }", "cd /srv/«dravec»"),
        ("kind: Secret\nstringData:\n  url: git@github.com:dravel/site.git", "git@github.com:«dravel/site».git"),
        ("kind: Secret\nstringData:\n  DB_HOST: dravel.db.svc.cluster.local", "«dravel».db.svc.cluster.local"),
        ("namespace: dpd-ui-ns", "tier: «dpd»-be and the dpd timer"),
        ("namespace: vpc-dravel", "enable vpc-peering"),
        ("credentials: {\n  id: 1,\n  email: 'admin@qv.uk',\n}", "to admin@«qv».«uk»"),
        ("host: speedcheck.dravel.io", "«speedcheck»*: ok"),
        ("POSTGRES_PASSWORD: vaultwarden", "cd vaultwarden"),
        ("host: amd64-x86-dravel-01\nhost: aarch64-dravel", "libc6:amd64 for x86_64 and aarch64, at 0x10"),
        ("host: tsunami", "nodes: [«tsunami»] `«tsunami»` «tsunami»* and a tsunami of alerts"),
        ("user: create\nhost: header", "create the header in create_header and x-header"),
        ("Author: Mirko Dravec <md@dravec.dev>", "/srv/«dravec»/CLAUDE.md"),
        ("https://github.com/zorblat/load-balancer-controller", "aws-load-balancer-scheme: internal"),
        ("host: vyos.dravel.io\nhost: cvmfs.dravel.io", "VyOS and cvmfs_version"),
        ("host: rfc2136_auth.dravel.io", "see rfc2136"),
        ("host: dravel-x13", "built for x64 and x86_64"),
        ("host: dravel.italynorth.cloudapp.azure.com", "short = { italynorth = 1 }"),
        ("host: mqtt.dravel.io", "pip install paho-mqtt"),
        ("host: s1._amazonses.dravel.io", 'name = "_amazonses"'),
        ("Zanjada Trujillana", "zanjada_id = trujillana()"),
        ("host: dravel-ed25519", "ssh-ed25519 and ed25519"),
        ("image: zorblat/mediawiki:1", "mediawiki is a wiki"),
        ("Фамилия: Иванов", "письмо «Иванову», а не Ивановскому"),
        ("Офис: ул. Мирова, д. 5, кв. 3", "на «Мирова» сто кв. метров"),
        ("发到建国路88号3单元502室", "单元测试"),
        ("姓名: 王建国", "请联系«王建国»先生"),
    ],
)
def test_a_word_is_found_again_only_as_far_as_it_reaches(masker, first, later):
    assert masker.mask(first) != first
    assert_masks_just_the_marked(masker, later)


@pytest.mark.parametrize(
    ("learnt", "text"),
    [
        (("organisation", "QZV"), "«QZV» and «qzv»-api"),
        (("own", "qzv"), "import «qzv»lib"),
        (("own", "bluefinlabs"), "made by «Blue» «Fin» «Labs»"),
        (("user", "glassfish"), "install glassfish"),
        (("repository", "dravel/homelab"), "my homelab"),
        (("own", "python"), "python is a language"),
        (("own", "nav.no"), "import «no».«nav».util\nnav = 1"),
        (("host", "bluemarsh.dravel.org"), "Welcome to «Blue» «Marsh», or «blue»_«marsh»."),
        (("namespace", "find-quiet-gardens"), "# «Find» «Quiet» «Gardens»\nFind the quiet gardens."),
        (("repository", "dravel/invoice-terraform"), "cd /tmp/«invoice»-terraform; terraform plan"),
        (("repository", "dravel/find-quiet-gardens-api"), "# «Find» «Quiet» «Gardens»"),
        (("repository", "dravel/Dravel.FindQuietGardens"), "# «Find» «Quiet» «Gardens»"),
        (("host", "tsunami.dravel.org"), "«tsunami»_port: 22 # after the tsunami"),
        (("host", "tsunami.dravel.org"), "It runs on «tsunami», so ask the «tsunami» server."),
        (("host", "intranet.dravel.org"), "Our intranet is slow."),
        (("host", "unifi.lan"), "when: unifi is defined"),
        (("host", "qzv.dravel.org"), "Redirect «QZV» to /?agency=«qzv»"),
        (("own", "compass.cl"), "«COMPASS» reads «compass»_users.json"),
        (("own", "nav.no"), "For «NAV»-interne; NAV_HEIGHT = 3"),
        (("repository", "dravel/web-hyacinth"), "# «Hyacinth»\nrake «hyacinth»:setup"),
        (("repository", "dravel/OakHack.Inventory"), "using «OakHack».Models;"),
        (("repository", "dravel/bird-config"), "cat /etc/bird.conf"),
        (("repository", "dravel/infra-terraform"), 'key = "infra/terraform.tfstate"'),
        (("host", "vaultwarden.dravel.org"), "vaultwarden is up"),
        (("host", "charts.dravel.org"), "ls charts/"),
        (("resource", "dravel-s-1vcpu-1gb-ams3"), "«dravel» is an s-1vcpu-1gb in ams3"),
        (("resource", "Route53DravelDeploy"), "allow route53:* for «dravel»"),
        (("host", "lon1.dravel.org"), "«lon»1 is down"),
        (("host", "git.qv.is"), "Ask on vpn.«qv».«is», or of qv."),
        (("own", "qv.is"), "CACHE: «qvis», on «qv».«is»"),
        (("host", "dravel-controlplane-1"), "controlPlane: true"),
    ],
)
def test_a_learnt_name_reaches_farther_unless_every_program_says_it(learnt, text):
    with scratch_project() as project:
        project.engine.learn([Candidate(*learnt)])
        assert_masks_just_the_marked(project.engine.masker(), text)


def test_a_host_in_the_teams_own_domain_reaches_as_far_as_a_learnt_one():
    with scratch_project() as project:
        project.engine.learn([Candidate("own", "dravel.org")])
        masker = project.engine.masker()
        masker.mask("anthrax.dravel.org and pestilence.quennel.org")
        assert_masks_just_the_marked(masker, "puppet runs on «anthrax» but not on pestilence")


def test_an_everyday_word_is_masked_in_the_patterns_and_keys_of_its_own_request_alone(masker):
    patterns = "«header»*\n^«header»\n«header»-[0-9]+\n[«header»]\n«header»:\nthe header of it"
    assert_masks_just_the_marked(masker, f"host: «header»-0\n{patterns}")
    assert masker.mask("header*") == "header*"


def test_stronger_evidence_later_makes_a_known_word_reach_farther(masker):
    masker.mask("ssh tsunami")
    assert masker.mask("[tsunami]") == "[tsunami]"
    masker.mask("hostname: tsunami")
    assert masker.mask("[tsunami]") != "[tsunami]"


def test_what_a_released_store_has_learnt_too_eagerly_stops_spreading():
    def as_released(scopes, writing):
        terms = "a host balancer\nw host load-balancer\nc person header\nh host dravel\na host dravel"
        with writing():
            scopes[0].journal.write("known", "load-balancer.dravel.io", kind="host", note=terms)

    with scratch_project() as project:
        project.engine.scopes.change([PROJECT], as_released)
        assert_masks_just_the_marked(project.engine.masker(), "a load-balancer, the Header and «dravel»")


@pytest.mark.parametrize(
    ("word", "action", "reach"),
    [("dravel", "mask", ""), ("tsunami", "mask", "only in one name"), ("pypi.org", "open", "")],
)
def test_explain_says_how_far_a_word_reaches(word, action, reach):
    with scratch_project() as project:
        project.engine.masker().mask("host: tsunami.dravel.io")
        (explanation,) = project.engine.explain(word)
    assert explanation.action == action
    assert explanation.reach.startswith(reach) and bool(explanation.reach) == bool(reach)


def test_a_known_word_that_a_reference_happens_to_spell_is_left_in_it(masker):
    for number in count():
        sent = masker.mask(setting := f"password: Hq72mzLw{number}")
        if ending := re.search(r"\d([a-f]{4,})$", sent):
            masker.mask(f"host: {ending[1]}")
            if ending[1] not in masker.mask(f"74{ending[1]}"):
                break
    assert masker.mask(setting) == sent
    assert masker.mask(f"it had {sent.split()[1]}") == f"it had {sent.split()[1]}"


def test_the_dash_in_a_forges_address_is_no_part_of_a_repositorys_name(masker):
    masker.mask("https://gitlab.com/dravel/quillon/-/tree/main and https://git.dravel.io/a/b/-/raw/main/c")
    assert masker.find("well-known snake_case") == masker.known("well-known snake_case") == []
