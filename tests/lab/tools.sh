#!/bin/bash
# Installs the programs that the cluster tests need into .tools/bin. Does nothing when they are there.
# Usage: tools.sh [kind|lab]    with no argument, only kubectl, helm, vault and actionlint
set -euo pipefail
. "$(dirname "$0")/env.sh"

DEBIAN_PACKAGES=(
  buildah busybox-static catatonit conntrack containerd containernetworking-plugins iproute2 iptables jq mmdebstrap
  nftables procps runc skopeo socat tmux
)

# from_conda FOLDER "PROGRAM..." PACKAGE...
from_conda() {
  local prefix=$TOOLS/$1 programs=$2 program
  shift 2
  if [ "$(cat "$prefix/.packages" 2> /dev/null)" != "$*" ]; then
    if ! have micromamba; then
      for program in $programs; do
        have "$program" || fail "$program is missing: put it on PATH, or install micromamba to have it fetched" "$CANNOT_RUN"
      done
      return
    fi
    say "installing $*"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$*" > "$prefix/.packages"
  fi
  mkdir -p "$TOOLS/bin"
  for program in $programs; do ln -sf "../${prefix##*/}/bin/$program" "$TOOLS/bin/$program"; done
}

# A new machine is often still updating itself. apt can wait for only one of its three locks.
patient_apt() {
  local said end=$((SECONDS + 900)) waits=0
  until said=$(LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get "$@" 2>&1); do
    [[ $said = *"Could not get lock"* ]] && ((SECONDS < end)) || { echo "$said" >&2; return 1; }
    ((waits++)) || say "waiting for the package manager: ${said%%$'\n'*}"
    sleep 3
  done
}

from_debian() {
  local installed
  installed=$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2> /dev/null | grep -cx installed || true)
  [ "$installed" -lt $# ] || return 0
  say "installing Debian packages: $*"
  patient_apt update -qq || say "some package lists could not be updated"
  patient_apt install -y -qq --no-install-recommends "$@"
}

from_conda clients "kubectl helm vault actionlint" \
  "kubernetes-client=$KUBERNETES_VERSION" kubernetes-helm=4.2.0 "vault=$VAULT_VERSION" actionlint=1.7.12

case ${1:-} in
  "" | kind) ;;
  lab)
    from_conda node "kubeadm kubelet kube-apiserver kube-controller-manager kube-scheduler kube-proxy etcd coredns" \
      "kubernetes-server=$KUBERNETES_VERSION" "kubernetes-node=$KUBERNETES_VERSION" etcd=3.4.16 coredns=1.8.4
    from_conda nodejs "" nodejs=24.11.1  # only for an image, so not on PATH
    from_debian "${DEBIAN_PACKAGES[@]}"
    ;;
  *) fail "usage: tools.sh [kind|lab]" 2 ;;
esac
