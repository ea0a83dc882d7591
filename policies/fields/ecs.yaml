# The Elastic Common Schema, with nested or dotted keys. A path is matched against the end of a field's own, so each
# geo line covers source, destination, client, server, host, observer and threat indicators.
fields:
  - {path: source.ip, class: ip}
  - {path: destination.ip, class: ip}
  - {path: client.ip, class: ip}
  - {path: server.ip, class: ip}
  - {path: host.ip, class: ip}
  - {path: observer.ip, class: ip}
  - {path: related.ip, class: ip}
  - {path: indicator.ip, class: ip}
  - {path: nat.ip, class: ip}
  - {path: network.forwarded_ip, class: ip}
  - {path: dns.resolved_ip, class: ip}
  - {path: geo.city_name, class: city}
  - {path: geo.country_name, class: country}
  - {path: geo.country_iso_code, class: country}
  - {path: geo.region_name, class: place}
  - {path: geo.region_iso_code, class: place}
  - {path: geo.continent_name, class: place}
  - {path: geo.continent_code, class: place}
  - {path: geo.name, class: place}
  # A time zone is named after a city.
  - {path: geo.timezone, class: place}
  - {path: geo.postal_code, class: postal-code}
  - {path: geo.location, class: coordinate}
  - {path: as.organization.name, class: organisation}
  # On a failed sign-in, this is whatever was typed.
  - {path: user.name, untrusted: true}
  - {path: user.target.name, untrusted: true}
  - {path: related.user, untrusted: true}
