from base64 import b64encode
from io import BytesIO

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from doublure_proxy.model_api import notices
from tests.support.proxy import result_of

PIXELS = b64encode(b"\x89PNG a screen with a host on it").decode()
IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PIXELS}}
BY_URL = {"type": "image", "source": {"type": "url", "url": "https://wiki.norvik.fr/plan.png"}}


def pdf_holding(text):
    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, content, file = PdfWriter(), DecodedStreamObject(), BytesIO()
    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    content.set_data(f"BT /F1 12 Tf 20 100 Td ({text}) Tj ET".encode())
    page = writer.add_blank_page(400, 200)
    page[NameObject("/Resources")] = named(Font=named(F1=font))
    page.replace_contents(content)
    writer.write(file)
    return document(file.getvalue())


def document(data):
    source = {"type": "base64", "media_type": "application/pdf", "data": b64encode(data).decode()}
    return {"type": "document", "source": source}


def last_blocks(provider):
    return provider.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("block", "notice", "counter"),
    [
        (IMAGE, notices.IMAGE, "withheld:image"),
        (BY_URL, notices.URL_SOURCE, "withheld:url"),
        (document(b"%PDF-1.7 cut short"), notices.DOCUMENT, "withheld:document"),
        (pdf_holding(""), notices.DOCUMENT, "withheld:document"),
        (IMAGE | {"type": "audio"}, notices.ATTACHMENT, "withheld:attachment"),
    ],
    ids=["image", "url", "damaged pdf", "pdf with no text", "new kind"],
)
def test_what_cannot_be_read_becomes_a_notice_and_the_conversation_goes_on(
    chat, provider, counted, block, notice, counter
):
    chat.say([block])
    assert last_blocks(provider) == [{"type": "text", "text": notice}]
    chat.say("and then?")
    assert counted(counter) == 1


def test_an_image_in_a_tools_result_is_withheld(chat, provider):
    provider.says([{"tool": "Read"}])
    (call,) = chat.say("look")
    chat.say([result_of(call, [IMAGE])])
    assert PIXELS not in provider.sent


def test_a_pdf_is_sent_as_its_text_masked(chat, provider):
    provider.says([{"text": "${line}"}], line="Fail.*")
    (reply,) = chat.say([pdf_holding("Fail over to db-02.norvik.internal")])
    assert last_blocks(provider)[0]["source"]["data"].startswith("Fail over to ")
    assert "norvik" not in provider.sent
    assert reply["text"] == "Fail over to db-02.norvik.internal"


def test_the_policy_can_let_them_through_and_they_are_counted(chat, provider, set_policy, counted):
    set_policy(modelApi={"images": "pass", "pdfs": "pass", "urlSources": True})
    blocks = [IMAGE, pdf_holding("anything")]
    chat.say([*blocks, BY_URL])
    assert last_blocks(provider)[:2] == blocks
    assert last_blocks(provider)[2]["source"]["url"].endswith("/plan.png")
    assert "norvik" not in provider.sent
    assert [counted(f"unread:{what}") for what in ("image", "pdf", "url")] == [1, 1, 1]
