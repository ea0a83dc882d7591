# The smallest session: an empty workspace, everything masked, and nothing to reach but the provider.
#   kubectl create secret generic doublure-provider --from-literal=api-key="$ANTHROPIC_API_KEY"
#   kubectl apply -f examples/session.yaml
apiVersion: doublure.dev/v1alpha1
kind: DoublureSession
metadata:
  name: example
spec:
  idleTimeout: 8h
