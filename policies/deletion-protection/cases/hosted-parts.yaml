title: What runs a protected HostedCluster stays, also in its control plane's namespace
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &nodepool {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool}
  - &claim {apiVersion: v1, kind: PersistentVolumeClaim}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
cluster:
  - {<<: *hosted, metadata: {name: demo, namespace: clusters, labels: *on}}
  - &plane {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {name: demo, namespace: clusters-demo}}
  - &inner {<<: *cluster, metadata: {name: demo-x7k2, namespace: clusters-demo}}
  - &a {<<: *nodepool, metadata: {name: a, namespace: clusters}, spec: {clusterName: demo, replicas: 0}}
  - &b {<<: *nodepool, metadata: {name: b, namespace: clusters}, spec: {clusterName: demo, autoScaling: {min: 1, max: 3}}}
  - &machines
    <<: *md
    metadata: {name: b, namespace: clusters-demo, annotations: {hypershift.openshift.io/nodePool: clusters/b}}
    spec: {clusterName: demo-x7k2, replicas: 2}
  - &in-place {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet, metadata: {name: c, namespace: clusters-demo}, spec: {clusterName: demo-x7k2, replicas: 2}}
  - &etcd {<<: *claim, metadata: {name: data-etcd-0, namespace: clusters-demo}}
  - &logs {<<: *claim, metadata: {name: audit-logs, namespace: clusters-demo}}
  - &elsewhere {<<: *claim, metadata: {name: data-etcd-0, namespace: shop}}
  # Only its pool is marked.
  - {<<: *hosted, metadata: {name: lab, namespace: clusters}}
  - {<<: *nodepool, metadata: {name: gpu, namespace: clusters, labels: *on}, spec: {clusterName: lab, replicas: 1}}
  - &gpus
    <<: *md
    metadata: {name: gpu, namespace: clusters-lab, annotations: {hypershift.openshift.io/nodePool: clusters/gpu}}
    spec: {clusterName: lab-x1, replicas: 1}
  - &lab {apiVersion: v1, kind: Namespace, metadata: {name: clusters-lab}}
steps:
  - delete: *plane
    expect: [{rule: part-of-protected, level: deny, says: HostedCluster clusters/demo}]
  - delete: *inner
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *a
  - delete: *b
    expect: [{rule: part-of-protected, level: deny, says: a worker pool}]
  - delete: *machines
    expect: [{rule: part-of-protected, level: deny, says: HostedCluster clusters/demo}]
  - delete: *in-place
    expect: [{rule: part-of-protected, level: deny, says: HostedCluster clusters/demo}]
  - delete: *etcd
    expect: [{rule: part-of-protected, level: deny, says: etcd's data of HostedCluster clusters/demo}]
  - delete: *logs
  - delete: *elsewhere
  - delete: *gpus
    expect: [{rule: part-of-protected, level: deny, says: the machines of NodePool clusters/gpu}]
  - delete: *lab
    expect: [{rule: holds-protected, level: deny, says: a part of NodePool clusters/gpu}]
  - title: HyperShift's accounts pass, but only in their own namespace
    delete: *machines
    user: system:serviceaccount:ci:cluster-api
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *machines
    user: system:serviceaccount:clusters-demo:cluster-api
  - delete: *etcd
    user: system:serviceaccount:clusters-demo:etcd-recovery-sa
