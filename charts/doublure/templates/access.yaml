{{ .Files.Get "files/roles.yaml" }}
{{- if .Values.admissionPolicy }}
---
{{ .Files.Get "files/admission.yaml" | replace ":doublure-system:" (printf ":%s:" .Release.Namespace) }}
{{- end }}
