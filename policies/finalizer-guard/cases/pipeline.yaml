title: A pipeline is known by its tool, though it runs as a ServiceAccount
policy: finalizer-guard
define:
  - &vm {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine}
  - &finalizers [azuremachine.infrastructure.cluster.x-k8s.io]
cluster:
  - <<: *vm
    metadata: {name: failing, finalizers: *finalizers, deletionTimestamp: 2025-12-31T23:00:00Z}
    status: {conditions: [{type: VMRunning, status: "False", reason: DeletionFailed}]}
  - {<<: *vm, metadata: {name: live, finalizers: *finalizers}}
steps:
  - patch: &strip {<<: *vm, metadata: {name: failing, finalizers: null}}
    user: &pipeline system:serviceaccount:ci:cleanup
    fieldManager: kubectl-patch
    expect: [{rule: early-removal, level: deny, says: kubectl annotate}]
  - patch: *strip
    user: *pipeline
    fieldManager: Terraform
    expect: [{rule: early-removal, level: deny}]
  - patch: {<<: *vm, metadata: {name: live, finalizers: null}}
    user: *pipeline
    fieldManager: helm
    expect: [{rule: removed-before-deletion, level: warn}]
  - patch: *strip
    user: *pipeline
    fieldManager: manager
    expect: [{rule: unverified-remover, level: warn}]
