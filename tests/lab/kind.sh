#!/bin/bash
# The same cluster as the lab's, on kind. The outside host is this machine, at its address on kind's network.
# Usage: kind.sh obstacle | running | start | stop | build TAG BUILD_ARGUMENT... | load TAG
set -euo pipefail
. "$(dirname "$0")/env.sh"

# Prints why this machine cannot run kind, or nothing.
obstacle() {
  if ! docker info > /dev/null 2>&1; then echo "no Docker engine answers"
  elif ! have kind; then echo "kind is not installed"
  elif [ "$(kind version | cut -d. -f1-2 | tr -cd 0-9)" -lt 32 ]; then
    echo "it needs kind 0.32 or later, whose network plugin also filters what a pod sends to its node"
  fi
}

running() { kind get clusters 2> /dev/null | grep -qx "$NAME"; }

add_test_zone() {
  local corefile
  corefile=$(kubectl --namespace kube-system get configmap coredns --output 'jsonpath={.data.Corefile}')
  kubectl --namespace kube-system create configmap coredns --dry-run=client --output yaml \
    --from-literal "Corefile=$corefile"$'\n'"$(render "$LAB/conf/test-zone")" | kubectl replace --filename - > /dev/null
  kubectl --namespace kube-system rollout restart deployment/coredns > /dev/null
  kubectl --namespace kube-system rollout status deployment/coredns --timeout 120s > /dev/null
}

start() {
  kind create cluster --name "$NAME" --kubeconfig "$KUBECONFIG" --wait 180s
  OUTSIDE_IP=$(docker inspect --format '{{.NetworkSettings.Networks.kind.Gateway}}' "$NAME-control-plane")
  add_test_zone
  echo "{\"driver\": \"kind\", \"outside\": \"$OUTSIDE_IP\", \"network\": null}" > "$STATE/cluster.json"
}

stop() {
  kind export logs --name "$NAME" "$STATE/logs" || true
  kind delete cluster --name "$NAME" --kubeconfig "$KUBECONFIG"
}

build() { docker build --tag "$@"; }

load() { kind load docker-image --name "$NAME" "$1"; }

case $1 in
  obstacle | running | start | stop | build | load) "$@" ;;
esac
