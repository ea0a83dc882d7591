#!/bin/bash
# Installs the chart and the example session on the running cluster, against the stand-in provider.
set -euo pipefail
. "$(dirname "$0")/env.sh"
cd "$ROOT"

render "$LAB/demo.yaml" | kubectl apply --filename - > /dev/null
kubectl config set-context --current --namespace demo > /dev/null
scripts/install.sh localhost/doublure --pushed "$VERSION" --namespace demo -- --reset-values --force-conflicts \
  --values "$LAB/values.yaml" --set upstream.url=http://standin.provider.svc.cluster.local:8090 > /dev/null
kubectl --namespace provider rollout status deployment/standin --timeout 180s > /dev/null
kubectl get doubluresessions

cat <<END

The provider is a stand-in that answers with what it was sent. To try it:

  export KUBECONFIG="$KUBECONFIG" PATH="$TOOLS/bin:$ROOT/.venv/bin:\$PATH"
  kubectl doublure run example "Is 10.42.7.15 the address of pg-main-prod-01.par.norvik.internal?"
  kubectl doublure show example      # what the provider got
  kubectl doublure attach example

To remove it all: make cluster-down
END
