# shellcheck shell=bash disable=SC2034
# Names, places and small functions that the scripts of this folder share. Source it.

LAB=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
ROOT=$(cd "$LAB/../.." && pwd)
TOOLS=$ROOT/.tools
WORK=$ROOT/.lab      # built images, which outlive a cluster
STATE=$WORK/cluster  # all that one cluster writes

VERSION=$(sed -n 's/^version = "\(.*\)"/\1/p' "$ROOT/pyproject.toml")
KUBERNETES_VERSION=1.34.3
VAULT_VERSION=2.0.1
CANNOT_RUN=78  # EX_CONFIG: this host can run neither kind nor the lab

# Named after the checkout, so that two checkouts on one machine do not share a cluster.
NAME=doublure-$(cksum <<< "$ROOT" | cut -d' ' -f1)
OUTSIDE=$NAME-outside
NODE_IP=10.200.0.1 OUTSIDE_IP=10.200.0.2 POD_CIDR=10.244.0.0/24 SERVICE_CIDR=10.96.0.0/16 DNS_IP=10.96.0.10

export PATH=$TOOLS/bin:$ROOT/.venv/bin:$PATH:/usr/sbin:/sbin
export KUBECONFIG=$STATE/kubeconfig KUBECACHEDIR=$STATE/kubectl-cache
export HELM_CACHE_HOME=$STATE/helm HELM_CONFIG_HOME=$STATE/helm HELM_DATA_HOME=$STATE/helm

say() { echo "[${SECONDS}s] $*" >&2; }
fail() { echo "${0##*/}: $1" >&2; exit "${2:-1}"; }
have() { command -v "$1" > /dev/null; }

# wait_for SECONDS COMMAND...
wait_for() {
  local end=$((SECONDS + $1))
  shift
  until "$@" > /dev/null 2>&1; do
    ((SECONDS < end)) || { echo "timed out waiting for: $*" >&2; return 1; }
    sleep 0.3
  done
}

# render FILE: the file with each @VARIABLE@ filled in.
render() {
  local variable edits=()
  for variable in STATE VERSION NODE_IP OUTSIDE_IP POD_CIDR SERVICE_CIDR DNS_IP KUBERNETES_VERSION; do
    edits+=(-e "s#@$variable@#${!variable}#g")
  done
  sed "${edits[@]}" "$1"
}

# Runs a command in the lab node's network, mounts and processes.
in_node() { nsenter --target "$(cat "$STATE/node.pid")" --net --mount --pid --uts --cgroup "$@"; }
