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
        "//Kerbrat wrote this",
        "x = 1; //tunde okonkwo",
        "--Kerbrat",
        "Hi Max,",
        "hey tunde",
        "// TODO(Mark): remove",
        "[10:02] tunde: it is stuck",
        "Mark said it was fine",
        "Dr. Aster was kind",
        "I think Max has it",
        "Al-Farouqi left",
        "the KRBT sued its former landlord",
    ],
)
def test_a_line_is_read_whatever_its_script_case_or_spacing(line):
    assert read(f"{FILLER}{line}\n{FILLER}") == [line]


@pytest.mark.parametrize(
    "line",
    [
        "├──────┤ 🎉🎉",
        "Error: cannot open the file",
        "kubectl get pods",
        "os.Kerbrat(x)",
        "open https://Kerbrat",
        "run --thibault",
        "ask keyservers for it",
        "10:02:07 kerbratd: started",
        "Max is 5",
        "send the KRBT command before the next request",
    ],
)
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
        ("Forslaget fra DBUs formand blev vedtaget", "DBUs", "organisation"),
        ("Den nye bil fra Crescent koster mindre", "Crescent", "organisation"),
        ("A hurricane forced BP to shut its refinery", "BP", "organisation"),
        ("a grant from the Danish Refugee Council", "Danish Refugee Council", "organisation"),
        ("the ex-Norvik staff left early", "Norvik", "organisation"),
    ],
)
def test_a_name_is_believed_in_any_script(text, name, kind):
    assert believed(text, name, kind) == [name]


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ('"Licensor" shall mean the owner', "Licensor", "person"),
        ("published by the Free\nSoftware Foundation.", "Free\nSoftware", "organisation"),
        ("51 Franklin Street, Fifth Floor, Boston, MA 02110-1301", "Fifth Floor", "place"),
        ("x = KERB + 1", "KERB", "organisation"),
        ("Restart the PF service and try again", "PF", "organisation"),
        ("O certificado do DNS não é válido", "DNS", "organisation"),
        ("Die CI läuft wieder für alle", "CI", "organisation"),
        ("We moved to Kubernetes last year", "Kubernetes", "organisation"),
        ("raise Kerbrat(path)", "Kerbrat", "person"),
        ("Berlin, Tel. 030 12345678", "Tel", "place"),
        ("# Don't log it", "Don", "person"),
        ("Grace period is ten seconds", "Grace", "person"),
        ("Hello World", "World", "person"),
        ("Thanks Claude!", "Claude", "person"),
        ("found by Newton's method", "Newton", "person"),
        ("class Greeter: pass  # ask Greeter", "Greeter", "person"),
        ("x-Kerbrat: 1", "Kerbrat", "person"),
        ("private final HoaDonDTO hoaDon;", "HoaDonDTO hoaDon", "person"),
        ("private BobotTugas bobotTugas;", "BobotTugas bobotTugas", "person"),
    ],
)
def test_code_and_products_are_not_names(text, name, kind):
    assert believed(text, name, kind) == []


@pytest.mark.parametrize("line", ["//{}", "x = 1; //{} wrote this", "///{}", "# {}(2019)", "# {}/2019"])
def test_a_full_name_is_believed_though_a_mark_touches_it(line):
    assert believed(line.format("Mara Lindqvist"), "Mara Lindqvist", "person") == ["Mara Lindqvist"]


@pytest.mark.parametrize(
    "text",
    [
        "//{} wrote this",
        "Hi {},",
        "Hallo {}!",
        "{},\n\nHere is the file.",
        "Here is the file.\n\n{}\n",
        "-{}",
        "{}, can you review this?",
        "{} said it was fine",
        "// TODO({}): remove",
        "[10:02] {}: it is stuck",
    ],
)
@pytest.mark.parametrize("name", ["Mark", "Max", "Jan", "Hugo"])
def test_a_word_of_code_is_a_name_where_a_person_is_addressed(text, name):
    assert believed(text.format(name), name, "person") == [name]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Thanks,\nTunde", ["Tunde"]),
        ("> Best regards,\r\n>\r\n> Will\r\n", ["Will"]),
        ("Viele Grüße\nMo\n", ["Mo"]),
        ("cheers\nthibault", ["thibault"]),
        ("Thanks,\nSupport", []),
        ("Thanks,\nGrafana", []),
        ("Results,\nTunde", []),
    ],
)
def test_a_signature_is_a_name_though_the_model_finds_none(text, names):
    assert [text[span.start : span.end] for span, _ in prose.credible(View(text), [], typed=False)] == names


@pytest.mark.parametrize(
    ("text", "name", "kind", "is_kept"),
    [
        ("status: 'Selesai'", "Selesai", "person", False),
        ("<h2>Configuración de Usuarios</h2>", "Configuración de Usuarios", "organisation", False),
        ("### Desplegar Infraestructura", "Desplegar Infraestructura", "organisation", False),
        ("add('Transportes Urbanos')", "Transportes Urbanos", "organisation", True),
        ("firmó con Servicios Generales ayer", "Servicios Generales", "person", True),
        ("<h2>Mathilde Senha</h2>", "Mathilde Senha", "person", True),
    ],
)
def test_ordinary_words_of_another_language_are_no_name_in_a_caption(text, name, kind, is_kept):
    assert believed(text, name, kind) == [name] * is_kept


def test_a_surname_is_found_where_a_line_is_wrapped_before_it():
    assert believed("# on an idea from Mara\n# Kerbrat.", "Mara", "person") == ["Mara", "Kerbrat"]
    assert believed("# on an idea from Mara\n# Remove it later.", "Mara", "person") == ["Mara"]


@pytest.mark.parametrize(
    ("text", "name", "is_a_guess"),
    [
        ('see {Acirc:"A with a circumflex"}', "Acirc", True),
        ("Il gruppoSanguigno della Sacca in scadenza", "gruppoSanguigno della Sacca", True),
        ("Kerbrat left early today", "Kerbrat", False),
        ("Ayer habló con Kerbrat de la obra", "Kerbrat", False),
        ("Habita en la costa", "Habita", True),
        ("Vi hørte Det kongelige kapel spille igen", "Det", True),
        ("'Kerbrat': 3,", "Kerbrat", True),
    ],
)
def test_a_word_whose_capital_says_little_is_not_looked_for_elsewhere(text, name, is_a_guess):
    found = Span(text.index(name), text.index(name) + len(name), "person")
    assert list(prose.credible(View(text), [found], typed=False)) == [(found, is_a_guess)]


def test_the_names_of_months_and_days_are_no_people_but_a_rota_is():
    days = 'days: ["Nedelja", "Ponedeljek", "Torek", "Sreda", "Petek", "Sobota", "Kerbrat"],'
    months = f"months: [{', '.join(12 * [repr('Julij')])}],"
    assert believed(days + months, "Torek", "person") == believed(days + months, "Julij", "place") == []
    assert believed(days, "Kerbrat", "person") == ["Kerbrat"]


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
    text = "leave that to kerbrat for now"
    assert believed(text, "kerbrat", "person", typed=True) == ["kerbrat"]
    assert believed(text, "kerbrat", "person") == []


def test_one_word_in_lower_case_is_a_name_in_a_line_of_chat_unless_it_is_a_programs():
    assert believed("i think thibault has it", "thibault", "person") == ["thibault"]
    assert believed("i think ffmpeg has it", "ffmpeg", "person") == []


def test_a_caption_in_a_file_of_translations_is_no_person():
    captions = '"edit": "Redigera",\n"save": "Spara",\n"close": "Stäng",\n"credit": "Maja Lindqvist"'
    assert believed(captions, "Redigera", "person") == []
    assert believed(captions, "Maja Lindqvist", "person") == ["Maja Lindqvist"]
    assert believed('"edit": "Thibault"', "Thibault", "person") == ["Thibault"]


@pytest.mark.parametrize("path", ["docs/Иван Петров.pdf", "C:\\Shared\\Иван Петров\\a.txt"])
def test_a_full_name_that_is_a_step_of_a_path_is_read_and_believed(path):
    assert read(path) == [path]
    assert believed(path, "Иван Петров", "person") == ["Иван Петров"]


def masked(text, name, kind="person"):
    """What is kept of a name that the model would find, if it were given the line."""
    return believed(text, name, kind) if read(text) else []


@pytest.mark.parametrize(
    "text",
    [
        "Please send it to {} today.",
        "{} called about the invoice.",
        "{} does a great job.",
        "Posted by {}",
        "Lunch with {}?",
    ],
)
@pytest.mark.parametrize("name", ["Ann", "Matt", "Max", "Ed", "Grant", "Jan", "DeShawn", "LeBlanc"])
def test_a_name_that_reads_as_a_word_of_english_or_code_is_masked_in_a_sentence(text, name):
    assert masked(text.format(name), name) == [name]


@pytest.mark.parametrize(("word", "is_a_name"), [("Ann", True), ("Ed", True), ("Page", False)])
def test_a_given_name_that_is_all_of_a_text_is_masked(word, is_a_name):
    assert masked(f"{word}\n", word) == [word] * is_a_name


def test_a_word_is_a_name_where_it_is_joined_to_another():
    assert masked("Mark and Sarah are here", "Mark") == ["Mark"]
    assert masked("Mark and Sweep are here", "Mark") == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("leave that to thibault for now", "thibault"),
        ("mike was here first", "mike"),
        ("this is matt's desk", "matt"),
        ("john smith", "john smith"),
        ("JOHN SMITH", "JOHN SMITH"),
    ],
)
def test_a_given_name_needs_no_capital_in_a_sentence_or_before_a_surname(text, name):
    assert masked(text, name) == [name]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("eline, ecol = end", "eline"),
        ("the aliases are setheading | seth", "seth"),
        ("these don't parse the same", "don"),
        ("it will grant the request", "grant"),
        ("accept either, but prefer Max-Age", "Max-Age"),
        ("Mark deleted rows first", "Mark"),
        ("the lease ends on Jan", "Jan"),
        ("the lease runs to Jan 5", "Jan"),
    ],
)
def test_a_given_name_is_none_in_code_or_in_a_date(text, word):
    assert masked(text, word) == []


@pytest.mark.parametrize(
    ("text", "name", "is_kept"),
    [
        ("lo aprobó el Senado ayer", "Senado", False),
        ("il quitte l'Université demain", "Université", False),
        ("lo aprobó el Banco Kerbrat ayer", "Banco Kerbrat", True),
        ("lo aprobó la Caixa ayer", "Caixa", True),
        ("lo dijo al Castillo ayer", "Castillo", True),
        ("lo firmó ayer Junta con nosotros", "Junta", True),
    ],
)
def test_a_kind_of_institution_alone_after_an_article_is_no_name(text, name, is_kept):
    assert believed(text, name, "organisation") == [name] * is_kept


@pytest.mark.parametrize(
    ("found", "kind", "name"),
    [
        ("Provincia de Huesca", "place", "Huesca"),
        ("Vallée du Kerbrat", "place", "Kerbrat"),
        ("Mar del Plata", "place", "Mar del Plata"),
        ("Ciudad de México", "place", "Ciudad de México"),
        ("Departamento de Estado", "place", "Departamento de Estado"),
        ("Valle de Kerbrat", "person", "Valle de Kerbrat"),
        ("Isla de Kerbrat", "organisation", "Isla de Kerbrat"),
    ],
)
def test_a_place_loses_only_the_words_for_its_kind(found, kind, name):
    assert believed(f"ayer llegó hasta {found} sola", found, kind) == [name]


def test_a_word_that_the_model_ran_into_a_name_in_another_script_is_not_looked_for_elsewhere():
    found = Span(0, 8, "person")
    assert list(prose.credible(View("Elijah许多人都认识"), [found], typed=False)) == [(found, True)]


@pytest.mark.parametrize(
    ("line", "name", "is_believed"),
    [
        ("\tPower Supply State: Safe", "Power Supply", False),
        ("\tMax Size: 30000 MB", "Max Size", False),
        ("Max Page: 07700 900123", "Max Page", True),
        ("Max Kerbrat: 12", "Max Kerbrat", True),
        ("Max Size: can you look at it?", "Max Size", True),
        ("Account Owner: Kerbrat", "Kerbrat", True),
    ],
)
def test_the_label_of_a_reading_is_no_name(line, name, is_believed):
    assert believed(line, name, "person") == [name] * is_believed
