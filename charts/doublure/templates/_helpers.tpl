{{- define "doublure.labels" -}}
app.kubernetes.io/name: doublure
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* Takes (list $ COMPONENT). Names are fixed, since sessions and the admission policy rely on them. */}}
{{- define "doublure.metadata" -}}
name: doublure-{{ index . 1 }}
namespace: {{ (first .).Release.Namespace }}
labels: {{- include "doublure.labels" (index . 1) | nindent 2 }}
{{- end }}

{{- define "doublure.tag" -}}
{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "doublure.vaultAddress" -}}
{{ .Values.vault.address | default (printf "https://doublure-vault.%s.svc:8200" .Release.Namespace) }}
{{- end }}

{{/* Takes (list $ PART). `helm upgrade --reuse-values` brings no new default, so they are repeated here. */}}
{{- define "doublure.uid" -}}
{{- $usual := dict "agent" 1000 "proxy" 10001 "hook" 10002 "gateway" 10003 "operator" 10005 "serve" 10001 "vault" 1000 }}
{{- get ((first .).Values.users | default dict) (last .) | default (get $usual (last .)) | int64 }}
{{- end }}

{{/* Takes (list $ COMPONENT VALUES): what every pod's spec starts with. */}}
{{- define "doublure.pod" -}}
{{- $uid := include "doublure.uid" (list (first .) (index . 1)) -}}
serviceAccountName: doublure-{{ index . 1 }}
enableServiceLinks: false
imagePullSecrets: {{ toJson (first .).Values.image.pullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: {{ $uid }}
  runAsGroup: {{ $uid }}
  fsGroup: {{ $uid }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- range $field, $value := pick (index . 2) "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}

{{/* Takes (list $ IMAGE VALUES): what every container has. IMAGE is one of Doublure's, unless VALUES names another. */}}
{{- define "doublure.container" -}}
{{- $root := first . -}}
image: {{ (index . 2).image | default (printf "%s/%s:%s" $root.Values.image.registry (index . 1) (include "doublure.tag" $root)) }}
imagePullPolicy: {{ $root.Values.image.pullPolicy }}
resources: {{ toJson (index . 2).resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes (list PATH PORT). */}}
{{- define "doublure.probes" -}}
startupProbe:
  httpGet: {path: {{ first . }}, port: {{ last . }}}
  periodSeconds: 1
  timeoutSeconds: 5
  failureThreshold: 300
readinessProbe:
  httpGet: {path: {{ first . }}, port: {{ last . }}}
  periodSeconds: 5
  timeoutSeconds: 5
livenessProbe:
  httpGet: {path: /healthz, port: {{ last . }}}
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 6
{{- end }}

{{/* Takes (list $ COMPONENT): a disruption budget, and an autoscaler if the values ask for one. */}}
{{- define "doublure.scaling" -}}
{{- $values := get (first .).Values (last .) -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "doublure.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "doublure.labels" (last .) | nindent 6 }}
{{- if ($values.autoscaling).enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "doublure.metadata" . | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: doublure-{{ last . }}}
  minReplicas: {{ $values.replicas }}
  maxReplicas: {{ max $values.replicas $values.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $values.autoscaling.targetCpuPercent }}}
{{- end }}
{{- end }}

{{/* The installer's ranges, with the service ranges, pod ranges and node addresses that the cluster admits to now. */}}
{{- define "doublure.clusterNetworks" -}}
{{- $networks := .Values.egress.clusterNetworks }}
{{- if .Capabilities.APIVersions.Has "networking.k8s.io/v1/ServiceCIDR" }}
{{- range (lookup "networking.k8s.io/v1" "ServiceCIDR" "" "").items }}
{{- $networks = concat $networks .spec.cidrs }}
{{- end }}
{{- end }}
{{- range (lookup "v1" "Node" "" "").items }}
{{- $networks = concat $networks (.spec.podCIDRs | default list) }}
{{- range .status.addresses }}
{{- if eq .type "InternalIP" }}
{{- $networks = append $networks (printf "%s/%s" .address (ternary "128" "32" (contains ":" .address))) }}
{{- end }}
{{- end }}
{{- end }}
{{- $networks | uniq | sortAlpha | join " " }}
{{- end }}
