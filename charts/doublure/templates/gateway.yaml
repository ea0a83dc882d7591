{{- $namespace := .Release.Namespace }}
{{- $egress := .Values.egress }}
apiVersion: v1
kind: Service
metadata: {{- include "doublure.metadata" (list $ "gateway") | nindent 2 }}
spec:
  selector: {{- include "doublure.labels" "gateway" | nindent 4 }}
  # With an address in each version of IP that the cluster has, the canary tests them both.
  ipFamilyPolicy: PreferDualStack
  ports: [{name: relay, port: 8443}, {name: canary, port: 8444}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "doublure.metadata" (list $ "gateway") | nindent 2 }}
spec:
  {{- if not .Values.gateway.autoscaling.enabled }}
  replicas: {{ .Values.gateway.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "doublure.labels" "gateway" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "doublure.labels" "gateway" | nindent 8 }}
      {{- with $egress.corporateProxy.caCert }}
      annotations:
        checksum/corporate-proxy-ca: {{ sha256sum . }}
      {{- end }}
    spec:
      {{- include "doublure.pod" (list $ "gateway" .Values.gateway) | nindent 6 }}
      terminationGracePeriodSeconds: {{ add .Values.gateway.drainSeconds 10 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "doublure.labels" "gateway" | nindent 14 }}
      containers:
        - name: gateway
          {{- include "doublure.container" (list $ "gateway" .Values.gateway) | nindent 10 }}
          {{- include "doublure.probes" (list "/readyz" 9090) | nindent 10 }}
          command: [doublure, gateway]
          args:
            - --tls-cert=/run/doublure/tls/tls.crt
            - --tls-key=/run/doublure/tls/tls.key
            - --drain-seconds={{ .Values.gateway.drainSeconds }}
            - --service={{ .Values.upstream.url }}
            {{- range .Values.upstream.tokenUrls }}
            - --service={{ . }}
            {{- end }}
            - --service={{ include "doublure.vaultAddress" . }}
            - --reserved=https://doublure-gateway.{{ $namespace }}.svc:8443
            - --reserved=https://doublure-detector.{{ $namespace }}.svc:8443
            {{- range include "doublure.clusterNetworks" . | splitList " " | compact }}
            - --cluster-network={{ . }}
            {{- end }}
            {{- range $egress.allowNetworks }}
            - --allow-network={{ . }}
            {{- end }}
            {{- with $egress.corporateProxy.url }}
            - --corporate-proxy={{ . }}
            - --no-proxy=doublure-vault.{{ $namespace }}.svc
            {{- end }}
            {{- range $egress.corporateProxy.noProxy }}
            - --no-proxy={{ . }}
            {{- end }}
            {{- if $egress.corporateProxy.caCert }}
            - --corporate-proxy-ca=/etc/doublure/corporate-proxy-ca.crt
            {{- end }}
          ports:
            - {name: relay, containerPort: 8443}
            - {name: canary, containerPort: 8444}
            - {name: metrics, containerPort: 9090}
          volumeMounts:
            - {name: tls, mountPath: /run/doublure/tls, readOnly: true}
            - {name: config, mountPath: /etc/doublure, readOnly: true}
      volumes:
        - {name: tls, secret: {secretName: doublure-gateway-tls}}
        - {name: config, configMap: {name: doublure-gateway}}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "doublure.metadata" (list $ "gateway") | nindent 2 }}
data:
  corporate-proxy-ca.crt: {{ quote $egress.corporateProxy.caCert }}
---
# The canary must be open to everyone at this end, even under a namespace's default deny: a session takes its
# silence as proof that its own policy is enforced. The relay asks for a token.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "doublure.metadata" (list $ "gateway") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "doublure.labels" "gateway" | nindent 6 }}
  policyTypes: [Ingress]
  ingress: [{ports: [{port: 8443}, {port: 8444}, {port: 9090}]}]
---
{{ include "doublure.scaling" (list $ "gateway") }}
