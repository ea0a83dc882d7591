{{- $reviewers := list "gateway" "detector" }}
{{- if not .Values.vault.address }}{{ $reviewers = append $reviewers "vault" }}{{ end }}
{{- range append $reviewers "operator" }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "doublure.metadata" (list $ .) | nindent 2 }}
---
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: doublure-token-reviewer}
rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: doublure-token-reviewer}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: doublure-token-reviewer}
subjects:
  {{- range $reviewers }}
  - {kind: ServiceAccount, name: doublure-{{ . }}, namespace: {{ $.Release.Namespace }}}
  {{- end }}
---
# In a team's namespace the operator cannot read a Secret or a log, exec, grant a right, or write a session's spec.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: doublure-operator}
rules:
  - {apiGroups: [doublure.dev], resources: [doubluresessions, doublurepolicies], verbs: [get, list, watch]}
  - {apiGroups: [doublure.dev], resources: [doubluresessions/status, doublurepolicies/status], verbs: [patch]}
  - {apiGroups: [doublure.dev], resources: [doubluretasks], verbs: [get, list, watch, delete]}
  - {apiGroups: [doublure.dev], resources: [doubluretasks/status], verbs: [patch]}
  # For a session's orders. The admission policy doublure-orders refuses it any other.
  - {apiGroups: [""], resources: [secrets], verbs: [create, update]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get, list, watch, create, update]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, create, delete]}
  - {apiGroups: [""], resources: [events], verbs: [list, create]}
  - {apiGroups: [""], resources: [nodes], verbs: [list]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get]}
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [doublure-operator]
    verbs: [get, update]
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch, create, update, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: doublure-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: doublure-operator}
subjects: [{kind: ServiceAccount, name: doublure-operator, namespace: {{ .Release.Namespace }}}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "doublure.metadata" (list $ "operator") | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create]}
  - apiGroups: [""]
    resources: [secrets]
    resourceNames:
      - doublure-ca
      - doublure-vault-keys
      {{- range list "operator" "gateway" "detector" "serve" "vault" }}
      - doublure-{{ . }}-tls
      {{- end }}
    verbs: [get, update, patch]
  - {apiGroups: [""], resources: [configmaps], verbs: [patch, delete]}
  - {apiGroups: [""], resources: [services], resourceNames: [doublure-gateway, doublure-detector], verbs: [get]}
  - {apiGroups: [apps], resources: [deployments], resourceNames: [doublure-detector], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "doublure.metadata" (list $ "gateway") | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list]}
{{- range list "operator" "gateway" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "doublure.metadata" (list $ .) | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: doublure-{{ . }}}
subjects: [{kind: ServiceAccount, name: doublure-{{ . }}, namespace: {{ $.Release.Namespace }}}]
{{- end }}
---
# A status is only as good as the operator that keeps it, so anyone may see whether that runs. Its disruption
# budget counts its ready pods and tells nothing else, where its Deployment would show the chart's values.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "doublure.metadata" (list $ "health") | nindent 2 }}
rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], resourceNames: [doublure-operator], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "doublure.metadata" (list $ "health") | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: doublure-health}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}]
