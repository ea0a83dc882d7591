"""The words that make a street address, in folded lower case. The recogniser seeks them, and a surrogate keeps them."""


def _split(words: str) -> tuple[str, ...]:
    return tuple(words.split())


# After the name, as in `221B Baker Street`. The doubtful ones also end other phrases.
ENGLISH = _split("street st road rd avenue ave boulevard blvd lane ln terrace crescent parkway pkwy highway hwy mews")
ENGLISH_DOUBTFUL = _split(
    "drive dr way court ct place pl square sq close circle cir trail plaza gardens grove hill row walk park loop pike"
    " alley quay wharf parade green broadway rise meadows vale croft chase heights esplanade"
)
# Before the name: after the number in French, and with the number last in the others.
FRENCH = _split("rue avenue av boulevard bd chemin allee impasse quai cours faubourg")
FRENCH_DOUBTFUL = _split("place route passage square")
ROMANCE = _split(
    "calle avenida avda av plaza paseo carrer carrera camino ronda rambla via viale piazza piazzale corso largo vicolo"
    " strada rua travessa aleja praca ul ulica rue avenue chaussee carretera ctra passeig placa avinguda"
    " glorieta travesia lungotevere lungomare lungarno piazzetta contrada borgo estrada rodovia pasaje alameda jalan jl"
)
# After a name in the genitive, as in `Karl Johans gate 22`.
NORDIC = _split("gate gata vei veg vej vag plass plads alle")
# At the end of one word, as in `Hauptstraße 5`; `ß` folds to `s`. The doubtful ones also end English words.
COMPOUND = _split(
    "strasse strase str gasse allee platz damm ufer chaussee weg straat laan plein gracht kade singel dijk dreef"
    " gatan vagen stigen grand torget gata veien vegen vei gade vej katu"
)
COMPOUND_DOUBTFUL = _split("ring markt pad baan hof gate tie plass")
COMPOUND_ENDINGS = "|".join((*COMPOUND, *COMPOUND_DOUBTFUL))
PARTICLES = _split(
    "de du des la le les l d del della delle dei degli di da do dos das el los las van der den von am an im et y"
)
HOUSES = _split("house cottage farm lodge barn hall manor")
UNITS = _split(
    "apt apartment suite ste unit flat floor fl studio room building bldg level bat batiment etage appartement"
    " appartamento piso planta puerta og"
)
STATES = _split(
    "AL AK AZ AR CA CO CT DE FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA"
    " RI SC SD TN TX UT VT VA WA WV WI WY DC PR AB BC MB NB NL NS ON PE QC SK NSW VIC QLD SA TAS ACT NT"
)
STRUCTURE = frozenset(
    (
        *ENGLISH, *ENGLISH_DOUBTFUL, *FRENCH, *FRENCH_DOUBTFUL, *ROMANCE, *NORDIC, *COMPOUND, *COMPOUND_DOUBTFUL,
        *PARTICLES, *UNITS, *HOUSES,
        *_split("bis ter cedex po box postfach bp nw ne sw se unter auf no gran zza dell"),
    )
)  # fmt: skip
