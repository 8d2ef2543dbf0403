title: A protected cluster's topology keeps a pool
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
cluster:
  - <<: *cluster
    metadata: {name: prod, labels: *on}
    spec: {topology: {workers: {machineDeployments: [{name: a}, {name: b}]}}}
  - {<<: *md, metadata: {name: prod-b, labels: {topology.cluster.x-k8s.io/owned: ""}}, spec: {clusterName: prod}}
  - {<<: *cluster, metadata: {name: dev}, spec: {topology: {workers: {machinePools: [{name: a}]}}}}
steps:
  - patch: {<<: *cluster, metadata: {name: prod}, spec: {topology: {workers: {machineDeployments: [{name: b}]}}}}
  - patch: &none {<<: *cluster, metadata: {name: prod}, spec: {topology: {workers: null}}}
    expect: [{rule: part-of-protected, level: deny, says: the last worker pool}]
  - patch: {<<: *cluster, metadata: {name: dev}, spec: {topology: {workers: null}}}
  - create: {<<: *md, metadata: {name: by-hand}, spec: {clusterName: prod}}
  - patch: *none
