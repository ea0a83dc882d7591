apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: "@STATE@/pki/ca.crt"}}
cgroupDriver: cgroupfs
failCgroupV1: false
oomScoreAdj: 0                  # only quiets the log
maxOpenFiles: 20000             # only quiets the log
protectKernelDefaults: true     # never write host-wide sysctls (node.sh shows kubelet stand-in files)
clusterDomain: cluster.local
clusterDNS: ["@DNS_IP@"]
resolvConf: ""
volumePluginDir: /var/lib/kubelet/volumeplugins
imageGCHighThresholdPercent: 100   # a collected image could never be pulled again
evictionHard: {memory.available: 100Mi, nodefs.available: 200Mi, imagefs.available: 200Mi}
