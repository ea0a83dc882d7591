"""The Romance languages give a capital to a noun that only says what kind of thing is meant: `el Senado`."""

import re

from doublure.text.lexicon import is_ordinary, split_words
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.gazetteer import look_up

# Both lists were written by a language model for this project, without accents.
_DIVISIONS = (
    "Provincia|Province|Departamento|Departement|Region|Regiao|Regione|Estado|Etat|Condado|Comte|Comarca|Canton"
    "|Distrito|District|Municipio|Commune|Comune|Comunidad|Ciudad|Cidade|Ville|Citta|Reino|Royaume|Regno|Republica"
    "|Republique|Repubblica|Isla|Islas|Ilha|Ile|Isola|Valle|Vallee|Golfo|Golfe|Bahia|Mar|Mer"
)
# In Spanish and French. None is a usual surname, as `Castillo` and `Iglesias` are.
_INSTITUTIONS = frozenset(
    """academia administracion asamblea asociacion ayuntamiento banco basilica camara catedral censo centro club
    comision comite congreso consejo constitucion departamento diputacion direccion ejecutivo ejercito empresa escuela
    estado facultad federacion fiscalia fundacion gabinete gobierno hospital hotel instituto junta legislativo liga
    ministerio municipalidad museo oficina organizacion parlamento partido policia presidencia republica secretaria
    seleccion senado sociedad tribunal universidad
    academie administration armee assemblee association banque chambre commission congres conseil cour ecole etat
    federation fondation gouvernement institut mairie ministere musee parlement prefecture republique senat societe
    universite""".split()
)
_DIVISION = re.compile(rf"(?:{_DIVISIONS}) (?:de las?|de los|del?|d[aiou]|d[ao]s|des|della) (?=[A-Z])")
_ARTICLE_BEFORE = re.compile(r"\b(?i:(?:el|la|le|del|al|du|au) |l['~])\Z")
_LONGEST_ARTICLE = 4


def is_a_kind_of_institution(folded: str, start: int, end: int) -> bool:
    after_an_article = _ARTICLE_BEFORE.search(folded, max(0, start - _LONGEST_ARTICLE), start)
    return bool(after_an_article) and folded[start:end].lower() in _INSTITUTIONS


def proper_start(view: View, start: int, end: int) -> int:
    """Where a place's own name starts in `Provincia de Huesca`.

    A listed place stays whole, and so does one of ordinary words. `Ciudad de México` must not pass for a country, which
    a policy may keep.
    """
    division = _DIVISION.match(view.folded, start, end)
    if not division or look_up(view.text[start:end]):
        return start
    rest = view.folded[division.end() : end]
    is_a_country = (entry := look_up(rest)) is not None and entry.kind is Kind.COUNTRY
    return start if is_a_country or all(map(is_ordinary, split_words(rest))) else division.end()
