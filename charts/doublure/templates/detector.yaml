# The operator makes the detector's Deployment, since `device: auto` follows the nodes.
apiVersion: v1
kind: Service
metadata: {{- include "doublure.metadata" (list $ "detector") | nindent 2 }}
spec:
  selector: {{- include "doublure.labels" "detector" | nindent 4 }}
  ports: [{name: https, port: 8443}]
---
{{ include "doublure.scaling" (list $ "detector") }}
