{{- include "doublure.checkValues" . }}
{{- $values := omit (deepCopy .Values) "global" }}
{{- $_ := set $values.image "tag" (include "doublure.tag" .) }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "doublure.metadata" (list $ "operator") | nindent 2 }}
spec:
  # The old one stops only once the new one is ready, and the new one waits for that before it acts.
  replicas: 1
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "doublure.labels" "operator" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "doublure.labels" "operator" | nindent 8 }}
      annotations:
        # Here and not in a ConfigMap, so that the old operator keeps its own if the new ones are bad.
        doublure.dev/values: {{ toYaml $values | quote }}
    spec:
      {{- include "doublure.pod" (list $ "operator" .Values.operator) | nindent 6 }}
      terminationGracePeriodSeconds: 5
      containers:
        - name: operator
          {{- include "doublure.container" (list $ "operator" .Values.operator) | nindent 10 }}
          {{- include "doublure.probes" (list "/healthz" 8080) | nindent 10 }}
          command: [doublure, operator, --values, /etc/doublure/values.yaml, --namespace, {{ quote .Release.Namespace }}]
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          terminationMessagePolicy: FallbackToLogsOnError
          ports: [{name: metrics, containerPort: 9090}, {name: webhook, containerPort: 8443}]
          volumeMounts:
            - {name: settings, mountPath: /etc/doublure, readOnly: true}
            - {name: tokens, mountPath: /run/doublure/tokens, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
        - name: settings
          downwardAPI:
            items: [{path: values.yaml, fieldRef: {fieldPath: "metadata.annotations['doublure.dev/values']"}}]
        - name: tokens
          projected:
            sources: [{serviceAccountToken: {audience: doublure-vault, path: vault, expirationSeconds: 3600}}]
---
apiVersion: v1
kind: Service
metadata: {{- include "doublure.metadata" (list $ "operator") | nindent 2 }}
spec:
  selector: {{- include "doublure.labels" "operator" | nindent 4 }}
  ports: [{name: webhook, port: 443, targetPort: 8443}]
---
{{ include "doublure.scaling" (list $ "operator") }}
---
# Writes who changed a policy or made a task into an annotation, for the access log. The operator adds its CA.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: doublure-operator}
webhooks:
  - name: author.doublure.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig:
      service: {name: doublure-operator, namespace: {{ .Release.Namespace }}, path: /author}
    rules:
      - apiGroups: [doublure.dev]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [doubluresessions, doublurepolicies, doubluretasks]
