# For an agent that reads sign-in logs and posts a verdict to chat. Copy it, and put your domain for corp.example.
style: labels
# Each run has labels of its own.
scope: conversation

classes:
  # No network is exempt, and no answer opens these: only an edit of this file does.
  ip: {locked: true}
  country: {locked: true}
  city: {locked: true}
  email: {locked: true}
  place: {locked: true}
  street-address: {locked: true}
  postal-code: {locked: true}
  coordinate: {locked: true}
  # A verdict has to name the account, the system and the carrier. An address or a place inside one is still labelled.
  host: {action: open}
  organisation: {action: open}
  user: {action: open}
  service-account: {action: open}
  repository: {action: open}
  image: {action: open}
  project: {action: open}
  bucket: {action: open}
  cluster: {action: open}
  namespace: {action: open}
  resource: {action: open}
  cloud-id: {action: open}
# People, phones, cards and the like are labelled too, and no question is queued.
otherClasses: mask

rules:
  - {value: admin@corp.example, class: email, label: admin}
  - {zone: corp.example, action: open}
  # Values that you know to be private go here, as a second layer:
  # - {value: Little Snoring, class: city}

# Spellings that are left alone in source code, and that count in a log.
custom:
  - {name: email, pattern: '(?:^|[^\pL\pN])(\w[\w.+-]*@(?:[\w-]+\.)+[A-Za-z][A-Za-z0-9]+)'}
  - {name: email, pattern: '([\w.+-]+)#EXT#@'}  # a guest of Microsoft Entra
  - {name: email, pattern: '\w[+-]([\w.]+=[\w.-]+\.(?:[a-z]{2,3}|info|email|example))@'}  # a return path: bounce+eve=post.no@
  - {name: email, pattern: '(?i)\bSRS[01][=+-]\S*=([\w-]+(?:\.[\w-]+)+=[\w.+-]+)@'}  # forwarded mail
  - {name: email, pattern: '(?i)\w[\w.+-]*(?: ?[\[({<]dot[\])}>] ?\w+)* ?[\[({<] ?(?:at|@) ?[\])}>] ?[\w-]+(?:(?:\.| ?[\[({<] ?(?:dot|\.) ?[\])}>] ?| dot )[\w-]+)+'}
  - {name: email, pattern: '(?i)\w[\w.+-]*(?: dot \w+)* at [\w-]+(?: dot [\w-]+)+'}
  - {name: birth-date, pattern: '(?i)(?:\bd\.?o\.?b\b\.?|\bborn\b|birth[ _-]?da(?:te|y)|date[ _-]?of[ _-]?birth|geburtsdatum|naissance|nacimiento)(?:[\s"'':=(),-]|\b(?:is|was|on|as|given|confirmed)\b){0,8}(\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d{1,2}(?:st|nd|rd|th)?[ .-]{0,2}(?:of )?[a-zäéû]{3,9}[ .,-]{0,2}\d{2,4}|[a-zäéû]{3,9}\.? \d{1,2}(?:st|nd|rd|th)?,? \d{4}|\d{8})'}
  # A password that was typed as the name, in sshd's log.
  - {name: secret, secret: true, pattern: '(?:[Ii]nvalid|[Ii]llegal) user (\S*[!#%&*?^+=~]\S*|\w+@\d+|[A-Z][a-z]+\d{2,}) (?:from|\d)'}
  # The same in PAM's and Windows' logs. A machine's account ends in $ too, but is in capitals.
  - {name: secret, secret: true, pattern: '(?:\br?user=|Account Name:\s+)([A-Za-z]\w*[a-z]\w*[!%*?^~][\w!%*?^~]*|[A-Z][a-z]{3,}\d{2,}\$)(?:$|\s)'}
  - {name: postal-code, pattern: '\b[AC-FHKNPRTV-Y]\d\d [AC-FHKNPRTV-Y][AC-FHKNPRTV-Y\d]{3}\b'}  # an Eircode
  # A word with a capital, a digit and a sign that names do not have, such as Qu4rtz$Moon, wherever it stands.
  - {name: secret, secret: true, pattern: '(?:^|[\s"(=:])([A-Z][A-Za-z]*\d[A-Za-z\d]*[!$&*^][A-Za-z\d]*[a-z][A-Za-z\d!$&*^#]*|[A-Z][a-z]{2,}[A-Za-z]*[!$&*^][A-Za-z]*\d[A-Za-z\d!$&*^#]*|[A-Z][a-z]{3,}[A-Za-z]*\d{2,}[!*]+|[A-Z]@[a-z]+\d[A-Za-z\d!]*)(?:$|[\s"),;]|\.(?:\s|$))'}
  - {name: coordinate, pattern: '(?:^|[\s"(\[=:])(-?(?:[1-8]\d|[1-9])\.\d{4,8}(?:°? ?[NS])?, ?-?1?\d?\d\.\d{4,8}(?:°? ?[EW]\b)?)(?:$|[\s")\];]|[.,](?:\s\D|$))'}
  - {name: person, pattern: '(?i:maiden name (?:is|was|as)):? (\p{Lu}[\pL-]+)'}
  - {name: ip, pattern: '(?:^|[\s"=(\[])(::1)(?:$|[\s",;)\]]|\.\s)'}
  - {name: country, pattern: '[\x{1F1E6}-\x{1F1FF}]{2}|;CTRY:([A-Z]{2});'}  # a flag, and Exchange's report on a sender
  - {name: place, pattern: '\b(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)(?:/[A-Z][\w-]+)+'}  # a time zone
  - {name: place, pattern: '\b(?:[A-Z][a-z]*\.? ){1,3}(?:Standard|Daylight|Summer) Time\b'}  # the same on Windows
  - {name: place, pattern: '\bState/Province: *([A-Z][\w .-]*\w)'}  # in a whois record

fieldPresets: [okta, ecs, entra, google-workspace, cloudtrail, ocsf, cef]
# These also say which arguments of a tool take nothing but a label.
fields:
  - {path: city, class: city}
  - {path: country, class: country}
  - {path: ip, class: ip}
  - {path: ipAddress, class: ip}
  - {path: ip_address, class: ip}
  # Beside a city or a country, these are read as if they stood under `location`.
  - {path: location.state, class: place}
  - {path: location.region, class: place}
  - {path: location.subdivision, class: place}
  - {path: location.district, class: place}
  - {path: location.cc, class: country}
  # As GeoIP databases, Google Cloud and Cloudflare give a place.
  - {path: city.names, class: city}
  - {path: country.names, class: country}
  - {path: country.iso_code, class: country}
  - {path: country.identifier, class: country}
  - {path: registered_country.names, class: country}
  - {path: registered_country.iso_code, class: country}
  - {path: country_flag.emoji, class: country}
  - {path: subdivisions.names, class: place}
  - {path: subdivisions.iso_code, class: place}
  - {path: subdivision.name, class: place}
  - {path: subdivision.iso_code, class: place}
  - {path: continent, class: place}
  - {path: continent_code, class: place}
  - {path: coordinates, class: coordinate}
  - {path: as_owner, class: organisation}
  - {path: officeAddress.name, class: street-address}
  - {path: postal.code, class: postal-code}
  - {path: callerIpGeo.regionCode, class: country}
  - {path: ClientRegionCode, class: place}
  - {path: geohash, class: coordinate}
  - {path: src_geo, class: place}
  - {path: dest_geo, class: place}
  # As Splunk adds a person's names to an event.
  - {path: user_first, class: person}
  - {path: user_last, class: person}
  - {path: src_user_first, class: person}
  - {path: src_user_last, class: person}
  - {path: birthdate, class: birth-date}
  - {path: birth_date, class: birth-date}
  - {path: birthday, class: birth-date}
  - {path: dateOfBirth, class: birth-date}
  - {path: date_of_birth, class: birth-date}
  - {path: dob, class: birth-date}
  - {path: username, untrusted: true}

egress:
  destinations:
    # A post is refused if it holds anything that this policy would label.
    - {host: chat.corp.example, class: guarded, methods: [POST]}
