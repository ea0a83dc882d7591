{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: doublure, namespace: {{ .Release.Namespace }}, labels: {{ toJson $monitoring.labels }}}
spec:
  namespaceSelector: {any: true}
  selector:
    matchLabels: {app.kubernetes.io/name: doublure}
  podMetricsEndpoints: [{port: metrics}]
{{- end }}
{{- if $monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: doublure, namespace: {{ .Release.Namespace }}, labels: {{ toJson $monitoring.labels }}}
spec: {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: doublure-dashboard
  namespace: {{ .Release.Namespace }}
  labels: {{ merge (dict) $monitoring.labels (dict "grafana_dashboard" "1") | toJson }}
data:
  doublure.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
