title: A controller's removal of its own finalizer calls no webhook
policy: finalizer-guard
tags: [no-webhook]
define:
  - &since 2025-12-31T23:45:00Z
  - &Machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine}
  - &GCPMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachine}
  - &HostedCluster {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &NodeClaim {apiVersion: karpenter.sh/v1, kind: NodeClaim}
  - &released {name: a, finalizers: null}
cluster:
  - {<<: *Machine, metadata: {name: a, deletionTimestamp: *since, finalizers: [machine.cluster.x-k8s.io]}}
  - {<<: *Machine, metadata: {name: hosted, deletionTimestamp: *since, finalizers: [machine.cluster.x-k8s.io]}}
  - {<<: *GCPMachine, metadata: {name: a, deletionTimestamp: *since, finalizers: [gcpmachine.infrastructure.cluster.x-k8s.io]}}
  - {<<: *NodeClaim, metadata: {name: a, deletionTimestamp: *since, finalizers: [karpenter.sh/termination]}}
  - <<: *HostedCluster
    metadata: {name: a, deletionTimestamp: *since, finalizers: [hypershift.openshift.io/finalizer]}
    status: {conditions: [{type: CloudResourcesDestroyed, status: "True"}]}
steps:
  - patch: {<<: *Machine, metadata: {name: a, labels: {team: blue}}}
    user: alice@example.com
  - patch: {<<: *Machine, metadata: *released}
    user: system:serviceaccount:capi-system:capi-manager
  - patch: {<<: *Machine, metadata: {name: hosted, finalizers: null}}
    user: system:serviceaccount:default:cluster-api
  - patch: {<<: *GCPMachine, metadata: *released}
    user: system:serviceaccount:capg-system:capg-manager
  - patch: {<<: *NodeClaim, metadata: *released}
    user: system:serviceaccount:karpenter:karpenter
  - patch: {<<: *HostedCluster, metadata: *released}
    user: system:serviceaccount:hypershift:operator
