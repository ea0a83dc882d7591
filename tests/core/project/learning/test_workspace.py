"""A workspace is read as a person would: its configuration, its lock files, and whose it is."""

import pytest

from tests.support.repositories import git, make_repository
from tests.support.workspaces import scan_workspace


def learnt(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return {f"{kind}={value}" for kind, value in scan_workspace(root).candidates}


def test_configuration_gives_users_buckets_clusters_accounts_and_hosts(tmp_path):
    files = {
        "iam.tf": 'locals {\n  users = {\n    "jvalcourt" = []\n  }\n}\nallowed_account_ids = ["482913570264"]\n',
        "s3.tf": 'resource "aws_s3_bucket" "a" {\n  bucket = "quarry-logs"\n  password = "zarquon42"\n}\n',
        "deploy/values.yaml": "clusterName: saffron\nuser: root\ndocs: https://zorblat.io\n",
        "host_vars/tsunami.yml": "port: 22\n",
        "users/ozzek.nix": "{ }\n",
        "users/default.nix": "{ }\n",
        "tests/fixture.yaml": "user: madeupper\n",
    }
    expected = "user=jvalcourt cloud-id=482913570264 bucket=quarry-logs cluster=saffron host=tsunami user=ozzek"
    assert learnt(tmp_path, files) == set(expected.split())


def test_a_coined_login_is_learnt_from_an_address_or_a_keys_comment_and_no_password_is(tmp_path):
    text = (
        'alerts: "zorvik@mail.invalid"\nkey: ssh-rsa AAAA quenbly@laptop\nto: info@x.invalid\nurl: ftp://a:vexlor@b\n'
    )
    assert {one for one in learnt(tmp_path, {"a.yaml": text}) if one.startswith("user=")} == {
        "user=zorvik",
        "user=quenbly",
    }


def test_an_owner_in_camel_case_is_learnt_as_prose_writes_it(tmp_path):
    make_repository(tmp_path, 1)
    git(tmp_path, "remote", "add", "origin", "https://github.com/OakHack/site")
    assert "organisation=Oak Hack" in learnt(tmp_path, {})


def test_a_zone_file_gives_the_machines_that_have_an_address(tmp_path):
    zone = "kestrel\tA\t192.0.2.60\nibis 300 IN AAAA 2001:db8::7\nforum\tCNAME\tkestrel\n"
    assert learnt(tmp_path, {"etc/bind/internal.dravel": zone}) == {"host=kestrel", "host=ibis"}


def test_two_domains_that_the_settings_write_from_as_often_are_both_its_own(tmp_path):
    files = dict.fromkeys(("config/mail.rb", "README.md"), "office@compass.cl info@harbor.se")
    assert learnt(tmp_path, files) == {"own=compass.cl", "own=harbor.se"}


def test_the_domain_that_a_programs_settings_write_from_is_the_teams_own(tmp_path):
    files = {"config/mail.rb": 'from: "office@compass.cl"', "README.md": '"#{login}@compass.cl" ada@gmail.com'}
    assert learnt(tmp_path, files | {".env": "TO=bo@gmail.com"}) == {"own=compass.cl"}


@pytest.mark.parametrize(
    ("name", "public", "private"),
    [
        ("package-lock.json", '"https://registry.npmjs.org/@zorblat/core/-/a.tgz"', '"https://a.test/@dravel/a/-/a"'),
        (
            "Gemfile.lock",
            "GEM\n  remote: https://rubygems.org/\n  specs:\n    zorblat (1.0)\n",
            "GEM\n  remote: https://gems.test/\n  specs:\n    dravel (1.0)\n",
        ),
        (
            "uv.lock",
            '[[package]]\nname = "zorblat"\nsource = { registry = "https://pypi.org/simple" }',
            '[[package]]\nname = "dravel"\nsource = { registry = "https://pypi.test/simple" }',
        ),
        (
            "Cargo.lock",
            '[[package]]\nname = "zorblat"\nsource = "registry+https://github.com/rust-lang/crates.io-index"',
            '[[package]]\nname = "dravel"\nversion = "0.1.0"',
        ),
    ],
)
def test_only_a_package_from_a_public_registry_is_public(tmp_path, name, public, private):
    assert learnt(tmp_path, {name: f"{public}\n{private}\n"}) == {"public=zorblat"}


def test_a_name_that_is_the_teams_own_is_not_public_though_it_is_published(tmp_path):
    make_repository(tmp_path, 1)
    git(tmp_path, "remote", "add", "origin", "https://github.com/zorblat/site")
    found = learnt(tmp_path, {"yarn.lock": '"https://registry.yarnpkg.com/@zorblat/core/-/a.tgz"'})
    assert "own=zorblat" in found and "public=zorblat" not in found


def test_only_other_owners_modules_actions_and_releases_are_public(tmp_path):
    modules = ("zorblat/yaml", "dravel-labs/ledger", "quennel/billing")
    files = {
        "go.mod": "module github.com/quennel/site\n" + "".join(f"require github.com/{one} v1.0.0\n" for one in modules),
        ".github/workflows/ci.yaml": "steps:\n  - uses: ozzek/setup-yaml@v2\n  - uses: dravel/deploy@v1\n",
        "tools.yaml": "url: https://github.com/brumel/kubex/releases/download/v1/x\nsrc: https://github.com/tavix/x\n",
    }
    make_repository(tmp_path, 1)
    assert not [one for one in learnt(tmp_path, files) if one.startswith("public=")]
    git(tmp_path, "remote", "add", "origin", "https://github.com/dravel/site")
    public = {one for one in learnt(tmp_path, files) if one.startswith("public=")}
    assert public == {"public=zorblat/yaml", "public=ozzek/setup-yaml", "public=brumel/kubex"}


def test_a_listed_site_is_the_teams_own_if_its_configuration_serves_it(tmp_path):
    assert "own=12factor.net" not in learnt(tmp_path, {"a.yaml": "see: https://www.12factor.net\n"})
    assert "own=12factor.net" in learnt(tmp_path, {"a.yaml": "domains:\n  - www.12factor.net\n"})


def test_a_famous_domain_is_the_teams_own_only_if_the_workspace_shows_it(tmp_path):
    make_repository(tmp_path, 1)
    files = {"a.yaml": "help: https://support.mozilla.org\nsee: https://docs.oracle.com\n"}
    assert not {"own=mozilla.org", "host=support.mozilla.org"} & learnt(tmp_path, files)
    git(tmp_path, "remote", "add", "origin", "git@github.com:mozilla/site.git")
    found = learnt(tmp_path, files)
    assert {"own=mozilla.org", "host=support.mozilla.org", "repository=mozilla/site"} <= found
    assert not any("oracle" in candidate for candidate in found)


@pytest.mark.parametrize(("label", "is_own"), [("ns1-0", False), ("relay", True)])
def test_many_hosts_show_a_domain_to_be_the_teams_own_unless_they_are_its_name_servers(tmp_path, label, is_own):
    files = {"a.yaml": "".join(f"- {label}{number}.zorblat.com\n" for number in range(5))}
    assert ("own=zorblat.com" in learnt(tmp_path, files)) == is_own


def test_a_coined_or_numbered_folder_names_a_cluster_or_a_machine(tmp_path):
    paths = ("cluster/quennel.yaml", "clusters/base/a.yaml", "switches/attic-sw24/a.cfg", "devices/thermostat.yaml")
    assert learnt(tmp_path, dict.fromkeys(paths, "port: 22\n")) == {"cluster=quennel", "host=attic-sw24"}


def test_an_inventory_is_read_whatever_follows_that_word(tmp_path):
    files = {"inventory_lab": "[all]\nquennel-s01\n", "inventory_notes.txt": "zorblat\n"}
    assert learnt(tmp_path, files) == {"host=quennel-s01"}


@pytest.mark.parametrize(
    ("owner", "acronyms"),
    [("QuietZoneVentures", {"qzv"}), ("qzv-labs", {"qzv"}), ("AcmePaymentIntegration", set()), ("big-dravel", set())],
)
def test_a_team_goes_by_its_initials_unless_they_are_a_word(tmp_path, owner, acronyms):
    make_repository(tmp_path, 1)
    git(tmp_path, "remote", "add", "origin", f"https://github.com/{owner}/site")
    own = {one.removeprefix("own=") for one in learnt(tmp_path, {}) if one.startswith("own=")}
    assert {name for name in own if len(name) == 3} == acronyms


@pytest.mark.parametrize(
    ("owner", "readme", "names"),
    [
        ("qzv", "Zones of The Quiet Zone Ventures.", {"Quiet Zone Ventures"}),
        ("qzvmaps", "By the Quiet Zone of Ventures (QZV).", {"Quiet Zone of Ventures", "QZV"}),
        ("dravel", "Uses Amazon Web Services (AWS) and Quiet Zone Ventures.", set()),
    ],
)
def test_the_readme_gives_the_full_name_of_a_team_that_goes_by_its_initials(tmp_path, owner, readme, names):
    make_repository(tmp_path, 1)
    git(tmp_path, "remote", "add", "origin", f"https://github.com/{owner}/site")
    found = learnt(tmp_path, {"README.md": readme})
    assert {one.removeprefix("organisation=") for one in found if one.startswith("organisation=")} == names


def test_the_group_that_a_play_runs_on_is_no_machine(tmp_path):
    plays = "".join(f"- hosts: {hosts}\n  roles: [base]\n" for hosts in ("edge_routers", "quennel_web", "a.dravel.io"))
    assert learnt(tmp_path, {"site.yml": plays}) == {"resource=quennel_web", "host=a.dravel.io"}


def test_only_the_owner_of_a_java_package_is_the_teams_own(tmp_path):
    paths = ("com/qz/stripe/A.java", "uk/co/dravel/okhttp/A.java", "com/quennel/config/A.java")
    assert learnt(tmp_path, {f"src/main/java/{path}": "" for path in paths}) == {"own=dravel", "own=quennel"}


@pytest.mark.parametrize(
    ("owner", "stems"), [("qzvproject", {"qzv"}), ("dravel-labs", {"dravel"}), ("cloudlabs", set()), ("steam", set())]
)
def test_a_team_goes_by_its_accounts_name_less_the_word_that_says_it_is_a_team(tmp_path, owner, stems):
    make_repository(tmp_path, 1)
    git(tmp_path, "remote", "add", "origin", f"https://github.com/{owner}/site")
    assert {one.removeprefix("own=") for one in learnt(tmp_path, {}) if one.startswith("own=")} - {owner} == stems


def test_a_file_that_is_named_after_a_host_gives_it_only_under_the_teams_own_domain(tmp_path):
    make_repository(tmp_path, 1)
    git(tmp_path, "remote", "add", "origin", "https://git.dravel.io/net/configs")
    names = ("devices/swquay.dravel.io", "sites/ibis.dravel.io.conf", "sites/heron.quennel.io", "a.test.config.py")
    hosts = {one for one in learnt(tmp_path, dict.fromkeys(names, "")) if one.startswith("host=")}
    assert hosts == {"host=git.dravel.io", "host=swquay.dravel.io", "host=ibis.dravel.io"}


def test_a_domain_that_is_called_by_the_coined_part_of_the_owners_name_is_the_teams_own(tmp_path):
    make_repository(tmp_path, 1)
    git(tmp_path, "remote", "add", "origin", "https://github.com/dravelq-games/site")
    found = learnt(tmp_path, {"a.yaml": "see: https://www.dravel-q.info\nand: https://www.games.info\n"})
    assert "own=dravel-q.info" in found and "own=games.info" not in found


def test_an_inventory_is_read_in_the_folder_of_its_environment(tmp_path):
    files = {
        "inventories/school/hosts/servers": "[install]\nkestrel\n\n[radius]\nibis ansible_port=22\n",
        "inventories/school/notes": "[draft]\nask quenby about it\n",
        "inventories/school/files/setup": "[main]\nzorblat=1\n",
    }
    assert learnt(tmp_path, files) == {"host=kestrel", "host=ibis"}


@pytest.mark.parametrize(("domain", "initials"), [("qzv-entreprise.fr", {"own=qzv"}), ("the-quenby.fr", set())])
def test_the_initials_in_the_teams_own_domain_are_its_own(tmp_path, domain, initials):
    files = {"config/mail.rb": f'from: "office@{domain}"', "README.md": f"info@{domain}"}
    assert learnt(tmp_path, files) == {f"own={domain}", *initials}


def test_a_table_gives_the_numbers_of_its_people(tmp_path):
    table = "id,national_id,plan\n1007,284077512304861,basic\n1008,n/a,basic\n1009,12,basic\n"
    assert learnt(tmp_path, {"customers.csv": table}) == {"national-id=284077512304861"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("inventory.yaml", "machines:\n- host: basalt\n  username: quenbly\n"),
        ("data/servers.json", '[{"hostname": "basalt", "username": "quenbly"}]'),
        ("machines.xml", '<machines><machine hostname="basalt" username="quenbly"/></machines>'),
    ],
)
def test_a_list_of_machines_is_read_in_a_form_of_the_teams_own(tmp_path, name, text):
    assert learnt(tmp_path, {name: text}) == {"host=basalt", "user=quenbly"}


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("group_vars/all", "db_host: quenbly\n", "host=quenbly"),
        ("production", "[web]\nquenbly\n", "host=quenbly"),
        ("deploy.yaml", "dest: s3://quenbly-site/x\nother: s3://backups/x\n", "bucket=quenbly-site"),
        ("deploy.yaml", "a: postgres://zorvik:1@quenbly:5432/app\nb: redis://cache:6379\n", "host=quenbly"),
        (".github/CODEOWNERS", "# @zorvik left\n*.js @quenbly @acme/web\n", "user=quenbly"),
    ],
)
def test_a_name_is_learnt_from_a_url_or_a_file_with_no_extension(tmp_path, name, text, found):
    assert learnt(tmp_path, {name: text}) == {found}
