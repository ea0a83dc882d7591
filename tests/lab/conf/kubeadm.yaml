# kubeadm only makes certificates and kubeconfigs here.
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint: {advertiseAddress: "@NODE_IP@"}
nodeRegistration: {name: lab, criSocket: "unix:///run/containerd/containerd.sock"}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v@KUBERNETES_VERSION@
certificatesDir: "@STATE@/pki"
encryptionAlgorithm: ECDSA-P256
networking: {serviceSubnet: "@SERVICE_CIDR@"}
apiServer: {certSANs: [127.0.0.1]}  # where the relay offers it
