{{- if not .Values.vault.address }}
{{- $trial := .Values.vault.trial }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "doublure.metadata" (list $ "vault") | nindent 2 }}
data:
  vault.hcl: |
    disable_mlock = true
    log_format    = "json"
    api_addr      = {{ include "doublure.vaultAddress" . | quote }}
    storage "file" { path = "/data/vault" }
    listener "tcp" {
      address       = "[::]:8200"
      tls_cert_file = "/run/doublure/tls/tls.crt"
      tls_key_file  = "/run/doublure/tls/tls.key"
    }
---
apiVersion: v1
kind: Service
metadata: {{- include "doublure.metadata" (list $ "vault") | nindent 2 }}
spec:
  selector: {{- include "doublure.labels" "vault" | nindent 4 }}
  ports: [{name: https, port: 8200}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "doublure.metadata" (list $ "vault") | nindent 2 }}
spec:
  serviceName: doublure-vault
  selector:
    matchLabels: {{- include "doublure.labels" "vault" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "doublure.labels" "vault" | nindent 8 }}
    spec:
      {{- include "doublure.pod" (list $ "vault" $trial) | nindent 6 }}
      terminationGracePeriodSeconds: 10
      containers:
        - name: vault
          {{- include "doublure.container" (list $ "vault" $trial) | nindent 10 }}
          command: [vault, server, -config=/etc/vault/vault.hcl]
          env:
            - {name: HOME, value: /tmp}
            - {name: VAULT_ADDR, value: "https://127.0.0.1:8200"}
            - {name: VAULT_CACERT, value: /run/doublure/tls/ca.crt}
            - {name: VAULT_TLS_SERVER_NAME, value: doublure-vault.{{ .Release.Namespace }}.svc}
          ports: [{name: https, containerPort: 8200}]
          # A sealed Vault stays in its Service, so that the operator can unseal it and sessions can say why they wait.
          readinessProbe:
            httpGet: {scheme: HTTPS, path: /v1/sys/seal-status, port: 8200}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 8
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/vault, readOnly: true}
            - {name: tls, mountPath: /run/doublure/tls, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: config, configMap: {name: doublure-vault}}
        - {name: tls, secret: {secretName: doublure-vault-tls}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: {{ $trial.size }}}
        {{- with $trial.storageClass }}
        storageClassName: {{ . }}
        {{- end }}
---
# Whoever reaches a new Vault first can initialise it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "doublure.metadata" (list $ "vault") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "doublure.labels" "vault" | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8200}]
      from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: doublure}
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, operator, serve]}]
{{- end }}
