apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: "@STATE@/kube/super-admin.conf"}
mode: iptables
clusterCIDR: "@POD_CIDR@"
oomScoreAdj: 0
conntrack: {maxPerCore: 0}      # leave the host-wide conntrack limits alone
