# The chart on a one-node cluster with two cores. Whoever installs with these also names the stand-in provider.
upstream:
  url: https://provider.test:8090
egress:
  limits:
    - {host: "*", classes: [internal, masked, fetch, guarded]}
    - {host: ssh.test, classes: [ssh]}
    - {host: db.test, classes: [postgres]}
  clusterNetworks: [10.244.0.0/16, 10.96.0.0/16]
  allowNetworks: [10.96.0.1/32]  # the API server, for kubectl in a session
gateway:
  replicas: 1
  drainSeconds: 2
sessions:
  terminationGracePeriodSeconds: 2
  proofTimeoutSeconds: 8
