title: No delete reason leads back to True
policy: deletion-conditions
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: deleting
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: deletionfailed
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: DeletionFailed}]}
  - <<: *it
    metadata:
      name: deleted
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}]}
  - <<: *it
    metadata:
      name: vmdeleting
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: VMDeleting}]}
steps:
  - status: {<<: *it, metadata: {name: deleting}, status: {conditions: [{type: VMRunning, status: "True"}]}}
    expect:
      - {rule: running-after-delete, level: deny, says: ["VMRunning=False/Deleting"]}
  - status: {<<: *it, metadata: {name: deletionfailed}, status: {conditions: [{type: VMRunning, status: "True"}]}}
    expect:
      - {rule: running-after-delete, level: deny, says: ["VMRunning=False/DeletionFailed"]}
  - status: {<<: *it, metadata: {name: deleted}, status: {conditions: [{type: VMRunning, status: "True"}]}}
    expect:
      - {rule: running-after-delete, level: deny, says: ["VMRunning=False/Deleted"]}
  - status: {<<: *it, metadata: {name: vmdeleting}, status: {conditions: [{type: VMRunning, status: "True"}]}}
    expect:
      - {rule: running-after-delete, level: deny, says: ["VMRunning=False/VMDeleting"]}
