"""What an aggregate may show: groups that are large enough, under labels that name nobody."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

from doublure.text.lexicon import is_common, is_technical, split_words, words

_SERVICE_ACCOUNT = re.compile(r"\[bot\]|gserviceaccount\.com$|^system:|^noreply@")
_AUTOMATS = frozenset({"dependabot", "renovate", "jenkins", "actions", "automation", "ci"})


def folded(counts: Counter[str], min_size: int, most: int = 100, *, by_label: bool = False) -> dict[str, Any]:
    """The `most` largest groups of at least `min_size`. The others are only counted, together."""
    shown = [(label, count) for label, count in counts.most_common(most) if count >= min_size]
    summary: dict[str, Any] = {"groups": dict(sorted(shown) if by_label else shown)}
    if rest := len(counts) - len(shown):
        summary["folded"] = {"groups": rest, "count": counts.total() - sum(count for _, count in shown)}
    return summary


def is_service_account(account: str) -> bool:
    """By its name alone, which can be wrong."""
    name = split_words(account.partition("@")[0])
    by_word = any(word in words("service-words") or word in _AUTOMATS for word in name)
    return by_word or _SERVICE_ACCOUNT.search(account) is not None


@lru_cache(maxsize=4096)
def is_plain(text: str) -> bool:
    """Made of ordinary words, none of which is mostly a name."""
    named = (word in words("name-words") and not is_technical(word) for word in split_words(text))
    return text.isascii() and all(map(is_common, split_words(text))) and not any(named)
