import subprocess
import sys

import pytest

from doublure.base.errors import DetectorError, InputError
from doublure_detector.embedded import NameDetector
from doublure_detector.model.runtime import Runtime, has_cuda


def found(detector, text):
    return [(text[start:end], kind) for start, end, kind in detector.detect([text])[0]]


def test_finds_people_organisations_and_places(detector):
    assert found(detector, "Mara Lindqvist of Norvik Bank flew to Lagos.") == [
        ("Mara Lindqvist", "person"),
        ("Norvik Bank", "organisation"),
        ("Lagos", "place"),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("It was Jean-Luc O'Brien's idea.", "Jean-Luc O'Brien"),
        ("Ask Ludwig van der Berg about it.", "Ludwig van der Berg"),
        ("Reviewed by J. R. Okonkwo last week.", "J. R. Okonkwo"),
        ("Dear Ms Kerbrat, thank you.", "Kerbrat"),
        ("Ping Thibault when it is done.", "Thibault"),
        ("cc Sorcha Dillane", "Sorcha Dillane"),
        ("Amina Haddad amina.haddad@norvik.fr", "Amina Haddad"),
        ("Priya Kerbrat priya.kerbrat@norvik.fr asked for this.", "Priya Kerbrat"),
        ("On kerbrat.par.norvik.internal Lars Novak restarted it.", "Lars Novak"),
        ("can you ask tunde okonkwo about the deploy?", "tunde okonkwo"),
        ("Approved by MAËLLE KERBRAT on Friday.", "MAËLLE KERBRAT"),
        ("Bitte Herrn Jürgen Hoffmeister wegen der Rechnung fragen.", "Jürgen Hoffmeister"),
        ("O relatório foi enviado ontem por Joana Figueiredo.", "Joana Figueiredo"),
        ("Отчёт отправили Сергею Кузнецову вчера.", "Сергею Кузнецову"),
        ("这份合同是王建国上周签的。", "王建国"),
        ("明日の会議には山田太郎さんも出席します。", "山田太郎"),
        ("ジョン・スミスさんから電話がありました。", "ジョン・スミス"),
        ("この城はヘンリー8世が建てた。", "ヘンリー8世"),
        ("この件は小原さんに確認します。", "小原"),
        ("请杜聿明负责数据库的迁移。", "杜聿明"),
        ("附件是《杜聿明》。", "杜聿明"),
        ("幫我給陳冠廷寫一封道歉郵件", "陳冠廷"),
        ("担当:長谷川健太", "長谷川健太"),
        ("어제 박서준이 배포했어요", "박서준"),
        ("Kerbrat restarted nginx after the rollout.", "Kerbrat"),
        ("AAAAC3NzaC1lZDI1NTE5AAAAIFq7Tn2EKzedqbVhq5 Ryan Kerbrat", "Ryan Kerbrat"),
        ("🎉🎉 \ud83d [SEP] thanks to Maëlle Kerbrat", "Maëlle Kerbrat"),
    ],
)
def test_a_name_is_whole_and_nothing_more(detector, text, name):
    assert found(detector, text) == [(name, "person")]


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-25T08:12:52.123Z INFO Started session 4 of user root.",
        "class RotatingHandler(FileHandler): raise ValueError(path)",
        "why does kubectl rollout hang on nginx ingress?",
        "le dossier est déjà réglé, merci beaucoup",
        "Die Sicherung der Datenbank ist fehlgeschlagen, weil der Speicher voll war.",
        "Erreur lors du chargement. Veuillez réessayer plus tard.",
        "Не удалось открыть файл. Проверьте права доступа.",
        "数据库备份失败，请稍后重试。",
        "孩子们在沙坑里堆城堡,满身泥浆.",
        "老旧小区加装电梯需要业主表决.",
        "而驯养的骆驼是无法喝咸水的.",
        "設定ファイルの読み込みに失敗しました。",
        "マイクロサービスのフェイルオーバーはシャードごとに行います。",
        "先计算哈希值，再从缓存拉取东西。",
        "expiration: 3600 # 1시간 (초 단위)",
        "* 2025.01.22 : 초안작성",
        "The switch is now the IGMP and MLD querier for `vlan10`.",
        "(7, 'Tiempo Completo', 'Ordinario', 1),",
        "label: 'Guardar miembro',",
        "font-family: Tahoma, Georgia, serif;",
        "La ciudad creció durante el siglo XIX.",
        "Hi There,",
        "### Desplegar Infraestructura",
        "status ENUM('Dipinjam','Terlambat')",
        "{ name: 'Litros', abbreviation: 'L' },",
        "'deployed_by' => 'Software Engineer',",
        "[Job Notifications]",
        "<span>Head Office</span>",
        "ipmiadm getlancfg",
        "<h2>Payment Confirmation</h2>",
        "Fix the Jellyfin importer so that it skips empty rows.",
        "lorem ipsum dolor sit amet",
        "pharetra augue. Quisque hendrerit quis sem",
        "",
    ],
)
def test_code_and_logs_hold_no_names(detector, text):
    assert found(detector, text) == []


@pytest.mark.parametrize("place", ["### {}", "name: '{}',", "'deployed_by' => '{}',", "[{}]", "<span>{}</span>"])
@pytest.mark.parametrize("name", ["Maëlle Kerbrat", "Tunde Okonkwo", "Budi Santoso", "Norvik Bank"])
def test_a_name_is_found_where_a_caption_would_stand(detector, place, name):
    assert [text for text, _ in found(detector, place.format(name))] == [name]


def test_a_rare_name_in_a_row_of_data_is_not_taken_for_a_program(detector):
    row = "(4, 'Instructor', 'V', 'Yurmary', 'Páez', 'Suplente', 1),"
    assert "Yurmary" in dict(found(detector, row))


@pytest.mark.parametrize("text", ["Tunde covers nights this week.", "Used Tunde as interpreter"])
def test_a_name_that_no_list_knows_is_found_in_plain_english(detector, text):
    assert [text[name.start : name.end] for name in detector.tag([text])[0]] == ["Tunde"]


def test_a_name_that_no_list_knows_is_found_before_a_word_of_the_trade(detector):
    assert found(detector, "Bump the client in the Quellix API.")[0][0].startswith("Quellix")
    assert found(detector, "Bump the client in the Grafana API.") == []


@pytest.mark.parametrize(
    "text", ["the {} importer", "# Retry the {} webhook three times", "// TODO: remove once our {} migration is done"]
)
def test_a_coined_name_is_found_where_a_programs_would_stand(detector, text):
    assert [name for name, _ in found(detector, text.format("Zentrova"))] == ["Zentrova"]
    assert found(detector, text.format("Grafana")) == []


@pytest.mark.parametrize(("text", "name"), [("Dear Will:", "Will"), ("Sadly, Mr. Lay will be away.", "Lay")])
def test_an_ordinary_word_is_a_person_after_a_greeting_or_a_title(detector, text, name):
    assert found(detector, text) == [(name, "person")]


def test_a_company_is_found_in_a_comment(detector):
    assert found(detector, "# Transit from Quellix") == [("Quellix", "organisation")]


def test_a_name_is_found_wherever_a_window_is_cut(detector):
    texts = [f"{'and so on ' * 46}{'x' * shift} we met Mara Lindqvist {'and so on ' * 3}" for shift in range(0, 40, 5)]
    assert [
        [text[start:end] for start, end, _ in spans] for text, spans in zip(texts, detector.detect(texts), strict=True)
    ] == [["Mara Lindqvist"]] * len(texts)


def test_the_end_of_a_long_text_is_read(detector):
    text = "the queue is draining slowly\n" * 7000 + "a1." * 20_000 + " said Tunde Okonkwo"
    assert found(detector, text)[-1] == ("Tunde Okonkwo", "person")


def test_what_is_found_does_not_depend_on_the_batch(detector):
    passages = ["Priya met Aalto in Quimper today.", "SELECT id FROM t WHERE x > 9000;", "Kerbrat left for Brest too."]
    alone = [detector.read([passage])[0] for passage in passages]
    for single, batched in zip(alone, detector.read(passages), strict=True):
        assert [name[:3] for name in batched] == [name[:3] for name in single]
        assert [name.score for name in batched] == pytest.approx([name.score for name in single], abs=1e-3)


def test_a_failure_is_an_error_that_does_not_quote_the_text(detector, monkeypatch):
    def fail(*_):
        raise RuntimeError("cannot read Mara Lindqvist")

    monkeypatch.setattr(Runtime, "classify", fail)
    with pytest.raises(DetectorError, match=r"^the detector failed \(RuntimeError\)$"):
        detector.detect(["Mara Lindqvist"])


def test_says_which_device_it_uses(detector):
    assert detector.device in (("cpu", "gpu") if has_cuda() else ("cpu",))


def test_refuses_a_gpu_that_it_does_not_have(monkeypatch):
    monkeypatch.setattr("doublure_detector.model.runtime.has_cuda", lambda: False)
    with pytest.raises(DetectorError, match="told to use a GPU"):
        NameDetector(device="gpu").warm()


def test_refuses_an_unknown_device():
    with pytest.raises(InputError, match="auto, gpu, cpu"):
        NameDetector(device="tpu")


def test_loads_nothing_until_a_text_needs_it_and_never_reports_home():
    script = """
import os, sys
from doublure_detector.embedded import load
assert load().detect(["10.0.0.1 200", ""]) == [[], []]
assert not {"onnxruntime", "presidio_analyzer", "numpy"} & set(sys.modules)
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""
    assert subprocess.run([sys.executable, "-c", script], env={}).returncode == 0


def test_a_warm_detector_leaves_a_request_no_list_to_load_and_little_to_collect():
    script = """
import gc
from doublure.text import lexicon
from doublure_detector.embedded import load

def loaded():
    return lexicon.words.cache_info().currsize, lexicon.long_list.cache_info().currsize

load().warm()
before = loaded()
load().detect(["Mara Lindqvist moved the Zentrova importer to Lagos, and Tunde covers nights."])
assert loaded() == before
assert len(gc.get_objects()) < 10_000
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
