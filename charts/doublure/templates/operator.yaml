{{- $values := omit (deepCopy .Values) "global" }}
{{- $_ := set $values.image "tag" (include "doublure.tag" .) }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "doublure.metadata" (list $ "operator") | nindent 2 }}
data:
  values.yaml: {{ toYaml $values | quote }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "doublure.metadata" (list $ "operator") | nindent 2 }}
spec:
  # Two operators with different settings would undo each other's work.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "doublure.labels" "operator" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "doublure.labels" "operator" | nindent 8 }}
      annotations:
        checksum/values: {{ toYaml $values | sha256sum }}
    spec:
      {{- include "doublure.pod" (list $ "operator" .Values.operator 10005) | nindent 6 }}
      terminationGracePeriodSeconds: 5
      containers:
        - name: operator
          {{- include "doublure.container" (list $ "operator" .Values.operator) | nindent 10 }}
          {{- include "doublure.probes" (list "/healthz" 8080) | nindent 10 }}
          command: [doublure, operator, --values, /etc/doublure/values.yaml, --namespace, {{ quote .Release.Namespace }}]
          ports: [{name: metrics, containerPort: 9090}]
          volumeMounts:
            - {name: values, mountPath: /etc/doublure, readOnly: true}
            - {name: tokens, mountPath: /run/doublure/tokens, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: values, configMap: {name: doublure-operator}}
        - {name: tmp, emptyDir: {}}
        - name: tokens
          projected:
            sources: [{serviceAccountToken: {audience: doublure-vault, path: vault, expirationSeconds: 3600}}]
