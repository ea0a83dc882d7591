# A team's policy, and a session that clones its repository through the proxy. The agent never holds the git token.
#   kubectl create secret generic git-token --from-literal=token=...
apiVersion: doublure.dev/v1alpha1
kind: DoublurePolicy
metadata:
  name: team
spec:
  egress:
    presets: [pypi, npm]
    destinations:
      - host: git.corp.example
        class: internal
        credential: {type: basic, username: agent, secret: {name: git-token}}
---
apiVersion: doublure.dev/v1alpha1
kind: DoublureSession
metadata:
  name: ledger
spec:
  policy: team
  repository:
    url: https://git.corp.example/billing/ledger.git
  idleTimeout: 8h
  keyRotation: 30d
