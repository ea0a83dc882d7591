groups:
  - name: doublure
    rules:
      - alert: DoublureIsolationLost
        # A counter's first sample has no increase, hence the second half.
        expr: >-
          increase(doublure_operator_fence_stops_total[15m]) > 0
          or (doublure_operator_fence_stops_total unless doublure_operator_fence_stops_total offset 15m)
        labels: {severity: critical}
        annotations:
          summary: A session's pod had another way out ({{ $labels.reason }}), and was stopped.
          description: See which with `kubectl get events -A --field-selector reason={{ $labels.reason }}`.
      - alert: DoublureOperatorDown
        expr: absent(doublure_operator_certificate_expiry_timestamp_seconds)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The operator is down, so no session or task starts, and only each pod's own guard watches its fence.
          description: Check the Deployment doublure-operator.
      - alert: DoublureSessionNotReady
        expr: doublure_session_phase{phase=~"Pending|Starting|Stopped"}
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Session {{ $labels.session_namespace }}/{{ $labels.session }} is {{ $labels.phase }}.
          description: "`kubectl describe doubluresession` says what is wrong and what to do."
      - alert: DoublurePolicyNotApplied
        expr: doublure_session_condition_false{condition="PolicyApplied"}
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Session {{ $labels.session_namespace }}/{{ $labels.session }} is not on its current policy.
          description: Its condition PolicyApplied names the mistake.
      - alert: DoublureRequestsFailing
        expr: sum(rate(doublure_requests_total{outcome="failed"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Requests are refused because a part that masking needs is down.
          description: Check the detector, the gateway and the sessions' volumes.
      - alert: DoublureDetectorBusy
        expr: sum(rate(doublure_detector_requests_total{outcome="busy"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The detector's queue is full.
          description: Raise detector.replicas, or turn on detector.autoscaling.
      - alert: DoublureValueExposed
        expr: increase(doublure_exposed_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: A value in {{ $labels.namespace }}/{{ $labels.pod }} was recognised only after it had been sent.
          description: It is masked from now on. `kubectl doublure report` counts such values.
      - alert: DoublureCertificateNotRenewed
        expr: doublure_operator_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The certificate in {{ $labels.certificate }} ends within two weeks.
          description: The operator should have renewed it. Read its log.
