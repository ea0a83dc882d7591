from doublure.surrogates import secrets
from doublure.surrogates.journal import Journal
from doublure.text.view import View


def test_a_long_secret_that_repeats_its_opening_is_hashed_only_where_it_fits(monkeypatch):
    table, text, hashed = secrets.Secrets(Journal(bytes(32))), "pwd=" * 2000, []
    table.remember(text[4:])
    keyed_hash = secrets.keyed_hash

    def counting(key, *parts, **options):
        hashed.append(len(parts[-1]))
        return keyed_hash(key, *parts, **options)

    monkeypatch.setattr(secrets, "keyed_hash", counting)
    assert sorted(span[:2] for span in table.find(View(text))) == [(0, len(text) - 4), (4, len(text))]
    assert sum(hashed) < 3 * len(text)
