# Microsoft Entra's sign-ins and risk detections, from Graph, and as SigninLogs in Log Analytics.
fields:
  - {path: ipAddressFromResourceProvider, class: ip}
  - {path: callerIpAddress, class: ip}
  - {path: location.city, class: city}
  - {path: location.state, class: place}
  - {path: locationDetails.city, class: city}
  - {path: locationDetails.state, class: place}
  - {path: countryOrRegion, class: country}
  - {path: countryLetterCode, class: country}
  - {path: usageLocation, class: country}
  # In SigninLogs and in Microsoft 365's audit log, these hold a country's code.
  - {path: location, class: place}
  - {path: locations, class: place}
  - {path: set_Location, class: place}
  - {path: list_Location, class: place}
  - {path: geoLocation, class: place}
  - {path: geoCoordinates.*, class: coordinate}
  - {path: userDisplayName, class: person}
  - {path: user.displayName, class: person}
  - {path: accountDisplayName, class: person}
  # A named location is called after its office or its town.
  - {path: networkLocationDetails.networkNames, class: place}
  - {path: signInIdentifier, untrusted: true}
  - {path: alternateSignInName, untrusted: true}
  - {path: userPrincipalName, untrusted: true}
