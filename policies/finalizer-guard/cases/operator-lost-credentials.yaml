title: A destroy whose credentials vanished goes through, as in hypershift#8682
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Ready, status: "False", reason: DeletionFailed}, {type: VMRunning, status: "False", reason: DeletionFailed}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:other:operator
    dryRun: true
    expect:
      - {rule: unverified-remover, level: warn}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: orphaned-resources, level: warn, says: ["15m"]}
