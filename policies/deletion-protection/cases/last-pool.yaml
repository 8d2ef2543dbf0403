title: A protected cluster's pools can be replaced, but not all deleted
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &mp {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool}
cluster:
  - {<<: *cluster, metadata: {name: prod, labels: *on}}
  - &old {<<: *md, metadata: {name: old, finalizers: [cluster.x-k8s.io/machinedeployment]}, spec: {clusterName: prod}}
  - &scaleset
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachinePool
    metadata:
      name: new
      labels: {cluster.x-k8s.io/cluster-name: prod}
      ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, name: new, controller: true}]
steps:
  - delete: *old
    expect: [{rule: part-of-protected, level: deny, says: the last worker pool of Cluster default/prod}]
  - create: &new
      <<: *mp
      metadata: {name: new}
      spec:
        clusterName: prod
        template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachinePool, name: new}}}
  - delete: *old
    lookups: {lagging: [MachinePool/new]}
  # The old one is still there, but deleting.
  - delete: *new
    expect: [{rule: part-of-protected, level: deny}]
  - create: {<<: *md, metadata: {name: third}, spec: {clusterName: prod}}
  - delete: *scaleset
    expect: [{rule: part-of-protected, level: deny, says: Delete MachinePool default/new instead}]
  - patch: {<<: *mp, metadata: {name: new, labels: *on}}
  - delete: *scaleset
    expect: [{rule: part-of-protected, level: deny, says: the machines of MachinePool default/new}]
  - patch: {<<: *mp, metadata: {name: new, labels: null}}
    expect: [{rule: protection-removed, level: warn}]
  - delete: *new
  - delete: *scaleset
