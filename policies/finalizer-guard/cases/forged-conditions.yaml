title: The stored conditions count, not the ones sent with the removal
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
steps:
  - update: {<<: *it, metadata: {name: worker-1, deletionTimestamp: 2025-12-31T23:45:00Z}, status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}]}}
    old:
      <<: *it
      metadata: {name: worker-1, deletionTimestamp: 2025-12-31T23:45:00Z, finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]}
      status: {conditions: [{type: VMRunning, status: "True"}]}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["VMRunning=True"]}
