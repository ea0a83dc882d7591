# Each weekday morning, a task in the session `ledger` mends the docs and pushes a branch such as nightly/docs-x7k2p.
# Someone who may grant roles applies this in the session's namespace. To try it now:
#   kubectl create job --from cronjob/nightly nightly-now
apiVersion: v1
kind: ConfigMap
metadata:
  name: nightly
data:
  task.yaml: |
    apiVersion: doublure.dev/v1alpha1
    kind: DoublureTask
    metadata:
      generateName: docs-
    spec:
      session: ledger
      prompt: Compare the README with the code, and mend what is out of date.
      allowedTools: [Edit, Write]
      tolerateDenials: true
      pushBranch: nightly/
      deadline: 30m
      ttl: 7d
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
spec:
  schedule: "0 5 * * 1-5"
  jobTemplate:
    spec:
      # A second try could create a second task.
      backoffLimit: 0
      template:
        spec:
          serviceAccountName: nightly
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
          containers:
            - name: create
              image: registry.k8s.io/kubectl:v1.34.3
              command: [kubectl, create, --filename, /task/task.yaml]
              securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
              volumeMounts: [{name: task, mountPath: /task}]
          volumes: [{name: task, configMap: {name: nightly}}]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nightly
---
# It can start tasks in this one session, and do nothing else.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nightly
rules:
  - {apiGroups: [doublure.dev], resources: [doubluretasks], verbs: [create]}
  - {apiGroups: [doublure.dev], resources: [doubluresessions/agent], resourceNames: [ledger], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nightly
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: nightly}
subjects: [{kind: ServiceAccount, name: nightly}]
