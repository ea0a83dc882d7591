# A GitHub Actions workflow that has the agent review each pull request, in the session `ledger`.
# The runner needs kubectl, the plugin, and a kubeconfig for an account with the role doublure-user. It needs no
# provider's key. The answer holds real values, so keep the job's log private.
name: Review
on: pull_request
permissions: {}
jobs:
  review:
    # A fork's code could steer the agent, which can reach all that the session can.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: self-hosted
    env:
      NAMESPACE: billing
      TASK: review-${{ github.run_id }}-${{ github.run_attempt }}
      REVISION: ${{ github.event.pull_request.head.sha }}
    steps:
      - name: Start the task
        run: |
          kubectl create -n "$NAMESPACE" -f - <<END
          apiVersion: doublure.dev/v1alpha1
          kind: DoublureTask
          metadata:
            name: $TASK
          spec:
            session: ledger
            revision: "$REVISION"
            prompt: Review the last commit. List its bugs, the worst first.
            allowedTools: ["Bash(git show *)", "Bash(git log *)"]
            tolerateDenials: true
            deadline: 15m
            ttl: 1d
          END
      - name: Wait for the answer
        run: kubectl doublure task -n "$NAMESPACE" "$TASK"
      - name: Stop the task
        if: cancelled()
        run: kubectl delete -n "$NAMESPACE" doubluretask "$TASK" --ignore-not-found
