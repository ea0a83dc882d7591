{{- if .Values.serve.enabled }}
{{- $serve := .Values.serve }}
{{- $vault := .Values.vault }}
{{- $namespace := .Release.Namespace }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "doublure.metadata" (list $ "serve") | nindent 2 }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "doublure.metadata" (list $ "serve") | nindent 2 }}
data:
  vault-ca.crt: {{ quote $vault.caCert }}
---
apiVersion: v1
kind: Service
metadata: {{- include "doublure.metadata" (list $ "serve") | nindent 2 }}
spec:
  selector: {{- include "doublure.labels" "serve" | nindent 4 }}
  ports: [{name: https, port: 8443}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "doublure.metadata" (list $ "serve") | nindent 2 }}
spec:
  # One replica, since a run lives in one store.
  serviceName: doublure-serve
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "doublure.labels" "serve" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "doublure.labels" "serve" | nindent 8 }}
    spec:
      {{- include "doublure.pod" (list $ "serve" $serve) | nindent 6 }}
      containers:
        - name: serve
          {{- include "doublure.container" (list $ "proxy" $serve) | nindent 10 }}
          command: [doublure, serve]
          args:
            - --listen=*:8443
            - --state-dir=/var/lib/doublure/state
            - --callers-file=/run/doublure/callers/callers.yaml
            - --policy={{ ternary $serve.policy "/run/doublure/policy/policy.yaml" (empty $serve.policyConfigMap) }}
            - --tls-cert=/run/doublure/tls/tls.crt
            - --tls-key=/run/doublure/tls/tls.key
          env:
            - {name: DOUBLURE_DETECTOR_URL, value: "https://doublure-detector.{{ $namespace }}.svc:8443"}
            - {name: DOUBLURE_DETECTOR_TOKEN_FILE, value: /run/doublure/tokens/detector}
            - {name: DOUBLURE_CA_FILE, value: /run/doublure/tls/ca.crt}
            - {name: DOUBLURE_VAULT_ADDR, value: {{ include "doublure.vaultAddress" . | quote }}}
            {{- if not $vault.address }}
            - {name: DOUBLURE_VAULT_CA_FILE, value: /run/doublure/tls/ca.crt}
            {{- else if $vault.caCert }}
            - {name: DOUBLURE_VAULT_CA_FILE, value: /etc/doublure/vault-ca.crt}
            {{- end }}
            {{- with $vault.namespace }}
            - {name: DOUBLURE_VAULT_NAMESPACE, value: {{ quote . }}}
            {{- end }}
            - {name: DOUBLURE_VAULT_ROLE, value: doublure-session}
            - {name: DOUBLURE_VAULT_TOKEN_FILE, value: /run/doublure/tokens/vault}
            - {name: DOUBLURE_VAULT_KEY, value: {{ $namespace }}.doublure-serve}
            - {name: DOUBLURE_VAULT_AUTH_MOUNT, value: {{ quote $vault.authMount }}}
            - {name: DOUBLURE_VAULT_TRANSIT_MOUNT, value: {{ quote $vault.transitMount }}}
            - {name: DOUBLURE_VAULT_ANCHOR_MOUNT, value: {{ quote $vault.anchorMount }}}
          ports: [{name: https, containerPort: 8443}]
          readinessProbe:
            httpGet: {scheme: HTTPS, path: /readyz, port: 8443}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 8
          volumeMounts:
            - {name: store, mountPath: /var/lib/doublure}
            - {name: tmp, mountPath: /tmp}
            - {name: config, mountPath: /etc/doublure, readOnly: true}
            {{- range compact (list "callers" "tls" "tokens" (and $serve.policyConfigMap "policy")) }}
            - {name: {{ . }}, mountPath: /run/doublure/{{ . }}, readOnly: true}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: config, configMap: {name: doublure-serve}}
        - {name: callers, secret: {secretName: {{ $serve.callersSecret }}}}
        - {name: tls, secret: {secretName: doublure-serve-tls}}
        {{- with $serve.policyConfigMap }}
        - {name: policy, configMap: {name: {{ . }}}}
        {{- end }}
        - name: tokens
          projected:
            sources:
              - serviceAccountToken: {audience: doublure-vault, path: vault, expirationSeconds: 3600}
              - serviceAccountToken: {audience: doublure-detector, path: detector, expirationSeconds: 3600}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: store}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: {{ $serve.size }}}
        {{- with $serve.storageClass }}
        storageClassName: {{ . }}
        {{- end }}
{{- end }}
