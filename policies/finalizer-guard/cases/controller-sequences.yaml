title: A move, a destroy and a skipped clean-up go through
policy: finalizer-guard
define:
  - &operator system:serviceaccount:hypershift:operator
  - &since 2025-12-31T23:00:00Z
  - &moving {clusterctl.cluster.x-k8s.io/delete-for-move: ""}
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &Machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine}
  - &AWSMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine}
  - &HostedCluster {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &own hypershift.openshift.io/finalizer
  - &released {name: a, finalizers: null}
cluster:
  - {<<: *Cluster, metadata: {name: a, annotations: *moving, finalizers: [cluster.cluster.x-k8s.io]}}
  - {<<: *Machine, metadata: {name: a, annotations: *moving, finalizers: [machine.cluster.x-k8s.io]}}
  - <<: *AWSMachine
    metadata: {name: a, deletionTimestamp: *since, finalizers: [awsmachine.infrastructure.cluster.x-k8s.io, example.com/other]}
  - <<: *HostedCluster
    metadata: {name: a, deletionTimestamp: *since, finalizers: [*own, openshift.io/destroy-cluster]}
    status: {conditions: [{type: CloudResourcesDestroyed, status: "False", reason: CloudResourcesCleanupSkipped}]}
  - <<: *HostedCluster
    metadata: {name: graceful, deletionTimestamp: *since, finalizers: [*own]}
    status:
      conditions:
        - {type: CloudResourcesDestroyed, status: "True"}
        - {type: HostedClusterDestroyed, status: "True", reason: WaitingForGracePeriod}
steps:
  - patch: {<<: *Cluster, metadata: *released}
    expect: &moved [{rule: removed-for-move, level: warn}]
  - patch: {<<: *Machine, metadata: *released}
    expect: *moved
  - patch: {<<: *AWSMachine, metadata: *released}
    user: *operator
    expect: &orphaned [{rule: orphaned-resources, level: warn}]
  - patch: {<<: *HostedCluster, metadata: {name: a, finalizers: [openshift.io/destroy-cluster]}}
    user: *operator
    expect: *orphaned
  # `hypershift destroy cluster` takes off its own finalizer, as the user.
  - patch: {<<: *HostedCluster, metadata: *released}
  - patch: {<<: *HostedCluster, metadata: {name: graceful, finalizers: null}}
    user: *operator
