title: A watched owner takes along what it owns, also through others
policy: deletion-protection
settings: {watch: [example.com/v1/Estate]}
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &nodepool {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
cluster:
  - &pools {apiVersion: example.com/v1, kind: Estate, metadata: {name: pools}}
  - <<: *md
    metadata: {name: lent, ownerReferences: [{apiVersion: example.com/v1, kind: Estate, name: pools}]}
    spec: {clusterName: twice-owned, replicas: 1}
  - &top {apiVersion: example.com/v1, kind: Estate, metadata: {name: top}}
  - &shared {apiVersion: example.com/v1, kind: Estate, metadata: {name: shared}}
  - <<: *cluster
    metadata: {name: middle, ownerReferences: [{apiVersion: example.com/v1, kind: Estate, name: top}]}
  - <<: *md
    metadata: {name: gpu, labels: *on, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: middle}]}
  - <<: *cluster
    metadata:
      name: twice-owned
      labels: *on
      ownerReferences:
        - {apiVersion: example.com/v1, kind: Estate, name: shared}
        - {apiVersion: v1, kind: ConfigMap, name: keeper}
  - {<<: *hosted, metadata: {name: demo}}
  - {<<: *nodepool, metadata: {name: stateful, labels: *on}, spec: {clusterName: demo}}
steps:
  - delete: *top
    expect: [{rule: holds-protected, level: deny, says: MachineDeployment default/gpu}]
  - delete: *pools
    expect: [{rule: holds-protected, level: deny, says: a part of Cluster default/twice-owned}]
  # The garbage collector waits for the other owner.
  - delete: *shared
  - delete: {<<: *hosted, metadata: {name: demo}}
    expect: [{rule: holds-protected, level: deny, says: NodePool default/stateful}]
