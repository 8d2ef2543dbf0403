title: A person is denied on every machine and cluster, and an unknown controller on none
policy: finalizer-guard
define:
  - &deleting {name: a, namespace: clusters-demo, deletionTimestamp: 2025-12-31T23:00:00Z}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &aws {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &pool {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &denied [{rule: early-removal, level: deny, says: [kubectl annotate, fleetwarden/waive=finalizer-guard]}]
  - &warned [{rule: unverified-remover, level: warn}]
cluster:
  - {<<: *azure, metadata: {<<: *deleting, finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]}}
  - {<<: *aws, metadata: {<<: *deleting, finalizers: [awsmachine.infrastructure.cluster.x-k8s.io]}}
  - {<<: *machine, metadata: {<<: *deleting, finalizers: [machine.cluster.x-k8s.io]}}
  - {<<: *pool, metadata: {<<: *deleting, finalizers: [hypershift.openshift.io/finalizer]}}
  - {<<: *hosted, metadata: {<<: *deleting, finalizers: [hypershift.openshift.io/finalizer]}}
steps:
  - {patch: *azure, dryRun: true, user: "ann", expect: *denied}
  - {patch: *azure, dryRun: true, user: "system:serviceaccount:tools:janitor", expect: *warned}
  - {patch: *aws, dryRun: true, user: "ann", expect: *denied}
  - {patch: *aws, dryRun: true, user: "system:serviceaccount:tools:janitor", expect: *warned}
  - {patch: *machine, dryRun: true, user: "ann", expect: *denied}
  - {patch: *machine, dryRun: true, user: "system:serviceaccount:tools:janitor", expect: *warned}
  - {patch: *pool, dryRun: true, user: "ann", expect: *denied}
  - {patch: *pool, dryRun: true, user: "system:serviceaccount:tools:janitor", expect: *warned}
  - {patch: *hosted, dryRun: true, user: "ann", expect: *denied}
  - {patch: *hosted, dryRun: true, user: "system:serviceaccount:tools:janitor", expect: *warned}
  - {patch: *aws, dryRun: true, user: "system:admin", expect: *denied}
  - {patch: *aws, dryRun: true, user: "system:sre-break-glass:ann", expect: *denied}
  - {patch: *azure, dryRun: true, user: "system:open-cluster-management:agent", expect: *warned}
