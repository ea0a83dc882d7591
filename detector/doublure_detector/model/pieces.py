"""Turns words into the model's token ids."""

import json
from pathlib import Path

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from doublure.base.errors import DetectorError

_PROBE = "a"


class Pieces:
    """`opening` and `closing` are the ids that frame a sequence, such as [CLS] and [SEP]."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = _tokenizer(folder).compile()
        framed, bare = self._tokenizer.encode(_PROBE, padding=None).ids, self.of(_PROBE)
        start = framed.index(bare[0])
        self.opening, self.closing = framed[:start], framed[start + len(bare) :]

    def of(self, word: str) -> list[int]:
        # A text that says "[SEP]" is text like any other.
        encoding = self._tokenizer.encode(
            word, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        )
        return list(encoding.ids)


def _tokenizer(folder: Path) -> Tokenizer:
    if (folder / "tokenizer.json").is_file():
        return Tokenizer.from_file(folder / "tokenizer.json")
    if not (folder / "vocab.txt").is_file():
        raise DetectorError(f"the model in {folder} has neither tokenizer.json nor vocab.txt")
    vocabulary = {token: index for index, token in enumerate((folder / "vocab.txt").read_text("utf-8").split("\n"))}
    vocabulary.pop("", None)
    settings = folder / "tokenizer_config.json"
    lower = json.loads(settings.read_bytes()).get("do_lower_case", True) if settings.is_file() else True
    tokenizer = Tokenizer(models.WordPiece(vocabulary))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=lower)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    frame: list[dict[str, object]] = [{"ids": [vocabulary["[CLS]"]]}, {"seq": "A"}, {"ids": [vocabulary["[SEP]"]]}]
    tokenizer.post_processor = processors.TemplateProcessing(frame)
    return tokenizer
