"""Invented codes and places as people and programs write them, with marks round each."""

from doublure.values.classes import Kind
from tests.support.marked import cases

CODES = {
    Kind.PHONE: r"""
call «+33 6 44 71 20 93» or «06 71 22 90 14».
«(415) 555-2671», «415-555-2671», «415.555.2671» and «1-800-555-0199»
«+1 (415) 555-2671» «+14155552671»
a,«+447911123456»,b
«+44 (0)20 7946 0958» 24 hours a day
«020 7946 0958» / «07911 123456» / «0161 496 0000»
«+49 30 1234567» or «030 12345678» or «0171/2345678»
«0033 6 44 71 20 93»
«06.71.22.90.14» «06-12345678»
«+91 98765 43210» «+81 3-1234-5678» «+55 11 91234-5678» «(11) 91234-5678»
«(02) 9876 5432», «0412 345 678», «079 123 45 67», «070-123 45 67»
tel:«+1-415-555-2671»;ext=1
to=«%2B33644712093»&x=1
Mara («+33 6 44 71 20 93») is on call
at 10:42 «06 71 22 90 14» rang
"phoneNumber": "«4155552671»"
mobile: «612 345 678»
phone=«98765 43210» ok
David: «06 71 22 90 14», Astrid «0256278120», «415-555-2671»x204
«08-376 71 12» or «612 34 56 78» or «(020)-6648317»
«08-123 456 78», «08-12 34 56», «(022) 12345»
Ask Gina («347 1234567») or Piotr, «512 345 678», or Kari on «406 12 345».
try ringing or texting the mobile of the manager, «98765 43210»
«21 14 41 73» | kari@example.org
I phoned Gina at «4155552671»; her number is «40612345».
@@ -1 +1,2 @@⏎ name,mobile⏎-a,«4155552671»⏎+a,«4155552672»
Call me on «347 123 4567».
her phone number is «555-2671»
{"stdout": "name,phone\na,«4155552671»\n"}
,name,phone⏎0,a,«4155552671»
name,phone,note⏎a,«4155552671»,x⏎b,«4155552672»⏎c,«4155552673»,y
name,note,phone⏎a,"two⏎lines",«4155552671»⏎b,y,«4155552672»
   phone⏎------------⏎ «4155552671»⏎ «4155552672»⏎(2 rows)
| phone      |⏎+------------+⏎| «4155552671» |
id,name,phone⏎1,a,«4155552671»⏎2,b,«22 33 44 55»
""",
    Kind.MAC: r"""
link/ether «3c:22:fb:9a:10:e4» brd ff:ff:ff:ff:ff:ff
«3C-22-FB-9A-10-E4» «3c22.fb9a.10e4»
HWaddr:«3c:22:fb:9a:10:e4»
? (a) at «3c:22:b:9a:0:e4» on en0
"macAddress": "«3C22FB9A10E4»"
MAC=«3c:22:fb:9a:10:e4»:«52:54:00:12:35:02»:08:00 SRC
enx«3c22fb9a10e4»
""",
    Kind.CARD: r"""
«4539578763621486» and «4539 5787 6362 1486» 12/27
«5425-2334-3010-9903»,«3742 454554 00126»
2024 «4539 5787 6362 1486» 123
1,«6011000990139424»,x
card_«4539578763621486».json
card_number: «4539578763621487»
card: «6759 6498 2643», maestro=«561200000003»
""",
    Kind.IBAN: r"""
«FR76 3000 6000 0112 3456 7890 189» BIC AGRIFRPP
pay «DE89370400440532013000».
«GB29 NWBK 6016 1331 9268 19» 2024
«nl91abna0417164300»
«BE68 5390 0754 7034» «NO93 8601 1117 947» «CH93-0076-2011-6238-5295-7»
IBAN:«IT60X0542811101000000123456»
""",
    Kind.NATIONAL_ID: r"""
«536-22-1987»
ssn=«536221987»
Social Security number: «536 22 1987»
«AB 12 34 56 C» «JG103759A»
«2 95 10 99 126 111 93»
«54362315K» «X2482300W» «RCCMNL83S18D969H»
«390.533.447-05» «880320-0016» «131052-308T» «756.9217.0769.85»
NHS number «943 476 5919»
BSN: «111222333», PESEL «44051401359»
SIN «130 692 544»
"passportNumber": "«X1234567»"
Aadhaar «2341 2341 2346»
VAT «DE136695976»
name,ssn⏎a,«536221987»
""",
    Kind.CLOUD_ID: r"""
arn:aws:iam::«481516234297»:role/ledger
«481516234297».dkr.ecr.eu-west-3.amazonaws.com/api:2
https://sqs.eu-west-3.amazonaws.com/«481516234297»/jobs
"Account": "«481516234297»", "OwnerId": "«481516234297»"
allowed_account_ids = ["«481516234297»"]
AWS account «4815-1623-4297»
i-«0a1b2c3d4e5f67890» in vpc-«1a2b3c4d», subnet-«0123456789abcdef0» and sg-«0f9e8d7c6b5a43210»
zone_id = "Z«2FDTNDATAQYW2»" /hostedzone/Z«0812345ABCDEFGHIJKLM»
/subscriptions/«3f2b8c1e-9d4a-4c6b-8e2f-1a7d5c9b0e34»/resourceGroups/a
ARM_TENANT_ID=«3f2b8c1e-9d4a-4c6b-8e2f-1a7d5c9b0e34»
"id": "«3f2b8c1e-9d4a-4c6b-8e2f-1a7d5c9b0e34»",⏎"tenantId": "«7a1d5c9b-9d4a-4c6b-8e2f-1a7d5c9b0e34»"
projects/«739182645013»/secrets «739182645013»-compute@developer.gserviceaccount.com
projectNumber: '«739182645013»'
billingAccounts/«01A2B3-C4D5E6-F7A8B9»
""",
}
STREETS = r"""
She lives at «221B Baker Street, London NW1 6XE».
«1600 Pennsylvania Ave NW, Washington, DC 20500», USA
Ship to «742 Evergreen Terrace, Apt 4B, Springfield, IL 62704-1234» by Friday
«350 5th Avenue⏎Suite 3300⏎New York, NY 10118»
«Flat 2, 14 Elm Grove, Bristol BS6 5DT»
meet at «48 Maple Drive» today
«12 rue de la Paix, 75002 Paris»
«8 bis, avenue du Général-Leclerc 92100 Boulogne-Billancourt»
«Hauptstraße 5, 10115 Berlin»
«Frankfurter Allee 110, 10247 Berlin»
«Karl-Marx-Str. 12a, 60311 Frankfurt am Main»
«Keizersgracht 123, 1015 CJ Amsterdam»
«Calle de Alcalá 42, 28014 Madrid»
«Via Roma 10, 20121 Milano (MI)»
«Drottninggatan 53, 111 21 Stockholm»
«Karl Johans gate 22, 0159 Oslo»
«Mannerheimintie 5, 00100 Helsinki»
«PO Box 1234, Austin, TX 78701»
«70431 Scott Plains Suite 538, East Gail, BC N8K 9M6»
«Rose Cottage, Mill Lane, Bakewell DE45 1AA»
«Flat 2, 14 Kingsway, London WC2B 6LH»
send it to «8 Orchard Rise», not to «Bygdøy allé 5»
«Gran Vía 28»; «Passeig de Gràcia, 92»; «C/Mayor 5, 28013 Madrid»; «Calle Mayor s/n»
«Via G. Verdi, 7»; «P.zza Duomo 1»; «Via dell'Orso 9»
«Rua Augusta, 832⏎01305-100 São Paulo»
{"line1": "«431 Jones Drive»"}
"street": "«9 The Paddocks»"
"""
PLACES = {
    Kind.STREET_ADDRESS: cases(STREETS),
    Kind.POSTAL_CODE: cases(r"""
"postalCode": "«75002»", zip=«94107-1234» postcode: «SW1A 1AA»
deliver to «EC1A 1BB» or «K1A 0B1»
name,zip⏎a,«02139»
@@ -0,0 +1,2 @@⏎+zip,name⏎+«02139»,a
"""),
    Kind.COORDINATE: cases(r"""
{"lat": «48.8566», "lon": «-2.3522»}
latitude=«48.85» longitude=«2.35»
"coordinates": [«2.3522, 48.8566»]
the van stopped near «-33.86882, 151.20929», by the quay
@@ -0,0 +1,2 @@⏎+lat,name⏎+«-33.8688»,a
located at «48.8566, 2.3522».
«48°51'24"N 2°21'03"E»
"""),
    Kind.COUNTRY: cases(r"""
A sign-in from «France», then «Brazil», «South Korea» and the «UK».
«Côte d'Ivoire», «Deutschland», «FRANCE» and «nigeria»
she is in the «US» now, not in «Jordan»
{"country": "«FR»", "countryCode": "«deu»", "country_iso_code": "«NO»"}
country=«Georgia» ok
user,country⏎a,«SE»
from Lagos, «NG»
subject=C = «FR», O = A
"""),
    Kind.CITY: cases(r"""
«Paris» to «São Paulo», by way of «New York» and «Ho Chi Minh City».
«München», «Zürich», «Saint-Étienne» and «LAGOS»
a login from «Tromsø» and one in «Reading»
«Nice», France; «Mobile», AL
we moved to «Phoenix»
it came from «lisbon» today
{"city": "«Little Snoring»"}
city=«Nice» n=1
user,city⏎a,«Split»
"""),
}
