{{- /* Helm never upgrades a crds/ folder, and a stale CRD silently drops new fields. So these are templates. */ -}}
{{ .Files.Get "files/crds.yaml" }}
