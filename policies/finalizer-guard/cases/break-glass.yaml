title: The break-glass turns the denial into a warning
policy: finalizer-guard
tags: [sample]
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny}
  - patch: {<<: *it, metadata: {name: worker-1, annotations: {fleetwarden/waive: finalizer-guard}}}
    user: alice@example.com
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: warn, says: ["break-glass"]}
