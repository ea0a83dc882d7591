{{/* What the schema cannot say of a value. The operator and the gateway would refuse these only once they start. */}}
{{- define "doublure.checkValues" -}}
{{- $egress := .Values.egress }}
{{- range $key := list "clusterNetworks" "allowNetworks" }}
  {{- range get $egress $key }}
    {{- if not (include "doublure.isNetwork" .) }}
      {{- fail (printf "egress.%s: %q must be a network with its host bits zero, such as 10.96.0.0/12" $key .) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- range $egress.limits }}
  {{- if not (or (eq .host "*") (include "doublure.isHost" (regexReplaceAll "^\\*\\." .host "any."))) }}
    {{- fail (printf "egress.limits: %q must be a host name, *.zone or an address, with no scheme, port or path" .host) }}
  {{- end }}
{{- end }}
{{- $urls := dict "upstream.url" .Values.upstream.url "vault.address" .Values.vault.address }}
{{- range $index, $url := .Values.upstream.tokenUrls }}{{ $urls = set $urls (printf "upstream.tokenUrls[%d]" $index) $url }}{{ end }}
{{- range $key, $url := set $urls "egress.corporateProxy.url" $egress.corporateProxy.url }}
  {{- $authority := regexReplaceAll "^https?://([^/?#]*).*" $url "${1}" }}
  {{- $port := regexFind ":[0-9]+$" $authority | default ":443" }}
  {{- $number := trimPrefix ":" $port | atoi }}
  {{- $isSound := and (include "doublure.isHost" (trimSuffix $port $authority)) (gt $number 0) (lt $number 65536) }}
  {{- if and $url (or (not $isSound) (contains "?" $url)) }}
    {{- fail (printf "%s: %q must be a URL with a valid host and port, and no query" $key $url) }}
  {{- end }}
{{- end }}
{{- $provider := .Values.upstream.provider | default "anthropic" }}
{{- if and (eq (toString .Values.upstream.signIn) "cloud") (has $provider (list "anthropic" "openai" "google")) }}
  {{- fail (printf "upstream.signIn: cannot be cloud with the provider %s" $provider) }}
{{- end }}
{{- $users := list (include "doublure.uid" (list . "agent")) (include "doublure.uid" (list . "proxy")) }}
{{- $users = append $users (include "doublure.uid" (list . "hook")) }}
{{- if lt (len (uniq $users)) 3 }}
  {{- fail (printf "users: agent, proxy and hook must differ, and are %s" (join ", " $users)) }}
{{- end }}
{{- end }}

{{- define "doublure.isHost" -}}
{{- $isName := regexMatch "^([a-z0-9_][a-z0-9_-]{0,62}\\.)*[a-z_][a-z0-9_-]{0,62}\\.?$" (lower .) }}
{{- if or $isName (include "doublure.addressBits" (trimAll "[]" .)) }}true{{ end }}
{{- end }}

{{- define "doublure.isNetwork" -}}
{{- $parts := splitList "/" . }}
{{- $bits := include "doublure.addressBits" (first $parts) }}
{{- $length := eq (len $parts) 1 | ternary (len $bits | toString) (rest $parts | join "/") }}
{{- $mask := include "doublure.addressBits" $length }}
{{- if and (eq (len $mask) 32) (eq (len $bits) 32) (regexMatch "^1*0*$" $mask) }}
  {{- $length = replace "0" "" $mask | len | toString }}
{{- end }}
{{- if and $bits (regexMatch "^[0-9]{1,3}$" $length) (le (atoi $length) (len $bits)) }}
  {{- if not (contains "1" (substr (atoi $length) (len $bits) $bits)) }}true{{ end }}
{{- end }}
{{- end }}

{{/* An IPv4 or IPv6 address as 32 or 128 noughts and ones, or nothing if it is neither. */}}
{{- define "doublure.addressBits" -}}
{{- $octet := "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])" }}
{{- $groups := "([0-9a-f]{1,4}(:[0-9a-f]{1,4})*)?" }}
{{- if regexMatch (printf "^%s(\\.%s){3}$" $octet $octet) . }}
  {{- range splitList "." . }}{{ printf "%08b" (atoi .) }}{{ end }}
{{- else if regexMatch (printf "^%s(::%s)?$" $groups $groups) (lower .) }}
  {{- $halves := list }}
  {{- range splitList "::" . }}
    {{- $half := "" }}
    {{- range splitList ":" . | compact }}{{ $half = printf "%s%016b" $half (int64 (print "0x" .)) }}{{ end }}
    {{- $halves = append $halves $half }}
  {{- end }}
  {{- $missing := sub 128 (len (join "" $halves)) | int }}
  {{- if contains "::" . | ternary (gt $missing 0) (eq $missing 0) }}{{ join (repeat $missing "0") $halves }}{{ end }}
{{- end }}
{{- end }}
