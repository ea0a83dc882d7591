# AWS CloudTrail's records, and the findings that GuardDuty makes of them. `sourceIPAddress` is left to its form,
# since it holds a service's name when AWS made the call.
fields:
  - {path: city.cityName, class: city}
  - {path: country.countryName, class: country}
  - {path: country.countryCode, class: country}
  - {path: geoLocation.lat, class: coordinate}
  - {path: geoLocation.lon, class: coordinate}
  - {path: organization.asnOrg, class: organisation}
  - {path: contactInformation.fullName, class: person}
  - {path: contactInformation.countryCode, class: country}
  - {path: stateOrRegion, class: place}
  - {path: districtOrCounty, class: place}
  - {path: userIdentity.userName, untrusted: true}
