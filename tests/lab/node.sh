#!/bin/bash
# PID 1 of the lab node's own network, mount, process, host-name, IPC and cgroup namespaces. lab.sh starts it.
set -euo pipefail
. "$(dirname "$0")/env.sh"
[ $$ = 1 ] || fail "only lab.sh may start this, in namespaces of its own"

hostname lab
mount -t tmpfs tmpfs /run
mount --bind "$STATE/var-lib" /var/lib
mount --bind "$STATE/var-log" /var/log
echo "nameserver 127.0.0.1" > /run/resolv.conf
[ ! -e /etc/resolv.conf ] || mount --bind /run/resolv.conf /etc/resolv.conf

# `ip netns exec` remounts /sys without cgroups. Mounted here, each is rooted at the lab's own cgroup.
mount -t tmpfs tmpfs /sys/fs/cgroup
while IFS=: read -r _ controller _; do
  [ -n "$controller" ] || continue
  folder=/sys/fs/cgroup/${controller#name=}
  mkdir "$folder"
  case $controller in name=*) controller=none,$controller ;; esac
  mount -t cgroup -o "$controller" cgroup "$folder"
done < /proc/self/cgroup

# These settings are the whole machine's whatever the namespace, and kubelet would write them. Show it plain files.
for setting in vm/overcommit_memory=1 kernel/panic=10 kernel/panic_on_oops=1; do
  file=/run/sysctl-$(basename "${setting%=*}")
  echo "${setting#*=}" > "$file"
  mount --bind -o ro "$file" "/proc/sys/${setting%=*}"
done
mount --make-rshared /  # within this namespace only: unshare has already cut propagation to the machine
sysctl -qw net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1 net.bridge.bridge-nf-call-ip6tables=1

run() { "$@" > "$STATE/logs/${1##*/}.log" 2>&1 & }
PKI=$STATE/pki
export KUBECONFIG=$STATE/kube/super-admin.conf

run etcd --data-dir /run/etcd --listen-client-urls http://127.0.0.1:2379 \
  --advertise-client-urls http://127.0.0.1:2379 --listen-peer-urls http://127.0.0.1:2380
run containerd --config "$STATE/conf/containerd.toml"
run kube-apiserver --etcd-servers http://127.0.0.1:2379 --advertise-address "$NODE_IP" \
  --service-cluster-ip-range "$SERVICE_CIDR" --authorization-mode Node,RBAC --enable-admission-plugins NodeRestriction \
  --client-ca-file "$PKI/ca.crt" --tls-cert-file "$PKI/apiserver.crt" --tls-private-key-file "$PKI/apiserver.key" \
  --kubelet-client-certificate "$PKI/apiserver-kubelet-client.crt" --kubelet-client-key "$PKI/apiserver-kubelet-client.key" \
  --kubelet-preferred-address-types InternalIP --requestheader-client-ca-file "$PKI/front-proxy-ca.crt" \
  --audit-policy-file "$STATE/conf/audit.yaml" --audit-log-path "$STATE/logs/audit.log" \
  --service-account-issuer https://kubernetes.default.svc.cluster.local \
  --service-account-key-file "$PKI/sa.pub" --service-account-signing-key-file "$PKI/sa.key"
wait_for 180 kubectl get --raw /readyz
kubectl create clusterrolebinding lab-admins --clusterrole cluster-admin --group kubeadm:cluster-admins
run kube-controller-manager --kubeconfig "$STATE/kube/controller-manager.conf" --leader-elect=false --secure-port 0 \
  --use-service-account-credentials --service-account-private-key-file "$PKI/sa.key" --root-ca-file "$PKI/ca.crt" \
  --flex-volume-plugin-dir /var/lib/kubelet/volumeplugins
run kube-scheduler --kubeconfig "$STATE/kube/scheduler.conf" --leader-elect=false --secure-port 0
run kubelet --config "$STATE/conf/kubelet.yaml" --kubeconfig "$STATE/kube/kubelet.conf" --node-ip "$NODE_IP"
run kube-proxy --config "$STATE/conf/kube-proxy.yaml"

cd "$ROOT"
python -m tests.lab.netpol "$STATE" > "$STATE/logs/netpol.log" 2>&1 &
python -m tests.lab.volumes > "$STATE/logs/volumes.log" 2>&1 &
cd "$STATE"  # a socket's path has a short limit
run socat -t 600 UNIX-LISTEN:api.sock,fork,mode=600,backlog=128 TCP:127.0.0.1:6443,nodelay

trap 'exit 0' TERM  # when PID 1 exits, the kernel ends all that is in the namespace
wait
