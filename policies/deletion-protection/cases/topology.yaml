title: A pool leaves a protected cluster's topology only once it is empty, or says false
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &off {fleetwarden/protect: "false"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &a {name: a, replicas: 3}
  - &b {name: b}
cluster:
  - <<: *cluster
    metadata: {name: prod, labels: *on}
    spec:
      topology:
        workers:
          machineDeployments: [*a, *b, {name: empty, replicas: 0}, {name: released, replicas: 2, metadata: {labels: *off}}]
  - {<<: *md, metadata: {name: prod-b, labels: {topology.cluster.x-k8s.io/deployment-name: b}}, spec: {clusterName: prod, replicas: 2}}
  - {<<: *md, metadata: {name: namesake, labels: {topology.cluster.x-k8s.io/deployment-name: a}}, spec: {clusterName: dev, replicas: 0}}
  - <<: *cluster
    metadata: {name: dev}
    spec: {topology: {workers: {machinePools: [{name: a}, {name: db, metadata: {labels: *on}}]}}}
steps:
  - patch: {<<: *cluster, metadata: {name: prod}, spec: {topology: {workers: {machineDeployments: [*b, *a]}}}}
  - patch: &without-b {<<: *cluster, metadata: {name: prod}, spec: {topology: {workers: {machineDeployments: [*a]}}}}
    expect: [{rule: part-of-protected, level: deny, says: [MachineDeployment default/prod-b, prod-b -n default fleetwarden/protect=false]}]
  - patch: {<<: *md, metadata: {name: prod-b, labels: *off}}
  - patch: *without-b
  # Its MachineDeployment is not there to be labelled, as in a pull request.
  - patch: {<<: *cluster, metadata: {name: prod}, spec: {topology: {workers: null}}}
    expect: [{rule: part-of-protected, level: deny, says: [Dropping a from, give its entry the label]}]
  - patch: {<<: *cluster, metadata: {name: dev}, spec: {topology: {workers: null}}}
    expect: [{rule: holds-protected, level: deny, says: Dropping db from spec.topology.workers.machinePools}]
