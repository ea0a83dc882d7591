# The Common Event Format, with the keys that firewalls add to it and to LEEF. A custom field such as `cs1` is known
# by its label, `cs1Label`.
fields:
  - {path: slat, class: coordinate}
  - {path: slong, class: coordinate}
  - {path: dlat, class: coordinate}
  - {path: dlong, class: coordinate}
  - {path: srcloc, class: place}
  - {path: dstloc, class: place}
  - {path: srccity, class: city}
  - {path: dstcity, class: city}
  - {path: srcregion, class: place}
  - {path: dstregion, class: place}
  - {path: srccountry, class: country}
  - {path: dstcountry, class: country}
  - {path: FTNTFGTsrccity, class: city}
  - {path: FTNTFGTdstcity, class: city}
  - {path: FTNTFGTsrcregion, class: place}
  - {path: FTNTFGTdstregion, class: place}
  - {path: PanOSSourceRegion, class: place}
  - {path: PanOSSourceLocation, class: place}
  - {path: PanOSDestinationLocation, class: place}
  - {path: sourceGeoRegionCode, class: place}
  - {path: destinationGeoRegionCode, class: place}
  - {path: sourceGeoLocationInfo, class: place}
  - {path: destinationGeoLocationInfo, class: place}
  - {path: ccode, class: country}
  - {path: cicode, class: city}
  - {path: Source Location, class: place}
  - {path: Destination Location, class: place}
  # On a failed sign-in, these are whatever was typed.
  - {path: suser, untrusted: true}
  - {path: duser, untrusted: true}
  - {path: PanOSSourceUserName, untrusted: true}
  - {path: usrName, untrusted: true}
