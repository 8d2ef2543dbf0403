title: A gate of your own does not deny a manager that was moved, until its controller is listed
policy: finalizer-guard
settings:
  controllers: {aws: "system:serviceaccount:{namespace}:capi-provider"}
  resources:
    - kind: infrastructure.cluster.x-k8s.io/AzureMachine
      gates: [{id: own-azure, finalizer: azuremachine.infrastructure.cluster.x-k8s.io, alternatives: [{controller: azure}]}]
    - kind: infrastructure.cluster.x-k8s.io/AWSMachine
      gates: [{id: own-aws, finalizer: awsmachine.infrastructure.cluster.x-k8s.io, alternatives: [{controller: aws}]}]
define:
  - &not-azure [{rule: own-azure, level: deny}]
  - &not-aws [{rule: own-aws, level: deny}]
  - &deleting {name: a, namespace: clusters-demo, deletionTimestamp: 2025-12-31T23:00:00Z}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &aws {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: a, namespace: clusters-demo, finalizers: null}}
  - &warned [{rule: unverified-remover, level: warn}]
cluster:
  - {<<: *azure, metadata: {<<: *deleting, finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]}}
  - {<<: *aws, metadata: {<<: *deleting, finalizers: [awsmachine.infrastructure.cluster.x-k8s.io]}}
steps:
  - {patch: *azure, dryRun: true, user: "system:serviceaccount:capz-system:capz-manager"}
  - {patch: *azure, dryRun: true, user: "system:serviceaccount:providers:capz-manager", expect: *warned}
  - {patch: *azure, dryRun: true, user: "system:serviceaccount:providers:janitor", expect: *not-azure}
  - {patch: *aws, dryRun: true, user: "system:serviceaccount:clusters-demo:capi-provider"}
  - {patch: *aws, dryRun: true, user: "system:serviceaccount:clusters-other:capi-provider", expect: *not-aws}
