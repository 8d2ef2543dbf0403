title: A protected cluster's infrastructure and control plane stay, and an unprotected one's warn
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &kcp {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane}
  - &refs
    infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: net}
    controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: cp}
cluster:
  - {<<: *cluster, metadata: {name: prod, labels: *on}, spec: *refs}
  - &net {<<: *azure, metadata: {name: net}}
  - &cp {<<: *kcp, metadata: {name: cp}}
  - &spare {<<: *azure, metadata: {name: spare, labels: {cluster.x-k8s.io/cluster-name: prod}}}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    metadata: {name: edge, labels: *on}
    spec: {infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: NewCloudCluster, name: edge}}
  - &unlisted {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: NewCloudCluster, metadata: {name: edge}}
steps:
  - delete: *net
    expect: [{rule: part-of-protected, level: deny, says: [the infrastructure of Cluster default/prod, kubectl label cluster.cluster.x-k8s.io prod]}]
  - delete: *cp
    expect: [{rule: part-of-protected, level: deny, says: the control plane of}]
  - delete: *spare
  - delete: *unlisted
    expect: [{rule: part-of-protected, level: deny}]
  - patch: {<<: *cluster, metadata: {name: prod, labels: null}}
    expect: [{rule: protection-removed, level: warn}]
  - delete: *net
    expect: [{rule: deleted-out-of-order, level: warn, says: Cluster default/prod still needs it}]
