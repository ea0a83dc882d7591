# The Open Cybersecurity Schema Framework. Each location line covers endpoints, devices and people. An observable is
# known by its `name`, which is a path.
fields:
  - {path: intermediate_ips, class: ip}
  - {path: x_forwarded_for, class: ip}
  - {path: location.city, class: city}
  - {path: location.country, class: country}
  - {path: location.region, class: place}
  - {path: location.continent, class: place}
  - {path: location.desc, class: place}
  - {path: location.geohash, class: place}
  - {path: location.postal_code, class: postal-code}
  - {path: location.coordinates, class: coordinate}
  - {path: location.lat, class: coordinate}
  - {path: location.long, class: coordinate}
  - {path: user.full_name, class: person}
  - {path: ldap_person.given_name, class: person}
  - {path: ldap_person.surname, class: person}
  - {path: ldap_person.office_location, class: place}
  - {path: user.name, untrusted: true}
