# What neither Presidio nor the core has a recogniser for, in the form that a spec uses for its own. Case is ignored.
- type: DATE_TIME
  score: 0.6
  pattern: |-
    (?x) \b(?:19|20)\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?=T\d)
    | \b(?:19|20)\d\d\.(?:0[1-9]|1[0-2])\.(?:0[1-9]|[12]\d|3[01])\b
    | \b[0-3]?\d(?:st|nd|rd|th)?\ (?:of\ )?(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?
      |aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?,?\ (?:19|20|')\d\d\b
    | \b(?&month)\.?\ [0-3]?\d(?:st|nd|rd|th)?,?\ (?:19|20)\d\d\b
    | \b[0-3]?\d[-/]?(?&month)[-/]?(?:19|20)?\d\d\b
# A label such as [REDACTED] has become spaces by now.
- type: AGE
  score: 0.6
  pattern: |-
    (?x) (?<=\bage(?:d|:|\ of)?\ )(?:9\d|1[01]\d)\b(?!\+|\ ?(?:-|or|and)\W)
    | (?<![\d>.-]|over\ |>\ )\b(?:9\d|1[01]\d)(?=[\ -]?(?:(?:years?|yrs?)[\ -](?:old|of\ age)|y[./]?o[mf]?)\b)
    | (?<=\b(?:s?he|who|pt|patient|resident|client|just)\ (?:turned|turns|turning|is\ now)\ )(?:9\d|10\d)\b(?!%|\.\d)
    | (?<=\b(?:s?he|mum|mom|dad|mother|father|husband|wife)(?:\ is\ |\ was\ |'s\ |,\ |\ \())(?:9\d|10\d)(?=[,;)]|\.(?!\d)|$|\ and\b)
    | (?<=\b(?:sprightly|spry|fit|active|sharp|well|good|independent|mobile|remarkable|amazing|marvell?ous)\ (?:for|at)\ )
      (?<!\b(?:sats?|saturations?|pulse|rate|sugars?|temp\w*|score\w*|level|pressure|running|holding)\b[^.;]*)(?:9\d|10\d)(?&no_unit)
    | (?<=\b(?:still\ (?:driv|work|walk|liv|garden|swim)\w+|lives\ alone|died|passed\ away|widowed)(?:\ \w+)?\ at\ )(?:9\d|10\d)(?&no_unit)
    | (?<=\b(?:at|now)\ )(?:9\d|10\d)(?=,?\ s?he\b)
    | (?<=\b(?:patient|pt|resident|client|customer|tenant|lady|gentleman|widow|widower|woman|man|gran\w+|who)(?:\ is(?:\ now)?\ |,\ )|\ {6},\ )
      (?:9\d|10\d)(?P<no_unit>(?=[,;)!]|\.(?!\d)|$|\ (?:and|but|now|so)\b))(?!,\d)
    | (?<=\bturn(?:s|ing)\ )(?:9\d|10\d)(?=\ (?:that|this|next|on|in|today|tomorrow|soon)\b|[,.]\ |\.?$)
    | \bcentenarian\b
    | (?<=\bturned\ )(?:9\d|10\d)(?=\ (?:last|this|in|on|yesterday|today)\b|[,.]\ |\.?$)
    | (?<=\b(?:s?he(?:\ is|\ was|\ turned|['’]s)|who\ is|turns|turning)\ )ninety(?:[\ -](?:one|two|three|four|five|six|seven|eight|nine))?(?&no_unit)
    | (?<=\bturned\ )ninety(?:[\ -](?:one|two|three|four|five|six|seven|eight|nine))?(?=\ (?:last|this|in|on|yesterday|today)\b|[,.]\ |\.?$)
    | (?<=\baged\ )(?:ninety(?:[\ -](?:one|two|three|four|five|six|seven|eight|nine))?|(?:a|one)\ hundred)\b
    | (?<=\b(?:his|her|their)\ )(?:9\d|10\d)(?=(?:st|nd|rd|th)(?:\ birthday|[,.]|$|\ (?:next|last|this|on|in|today|tomorrow)\b))
    | \b(?:ninety(?:[\ -]\w+)?|hundred(?:[\ -]\w+){0,2})(?=[\ -]years?[\ -]old\b)
    | (?<=\b(?:pt|patient)\ (?:is\ )?(?:an?\ )?)(?:9\d|10\d)(?=\ ?[MF]\b)
    | (?<!temp\w*\W+(?:\w+\ )?|[\d.])\b(?:9\d|10\d)(?=[MF]\ (?:with|w/|presents|presenting|admitted))
# Written like a North American number, where the core asks for an area code that can be in use and no `order` before it.
- type: PHONE_NUMBER
  score: 0.4
  pattern: |-
    (?<![\w.-])(?:\+?1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}([.-])\d{3}\1)\d{4}(?:x\d{1,6})?\b
- type: MEDICAL_RECORD_NUMBER
  score: 0.6
  pattern: |-
    \bMRN[-_]?\d{5,12}\b
# A latitude and a longitude, with no word to say so. Two fractions, or a longer list, are neither.
- type: COORDINATE
  score: 0.5
  pattern: |-
    (?<![\w.-]|\d, ?)(?!-?0\.\d+, ?-?0\.)-?[1-8]?\d\.\d{4,8}, ?-?(?:1[0-7]|[1-9])?\d\.\d{4,8}(?!\w|, ?-?\d)
- type: COORDINATE
  score: 0.1
  context: [gps, geo, coordinates, position, location]
  pattern: |-
    (?<![\w.-])-?[1-8]?\d\.\d{4,8}[ ;|/]-?(?:1[0-7]|[1-9])?\d\.\d{4,8}(?![\w.])
# Degrees, minutes and seconds.
- type: COORDINATE
  score: 0.5
  pattern: |-
    \b\d{1,3}° ?\d\d?(?:\.\d+['′]|['′] ?\d\d?(?:\.\d+)?(?:["″]|'')) ?[NSEW]\b
# The number of a flat shows a street, in any language or case.
- type: STREET_ADDRESS
  score: 0.5
  pattern: |-
    (?<=\b(?:at|to|is|address:?) )\d{1,5} (?:\p{L}+ ){1,3}\p{L}+,? (?:apt\.?|apartment|flat) #?\d+[a-z]?\b
- type: STREET_ADDRESS
  score: 0.5
  pattern: |-
    (?x) \b(?:apt\.?|apartment|flat)\ \#?\d+[a-z]?,?\ \d{1,5}\ (?:\p{L}+\ ){1,2}(?&street)
    | (?<=\b(?:at|address:?)\ )\d{1,5}[a-z]?\ (?:(?!\b(?:[ap]m|the|an?|on|in|by|at|to|for|and|with)\ )\p{L}{3,}\ ){1,2}
      (?P<street>(?:st|rd|ave|blvd|ln|lane|crescent|terrace)\b)(?=[,.;]|$)
    | \b\d{1,4}[a-z]?\ (?:st\.?\ )?(?:(?!\b(?:[ap]m|the|an?|on|in|by|at|to|for|and|with)\ )\p{L}{4,}\ ){1,2}(?:rd|ave|blvd)\b
# A British postcode in lower case.
- type: POSTAL_CODE
  score: 0.5
  pattern: |-
    (?<=\b(?:at|in|to|postcode:?) )[a-pr-uwyz][a-hk-y]?\d[a-z\d]? \d(?!st|nd|rd|th|hr|lb|ft|gb|tb|yr)[abd-hjlnp-uw-z]{2}\b
# A variant as geneticists write it, and a gene that someone is said to carry.
- type: GENETIC
  score: 0.5
  pattern: |-
    (?x) (?-i:\bc\.\d+(?:[_+-]\d+)?(?:del|dup|ins|[ACGT]>[ACGT])\w*)
    | (?<=\b(?:positive\ for|carries|carrier\ of|has)\ (?:the\ )?)(?:BRCA[12]?|APOE-?[e2-4]*|CFTR|MLH1|MSH[26]|TP53|PALB2|HLA-\w+)\b
- type: LOCATION
  score: 0.5
  pattern: |-
    (?-i:(?<=\b(?:in|from|to|of) )(?:[A-Z][a-z]+ ){1,2}(?:County|Parish|Township)\b(?! [A-Z]))
# A British number plate.
- type: VEHICLE_ID
  score: 0.1
  context: [car, van, vehicle, lorry, truck, parked, drives, driving, reg, trailer]
  pattern: |-
    (?-i:\b(?:[A-Z]{2}\d\d ?[A-Z]{3}|[a-z]{2}\d\d[a-z]{3}|[A-Z]{1,3}-[A-Z]{1,2} \d{2,4})\b)
# With its space and a year that has been issued, it needs no word to say so.
- type: VEHICLE_ID
  score: 0.5
  pattern: |-
    (?-i:(?<![\w-])(?!FY|CY|PO|UN|WK|CW)[A-HK-PR-Y][A-HJ-PR-Y](?:[0-25-7]\d) [A-HJ-PR-Z]{3}(?![\w-]))
# Any country's plate, after its label or after a car's colour and make.
- type: VEHICLE_ID
  score: 0.5
  pattern: |-
    (?x) (?<=\b(?:plates?|reg|rego|vrm)(?::|\ is|\ was|\ reads)\ )(?=[a-z\d -]{0,6}\d)(?=\d*[a-z])
      (?:[a-z]{1,3}(?:-[a-z]{1,2})?[\ -]\d{2,4}[a-z]?|[a-z\d]{6,8})\b
    | (?<=\b(?:plate|rego|vrm)\ )(?-i:(?=[A-Z\d -]{0,7}\d\d)(?=[\d -]*[A-Z])[A-Z\d]{1,4}(?:[\ -]?[A-Z\d]{1,4}){1,2})(?<=(?-i:[A-Z\d -]{7}))\b
    | (?<=\b(?:black|white|silver|gr[ae]y|red|blue|green)\ (?-i:[A-Z][\w-]+,?\ ){1,2}\(?)
      (?-i:[A-Z]{2,3}[\ -]?\d{3,4}|\d{3}[\ -]?[A-Z]{3}|\d[A-Z]{3}\d{3}|[A-Z]{1,3}-[A-Z\d]{1,3}-[A-Z\d]{1,4})\b
- type: US_SSN
  score: 0.5
  pattern: |-
    (?<=\b(?:last (?:4|four)(?: digits)? of (?:\w+ )?(?:ssn|social)|(?:ssn|social) (?:last (?:4|four)|end(?:s|ing)(?: in)?))(?::| is| are)? )\d{4}\b
# Three words that name a square of three metres.
- type: COORDINATE
  score: 0.5
  pattern: |-
    (?<=(?<!\S)///|\b(?:what3words|w3w):? )[a-z]{3,}\.[a-z]{3,}\.[a-z]{3,}\b
# A vehicle's number in its usual form needs no word to say so.
- type: VEHICLE_ID
  score: 0.5
  pattern: |-
    (?-i:\b(?=\w*[G-Z]\w*[G-Z])[A-HJ-NPR-Z\d]{11}\d{6}\b)
# A British sort code with its account.
- type: ACCOUNT_NUMBER
  score: 0.5
  pattern: |-
    (?<![\w-])\d\d-\d\d-\d\d[ ,/]{1,3}\d{8}\b
- type: VEHICLE_ID
  score: 0.1
  context: [vin, vehicle, chassis]
  pattern: |-
    \b(?=\w*[A-Z])[A-HJ-NPR-Z\d]{13}\d{4}\b
# Words that name a party, a union, a people or a creed only where a word nearby, or the column's name, says so.
- type: NRP
  score: 0.1
  context: [party, vote, votes, voted, affiliation, politics, canvasses]
  pattern: |-
    \b(?:labour|conservatives?|tory|liberal|lib dem|greens?|reform uk|libertarian|democrat(?:s|ic)?|republicans?|socialist|snp|spd|cdu|afd)\b
- type: NRP
  score: 0.1
  context: [affiliation, membership, member, steward, dues, subs, rep, joined]
  pattern: |-
    (?x) \b(?:teamsters?|(?<!credit\ |european\ |western\ |rugby\ |students?\W*)union$|(?:trade|labou?r)\ union|ig\ metall|ver\.di
    |(?-i:Unison|UNISON|Unite|Usdaw|USDAW|GMB|RMT|NASUWT|SEIU|AFSCME|UAW|UFCW|IBEW|AFL-CIO|CGT|CFDT|CGIL|CUPE|Local\ \d{2,4}))\b
- type: NRP
  score: 0.1
  context: [background, heritage, descent, ancestry, identifies]
  pattern: |-
    (?x) \b(?-i:Roma|Romani|Gypsy|Traveller|M[aā]ori|Aboriginal|Inuit|S[aá]mi|Kurdish|Arab|Pakistani|Bangladeshi|Somali
    |(?:South\ |East\ )?Asian|Afro-Caribbean|Pacific\ Islander|[Mm]ixed[\ -]race)\b
- type: NRP
  score: 0.1
  context: [affiliation, belief, denomination, converted, worship, worships]
  pattern: |-
    \b(?:islam|judaism|christianity|buddhism|hinduism|orthodox|evangelical|pentecostal|presbyterian|quaker|agnostic|pagan|sunni|shia)\b
