# The LogEvent object of Okta's System Log API. A path is matched against the end of a field's own, so each
# geographicalContext line covers both `client` and `request.ipChain`.
fields:
  - {path: client.ipAddress, class: ip}
  - {path: ipChain.ip, class: ip}
  - {path: geographicalContext.city, class: city}
  - {path: geographicalContext.state, class: place}
  - {path: geographicalContext.country, class: country}
  - {path: geographicalContext.postalCode, class: postal-code}
  - {path: geolocation.lat, class: coordinate}
  - {path: geolocation.lon, class: coordinate}
  - {path: securityContext.asOrg, class: organisation}
  - {path: securityContext.isp, class: organisation}
  # When a sign-in names no account, this is whatever was typed.
  - {path: actor.alternateId, untrusted: true}
