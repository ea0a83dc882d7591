# Bind these with a RoleBinding in a team's namespace. sidecars.yaml gives the subresources their meaning.
# `pods/exec` covers every pod of a namespace, so keep sessions in namespaces of their own.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: doublure-user
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - {apiGroups: [doublure.dev], resources: [doubluresessions], verbs: [get, list, watch, create, update, patch, delete]}
  - {apiGroups: [doublure.dev], resources: [doubluretasks], verbs: [get, list, watch, create, update, patch, delete]}
  - {apiGroups: [doublure.dev], resources: [doublurepolicies], verbs: [get, list, watch]}
  - apiGroups: [doublure.dev]
    resources:
      - doubluresessions/agent
      - doubluresessions/answer
      - doubluresessions/overrule
      - doubluresessions/audit
      - doubluresessions/egress
      - doubluresessions/explain
      - doubluresessions/learn
      - doubluresessions/questions
      - doubluresessions/show
    verbs: [create]
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, delete]}
  - {apiGroups: [""], resources: [pods/log, events], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods/exec], verbs: [get, create]}
---
# Decides what is masked and reads the evidence. Has no shell, and cannot read a conversation.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: doublure-privacy-officer
rules:
  # decisions.yaml narrows `patch` to waking a session and setting its policy.
  - {apiGroups: [doublure.dev], resources: [doubluresessions], verbs: [get, list, watch, patch]}
  - {apiGroups: [doublure.dev], resources: [doublurepolicies], verbs: [get, list, watch, create, update, patch, delete]}
  - apiGroups: [doublure.dev]
    resources:
      - doubluresessions/answer
      - doubluresessions/overrule
      - doubluresessions/egress
      - doubluresessions/explain
      - doubluresessions/log
      - doubluresessions/questions
      - doubluresessions/report
    verbs: [create]
  - {apiGroups: [""], resources: [pods, events], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods/exec], verbs: [get, create]}
---
# Keys, backups and the sidecars. Installing the chart itself takes a cluster administrator.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: doublure-installer
rules:
  - apiGroups: [doublure.dev]
    resources: [doubluresessions, doublurepolicies, doubluretasks]
    verbs: [get, list, watch, create, update, patch, delete]
  - {apiGroups: [doublure.dev], resources: [doubluresessions/sidecars], verbs: [create]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, delete]}
  - {apiGroups: [""], resources: [pods/log, events, persistentvolumeclaims], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods/exec, pods/attach], verbs: [get, create]}
  - {apiGroups: [""], resources: [pods/ephemeralcontainers], verbs: [patch, update]}
