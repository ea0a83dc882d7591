# Each exec, with its URL, as a cluster that keeps an audit log has it.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [ResponseStarted, ResponseComplete]
rules:
  - {level: Metadata, resources: [{group: "", resources: [pods/exec]}]}
