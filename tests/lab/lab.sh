#!/bin/bash
# The lab: a real one-node Kubernetes for a machine with no Docker and no registry.
# The node and the outside host are two network namespaces, joined only to each other.
# Usage: lab.sh obstacle | running | start | stop | build TAG BUILD_ARGUMENT... | load TAG
set -euo pipefail
. "$(dirname "$0")/env.sh"

# Prints why this machine cannot run the lab, or nothing.
obstacle() {
  if [ "$(uname -sm)" != "Linux x86_64" ]; then echo "it needs Linux on x86-64"
  elif [ "$(id -u)" != 0 ]; then echo "it needs root"
  elif ! grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then echo "it needs Debian 12"
  elif ! grep -q '^[1-9][0-9]*:memory:' /proc/self/cgroup || [ ! -w /sys/fs/cgroup/memory ]; then echo "it needs writable cgroups v1"
  elif ! unshare --mount --net --pid --cgroup --fork true 2> /dev/null; then echo "it needs the right to make namespaces"
  elif ! have micromamba && [ ! -x "$TOOLS/bin/kubelet" ]; then echo "it needs micromamba, to install Kubernetes"
  fi
}

# is_ours PID_FILE TEXT: the process is alive, and is still the one that we started.
is_ours() { [ -f "$STATE/$1" ] && grep -qsF "$2" "/proc/$(cat "$STATE/$1")/cmdline"; }

running() { is_ours node.pid "$LAB/node.sh" && is_ours relay.pid api.sock; }

make_networks() {
  local name
  ip netns add "$NAME"
  ip netns add "$OUTSIDE"
  ip -n "$NAME" link add eth0 type veth peer name eth0 netns "$OUTSIDE"
  ip -n "$NAME" address add "$NODE_IP/24" dev eth0
  ip -n "$OUTSIDE" address add "$OUTSIDE_IP/24" dev eth0
  for name in "$NAME" "$OUTSIDE"; do
    ip -n "$name" link set lo up
    ip -n "$name" link set eth0 up
  done
  ip -n "$NAME" route add "$SERVICE_CIDR" dev eth0
  ip -n "$OUTSIDE" route add "$POD_CIDR" via "$NODE_IP"
}

# A child of the caller's own cgroup in each hierarchy, so that the caller's limits still bind the pods.
make_cgroups() {
  local controller path folder file
  while IFS=: read -r _ controller path; do
    [ -n "$controller" ] || continue
    folder=/sys/fs/cgroup/${controller#name=}${path%/}/$NAME
    mkdir -p "$folder"
    echo "$folder" >> "$STATE/cgroups"
    [ "$controller" != cpuset ] || for file in cpus mems; do cat "$folder/../cpuset.$file" > "$folder/cpuset.$file"; done
  done < /proc/self/cgroup
}

start_node() {
  (
    while read -r folder; do echo $BASHPID > "$folder/cgroup.procs"; done < "$STATE/cgroups"
    exec setsid ip netns exec "$NAME" unshare --mount --pid --uts --ipc --cgroup --fork --kill-child --mount-proc "$LAB/node.sh"
  ) > "$STATE/logs/node.log" 2>&1 < /dev/null &
  wait_for 30 pgrep -P $!
  pgrep -P $! > "$STATE/node.pid"
}

# The one way in: a loopback port that leads to the API server, so that kubectl and helm work as they do with kind.
start_relay() {
  local port
  port=$(python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  (cd "$STATE" && exec setsid socat -t 600 "TCP-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr,nodelay,backlog=128" UNIX:api.sock) \
    > "$STATE/logs/relay.log" 2>&1 < /dev/null &
  echo $! > "$STATE/relay.pid"
  cp "$STATE/kube/admin.conf" "$KUBECONFIG"
  kubectl config set-cluster kubernetes --server "https://127.0.0.1:$port" --tls-server-name kubernetes > /dev/null
}

start() {
  local file image
  mkdir -p "$STATE"/{conf,logs,kube,var-lib,var-log}
  for file in "$LAB"/conf/*; do render "$file" > "$STATE/conf/${file##*/}"; done
  make_networks
  {
    ip netns exec "$NAME" kubeadm init phase certs all --config "$STATE/conf/kubeadm.yaml"
    ip netns exec "$NAME" kubeadm init phase kubeconfig all --config "$STATE/conf/kubeadm.yaml" --kubeconfig-dir "$STATE/kube"
  } > "$STATE/logs/kubeadm.log" 2>&1
  make_cgroups
  start_node
  start_relay
  "$LAB/lab-images.sh" stand-ins
  wait_for 60 in_node ctr version
  for image in localhost/lab/pause:1 localhost/lab/coredns:1 "docker.io/hashicorp/vault:$VAULT_VERSION"; do
    "$LAB/lab-images.sh" load "$image"
  done
  wait_for 240 kubectl wait --for condition=Ready node/lab --timeout 1s
  wait_for 60 kubectl get serviceaccount default
  kubectl --namespace kube-system create configmap coredns \
    --from-file "$STATE/conf/Corefile" --from-file "$STATE/conf/test-zone" > /dev/null
  kubectl apply --filename "$STATE/conf/add-ons.yaml" > /dev/null
  kubectl --namespace kube-system wait --for condition=Ready pod/coredns --timeout 120s > /dev/null
  echo "{\"driver\": \"lab\", \"outside\": \"$OUTSIDE_IP\", \"network\": \"/run/netns/$OUTSIDE\"}" > "$STATE/cluster.json"
}

stop() {
  local pid folder name
  if is_ours relay.pid api.sock; then kill "$(cat "$STATE/relay.pid")"; fi
  if is_ours node.pid "$LAB/node.sh"; then
    pid=$(cat "$STATE/node.pid")
    kill "$pid"
    wait_for 30 test ! -e "/proc/$pid/ns/pid" || kill -KILL "$pid"
  fi
  if [ -f "$STATE/cgroups" ]; then
    while read -r folder; do
      [ ! -d "$folder" ] || wait_for 30 find "$folder" -depth -type d -delete
    done < "$STATE/cgroups"
  fi
  for name in "$NAME" "$OUTSIDE"; do [ ! -e "/run/netns/$name" ] || ip netns delete "$name"; done
  "$LAB/lab-images.sh" prune
}

case $1 in
  obstacle | running | start | stop) "$1" ;;
  build | load) exec "$LAB/lab-images.sh" "$@" ;;
esac
