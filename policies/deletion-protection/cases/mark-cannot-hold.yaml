title: A mark under an owner that is not watched, or on a control plane alone
policy: deletion-protection
settings: {watch: [example.com/Estate]}
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &kcp {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
cluster:
  - <<: *cluster
    metadata: {name: prod}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: net}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: cp}
  - {<<: *kcp, metadata: {name: cp}}
steps:
  - create: {<<: *cluster, metadata: {name: a, labels: *on, ownerReferences: [{apiVersion: example.com/v1, kind: Tenant, name: acme}]}}
    expect: [{rule: mark-cannot-hold, level: warn, says: [its owner acme, Add example.com/Tenant]}]
  - create: {<<: *cluster, metadata: {name: b, labels: *on, ownerReferences: [{apiVersion: example.com/v1, kind: Estate, name: acme}]}}
  - patch: {<<: *kcp, metadata: {name: cp, labels: *on}}
    expect: [{rule: mark-cannot-hold, level: warn, says: kubectl label cluster.cluster.x-k8s.io prod -n default fleetwarden/protect=true}]
  - patch: {<<: *kcp, metadata: {name: cp, labels: {team: a}}}
  - create: {<<: *kcp, metadata: {name: early, labels: *on}}
    expect: [{rule: mark-cannot-hold, level: warn, says: none refers to it yet}]
  - patch: {<<: *cluster, metadata: {name: prod, labels: *on}}
  - create: {<<: *azure, metadata: {name: net, labels: *on}}
