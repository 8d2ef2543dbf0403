title: A watched owner takes along what it owns, also through others
policy: deletion-protection
settings: {watch: [provisioning.cattle.io/v1/Cluster]}
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &nodepool {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
cluster:
  - &top {apiVersion: provisioning.cattle.io/v1, kind: Cluster, metadata: {name: top}}
  - &shared {apiVersion: provisioning.cattle.io/v1, kind: Cluster, metadata: {name: shared}}
  - <<: *cluster
    metadata: {name: middle, ownerReferences: [{apiVersion: provisioning.cattle.io/v1, kind: Cluster, name: top}]}
  - <<: *md
    metadata: {name: gpu, labels: *on, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: middle}]}
  - <<: *cluster
    metadata:
      name: twice-owned
      labels: *on
      ownerReferences:
        - {apiVersion: provisioning.cattle.io/v1, kind: Cluster, name: shared}
        - {apiVersion: v1, kind: ConfigMap, name: keeper}
  - {<<: *hosted, metadata: {name: demo}}
  - {<<: *nodepool, metadata: {name: stateful, labels: *on}, spec: {clusterName: demo}}
steps:
  - delete: *top
    expect: [{rule: holds-protected, level: deny, says: MachineDeployment default/gpu}]
  # The garbage collector waits for the other owner.
  - delete: *shared
  - delete: {<<: *hosted, metadata: {name: demo}}
    expect: [{rule: holds-protected, level: deny, says: NodePool default/stateful}]
