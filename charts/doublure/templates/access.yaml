{{ .Files.Get "files/roles.yaml" }}
{{- if .Values.admissionPolicy }}
---
{{ .Files.Get "files/admission.yaml" }}
{{- end }}
