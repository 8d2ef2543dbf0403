title: A protected cluster's pool goes only once it is empty, or says false
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &off {fleetwarden/protect: "false"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &mp {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool}
cluster:
  - {<<: *cluster, metadata: {name: prod, labels: *on}}
  - &old {<<: *md, metadata: {name: old}, spec: {clusterName: prod, replicas: 1}}
  - &autoscaled {<<: *md, metadata: {name: autoscaled}, spec: {clusterName: prod}}
  - &marked {<<: *md, metadata: {name: marked, labels: *on}, spec: {clusterName: prod, replicas: 0}}
  - &new
    <<: *mp
    metadata: {name: new}
    spec:
      clusterName: prod
      replicas: 3
      template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachinePool, name: new}}}
  - &scaleset
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachinePool
    metadata:
      name: new
      ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, name: new, controller: true}]
steps:
  - delete: *old
    expect:
      - rule: part-of-protected
        level: deny
        says: [a worker pool of Cluster default/prod, 0 replicas, old -n default fleetwarden/protect=false]
  - patch: {<<: *md, metadata: {name: old}, spec: {replicas: 0}}
  - delete: *old
  - delete: *autoscaled
    expect: [{rule: part-of-protected, level: deny}]
  - patch: {<<: *md, metadata: {name: autoscaled, labels: *off}}
  - delete: *autoscaled
  # Its own mark holds at any size, and one command lifts both.
  - delete: *marked
    expect: [{rule: protected, level: deny, says: fleetwarden/protect=false --overwrite}]
  - delete: *scaleset
    expect: [{rule: part-of-protected, level: deny, says: Delete MachinePool default/new instead}]
  - patch: {<<: *mp, metadata: {name: new, labels: *on}}
  - delete: *scaleset
    expect: [{rule: part-of-protected, level: deny, says: the machines of MachinePool default/new}]
  - patch: {<<: *mp, metadata: {name: new, labels: *off}}
    expect: [{rule: protection-removed, level: warn}]
  - delete: *scaleset
  - delete: *new
