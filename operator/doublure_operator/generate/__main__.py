"""Writes the generated files. Run it from the repository's root."""

from doublure_operator.generate import generated_files

for path, text in generated_files().items():
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
