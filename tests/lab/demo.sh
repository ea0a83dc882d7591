#!/bin/bash
# Installs the chart and the example session on the running cluster, against the stand-in provider.
set -euo pipefail
. "$(dirname "$0")/env.sh"
cd "$ROOT"

say "installing the chart"
render "$LAB/demo.yaml" | kubectl apply --filename - > /dev/null
helm upgrade --install doublure charts/doublure --namespace doublure-system --create-namespace --reset-values \
  --values "$LAB/values.yaml" --set upstream.url=http://standin.provider.svc.cluster.local:8090 --wait > /dev/null
wait_for 120 kubectl --namespace doublure-system get deployment/doublure-detector
kubectl --namespace doublure-system rollout status deployment/doublure-detector --timeout 180s > /dev/null
kubectl --namespace provider rollout status deployment/standin --timeout 180s > /dev/null

say "starting the example session"
kubectl config set-context --current --namespace demo > /dev/null
session=$(kubectl apply --filename examples/session.yaml --output name | grep '^doubluresession')
kubectl wait "$session" --for condition=Ready --timeout 180s > /dev/null ||
  { kubectl doublure doctor; fail "the example session did not become ready"; }
kubectl get doubluresessions

cat <<END

The provider is a stand-in that answers with what it was sent. To try it:

  export KUBECONFIG="$KUBECONFIG" PATH="$TOOLS/bin:$ROOT/.venv/bin:\$PATH"
  kubectl doublure run ${session#*/} "Is 10.42.7.15 the address of pg-main-prod-01.par.norvik.internal?"
  kubectl doublure show ${session#*/}      # what the provider got
  kubectl doublure attach ${session#*/}

To remove it all: make cluster-down
END
