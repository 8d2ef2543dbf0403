title: The parts of a cluster that is deleting may go, whoever deletes them, unless they have marks of their own
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &kcp {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane}
  - &refs
    infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: net}
    controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: cp}
cluster:
  - <<: *cluster
    metadata: {name: prod, labels: *on, finalizers: [cluster.cluster.x-k8s.io], deletionTimestamp: 2025-12-31T23:00:00Z}
    spec: *refs
  - &net {<<: *azure, metadata: {name: net, labels: *on}}
  - &cp {<<: *kcp, metadata: {name: cp}}
  - &pool {<<: *md, metadata: {name: workers}, spec: {clusterName: prod}}
  - &marked {<<: *md, metadata: {name: gpu, labels: *on}, spec: {clusterName: prod}}
  - &all {apiVersion: v1, kind: Namespace, metadata: {name: default}}
steps:
  - delete: *all
    dryRun: true
  - delete: *pool
  - delete: *cp
    user: system:serviceaccount:infra:cluster-manager
  - delete: *marked
    expect: [{rule: protected, level: deny}]
  - delete: *net
    user: system:serviceaccount:capi-system:capi-manager
