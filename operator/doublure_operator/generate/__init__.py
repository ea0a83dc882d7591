"""Makes the chart's CRDs and values, and their reference pages, from the models. Run it with `python -m`."""

from pathlib import Path

from doublure.policy.loading import SHIPPED
from doublure_operator.generate import chart_values, crds, reference


def generated_files() -> dict[Path, str]:
    """The text of each generated file, by its path from the repository's root."""
    chart = Path("charts/doublure")
    return {
        chart / "files/crds.yaml": crds.render(),
        chart / "files/admission.yaml": "---\n".join(map(_admission, ("sidecars", "fence", "decisions", "tasks"))),
        chart / "files/roles.yaml": _admission("roles"),
        chart / "values.yaml": chart_values.render_defaults(),
        chart / "values.schema.json": chart_values.render_schema(),
        Path("docs/reference/crds.md"): reference.crds_page(),
        Path("docs/reference/values.md"): reference.values_page(),
    }


def _admission(name: str) -> str:
    return (SHIPPED / "admission" / f"{name}.yaml").read_text(encoding="utf-8")
