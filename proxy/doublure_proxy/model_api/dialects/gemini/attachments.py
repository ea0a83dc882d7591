"""Finds the parts that are not text."""

from doublure_proxy.model_api.attachments import Attachments, Replacement
from doublure_proxy.model_api.dialects.gemini.spelling import in_camel_case
from doublure_proxy.model_api.wire import Json, Verbatim, objects

_UPLOADED = "https://generativelanguage.googleapis.com/"


def screen(part: Json, attachments: Attachments) -> Json:
    outcome = _read(part, attachments)
    if isinstance(outcome, Replacement):
        return {"text": outcome.text}
    result = outcome.get("functionResponse")
    if not (isinstance(result, dict) and result.get("parts")):
        return outcome
    # The parts of a result can only be media, so any text in their place joins its `response`.
    outcomes = [_read(in_camel_case(inner), attachments) for inner in objects(result["parts"])]
    result = result | {"parts": [inner for inner in outcomes if isinstance(inner, dict)]}
    if texts := [inner.text for inner in outcomes if isinstance(inner, Replacement)]:
        response = result["response"] if isinstance(result.get("response"), dict) else {}
        result["response"] = response | {"attachments": texts}
    return outcome | {"functionResponse": result}


def _read(part: Json, attachments: Attachments) -> Json | Replacement:
    if part.get("inlineData"):
        blob = in_camel_case(part["inlineData"])
        replacement = attachments.inline(blob.get("mimeType"), blob.get("data"))
        return replacement or part | {"inlineData": blob | {"data": Verbatim.of(blob["data"])}}
    if part.get("fileData"):
        if not str(in_camel_case(part["fileData"]).get("fileUri")).startswith(_UPLOADED):
            return attachments.by_url() or part
        attachments.uploaded()
    return part
