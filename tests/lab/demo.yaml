# What `make cluster` puts around the example session: its namespace, a made-up key, and the stand-in provider,
# which answers with what it was sent.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata: {name: demo, labels: {pod-security.kubernetes.io/enforce: restricted}}
- apiVersion: v1
  kind: Secret
  metadata: {name: doublure-provider, namespace: demo}
  stringData: {api-key: made-up-key}
- apiVersion: v1
  kind: Namespace
  metadata: {name: provider, labels: {pod-security.kubernetes.io/enforce: restricted}}
- apiVersion: v1
  kind: Service
  metadata: {name: standin, namespace: provider}
  spec:
    selector: {app: standin}
    ports: [{port: 8090}]
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: standin, namespace: provider}
  spec:
    selector: {matchLabels: {app: standin}}
    template:
      metadata: {labels: {app: standin}}
      spec:
        automountServiceAccountToken: false
        securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
        containers:
        - name: standin
          image: localhost/doublure/proxy:@VERSION@
          args: [standin, --listen, "0.0.0.0:8090"]
          readinessProbe: {httpGet: {path: /readyz, port: 8090}, periodSeconds: 2}
          resources: {requests: {memory: 64Mi}, limits: {memory: 512Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
