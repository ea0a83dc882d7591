# What a cluster usually comes with: DNS and a default storage class.
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: coredns, namespace: kube-system}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: coredns}
  rules:
  - {apiGroups: ["", discovery.k8s.io], resources: [endpoints, services, pods, namespaces, endpointslices], verbs: [list, watch]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: coredns}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: coredns}
  subjects: [{kind: ServiceAccount, name: coredns, namespace: kube-system}]
- apiVersion: v1
  kind: Pod
  metadata: {name: coredns, namespace: kube-system, labels: {k8s-app: kube-dns}}
  spec:
    serviceAccountName: coredns
    containers:
    - name: coredns
      image: localhost/lab/coredns:1
      imagePullPolicy: Never
      args: [-conf, /conf/Corefile]
      readinessProbe: {httpGet: {path: /ready, port: 8181}, periodSeconds: 2}
      volumeMounts: [{name: conf, mountPath: /conf}]
    volumes: [{name: conf, configMap: {name: coredns}}]
- apiVersion: v1
  kind: Service
  metadata: {name: kube-dns, namespace: kube-system}
  spec:
    clusterIP: "@DNS_IP@"
    selector: {k8s-app: kube-dns}
    ports: [{name: dns, port: 53, protocol: UDP}, {name: dns-tcp, port: 53}]
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
  provisioner: lab.test/folder   # volumes.py
  volumeBindingMode: WaitForFirstConsumer
