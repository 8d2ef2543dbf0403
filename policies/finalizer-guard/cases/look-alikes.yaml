title: A controller's name counts only in its own namespace
policy: finalizer-guard
define:
  - &deleting {name: a, namespace: clusters-demo, deletionTimestamp: 2025-12-31T23:00:00Z}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &aws {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &warned [{rule: unverified-remover, level: warn}]
cluster:
  - {<<: *azure, metadata: {<<: *deleting, finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]}}
  - {<<: *aws, metadata: {<<: *deleting, finalizers: [awsmachine.infrastructure.cluster.x-k8s.io]}}
  - {<<: *machine, metadata: {<<: *deleting, finalizers: [machine.cluster.x-k8s.io]}}
steps:
  - {patch: *azure, dryRun: true, user: "system:serviceaccount:capz-system:capz-manager"}
  - {patch: *azure, dryRun: true, user: "system:serviceaccount:tenant:capz-manager", expect: *warned}
  - {patch: *azure, dryRun: true, user: "system:serviceaccount:clusters-demo:capz-manager", expect: *warned}
  - {patch: *aws, dryRun: true, user: "system:serviceaccount:capa-system:capa-controller-manager"}
  - {patch: *aws, dryRun: true, user: "system:serviceaccount:tenant:capa-controller-manager", expect: *warned}
  - {patch: *machine, dryRun: true, user: "system:serviceaccount:capi-system:capi-manager"}
  - {patch: *machine, dryRun: true, user: "system:serviceaccount:cattle-capi-system:capi-manager", expect: *warned}
  # A hosted control plane's own accounts, and another's.
  - {patch: *aws, dryRun: true, user: "system:serviceaccount:clusters-demo:capi-provider"}
  - {patch: *aws, dryRun: true, user: "system:serviceaccount:clusters-other:capi-provider", expect: *warned}
  - {patch: *machine, dryRun: true, user: "system:serviceaccount:clusters-demo:cluster-api"}
  - {patch: *machine, dryRun: true, user: "system:serviceaccount:clusters-other:cluster-api", expect: *warned}
  # OpenShift's mirror of the Machine API.
  - {patch: *azure, dryRun: true, user: "system:serviceaccount:openshift-cluster-api:capi-controllers"}
  - {patch: *aws, dryRun: true, user: "system:serviceaccount:openshift-cluster-api:capi-controllers"}
  - {patch: *machine, dryRun: true, user: "system:serviceaccount:openshift-cluster-api:capi-controllers"}
  - {patch: *machine, dryRun: true, user: "system:serviceaccount:tenant:capi-controllers", expect: *warned}
