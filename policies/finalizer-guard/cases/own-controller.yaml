title: A controller removes its own finalizer whatever the conditions
policy: finalizer-guard
tags: [no-webhook]
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: group-shortcut
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: stale-status
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "True"}]}
  - <<: *it
    metadata:
      name: malformed
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: broken}
steps:
  - patch: {<<: *it, metadata: {name: group-shortcut, finalizers: null}}
    user: system:serviceaccount:capz-system:capz-manager
  - patch: {<<: *it, metadata: {name: stale-status, finalizers: null}}
    user: system:serviceaccount:default:capi-provider
  - patch: {<<: *it, metadata: {name: malformed, finalizers: null}}
    user: system:serviceaccount:capz-system:capz-manager
