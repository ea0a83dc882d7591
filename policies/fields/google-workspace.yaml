# Google Workspace's Reports API, Directory API and Alert Center. An event's parameter is known by its `name`.
fields:
  - {path: networkInfo.regionCode, class: country}
  - {path: networkInfo.subdivisionCode, class: place}
  - {path: ip_address_region, class: place}
  - {path: sourceIp, class: ip}
  - {path: name.fullName, class: person}
  - {path: name.givenName, class: person}
  - {path: name.familyName, class: person}
  - {path: addresses.locality, class: city}
  - {path: addresses.region, class: place}
  - {path: addresses.countryCode, class: country}
  - {path: recoveryPhone, class: phone}
