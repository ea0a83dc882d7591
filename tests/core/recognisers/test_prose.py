import pytest

from doublure.recognisers import prose
from doublure.text.edits import Coverage
from doublure.text.spans import Span
from doublure.text.view import View

FILLER = "10:00:01 GET /healthz 200\n"


def read(text):
    view = View(text)
    return [view.text[start:end] for start, end in prose.passages(view, Coverage(), typed=False)]


def believed(text, name, kind, typed=False):
    at = text.index(name)
    return [text[s.start : s.end] for s, _ in prose.credible(View(text), [Span(at, at + len(name), kind)], typed=typed)]


@pytest.mark.parametrize(
    "line",
    [
        "paged Lindqvist",
        "звонил Иванову",
        "这份合同是王建国签的",
        "user=山田",
        "اتصل بأحمد",
        "approved by tunde okonkwo",
        "approved by MAELLE KERBRAT",
        "met Li Na there",
        "i think thibault has it",
    ],
)
def test_a_line_is_read_whatever_its_script_case_or_spacing(line):
    assert read(f"{FILLER}{line}\n{FILLER}") == [line]


@pytest.mark.parametrize("line", ["├──────┤ 🎉🎉", "Error: cannot open the file", "kubectl get pods", "os.Kerbrat(x)"])
def test_a_line_that_cannot_hold_a_name_is_not_read(line):
    assert read(f"{FILLER}{line}\n{FILLER}") == []


def test_a_long_line_with_no_spaces_is_read_whole_in_bounded_passages():
    text = "".join(chr(0x4E00 + number) for number in range(9000))
    passages = read(text)
    assert set("".join(passages)) == set(text)
    assert max(map(len, passages)) < 2500


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("PR2041李明review了", "李明", "person"),
        ("Ян уехал", "Ян", "person"),
        ("Det siger Per Kjeldsen i dag", "Per Kjeldsen", "person"),
        ("O candidato do PSDB falou ontem", "PSDB", "organisation"),
        ("O relatório da PF saiu ontem", "PF", "organisation"),
        ("Det skriver B.T. på forsiden", "B.T", "organisation"),
        ("I think Grace has confirmed it", "Grace", "person"),
        ("We signed with Random House today", "Random House", "organisation"),
    ],
)
def test_a_name_is_believed_in_any_script(text, name, kind):
    assert believed(text, name, kind) == [name]


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("x = KERB + 1", "KERB", "organisation"),
        ("Restart the PF service and try again", "PF", "organisation"),
        ("O certificado do DNS não é válido", "DNS", "organisation"),
        ("Die CI läuft wieder für alle", "CI", "organisation"),
        ("We moved to Kubernetes last year", "Kubernetes", "organisation"),
        ("raise Kerbrat(path)", "Kerbrat", "person"),
        ("Berlin, Tel. 030 12345678", "Tel", "place"),
        ("# Don't log it", "Don", "person"),
        ("Grace period is ten seconds", "Grace", "person"),
    ],
)
def test_code_and_products_are_not_names(text, name, kind):
    assert believed(text, name, kind) == []


@pytest.mark.parametrize(
    ("found", "kind", "name"),
    [
        ("the Quellix API", "organisation", "Quellix"),
        ("Quellix Frontend", "person", "Quellix"),
        ("Internal Quellix SDK", "organisation", "Quellix"),
        ("Jan Kerbrat May", "person", "Jan Kerbrat May"),
    ],
)
def test_words_of_the_trade_are_no_part_of_a_name(found, kind, name):
    assert believed(f"then restart {found} today", found, kind) == [name]


def test_one_word_in_lower_case_is_a_name_where_a_person_typed_it():
    text = "please ask thibault about it"
    assert believed(text, "thibault", "person", typed=True) == ["thibault"]
    assert believed(text, "thibault", "person") == []


def test_one_word_in_lower_case_is_a_name_in_a_line_of_chat_unless_it_is_a_programs():
    assert believed("i think thibault has it", "thibault", "person") == ["thibault"]
    assert believed("i think ffmpeg has it", "ffmpeg", "person") == []


def test_a_caption_in_a_file_of_translations_is_no_person():
    captions = '"edit": "Redigera",\n"save": "Spara",\n"close": "Stäng",\n"credit": "Maja Lindqvist"'
    assert believed(captions, "Redigera", "person") == []
    assert believed(captions, "Maja Lindqvist", "person") == ["Maja Lindqvist"]
    assert believed('"edit": "Thibault"', "Thibault", "person") == ["Thibault"]
