title: A machine still deleting after an hour is reported, with what holds it
policy: deletion-conditions
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:00:00Z
    status: {conditions: [{type: Ready, status: "False", reason: Failed}, {type: VMRunning, status: "False", reason: DeletionFailed}]}
steps:
  - audit: *it
    now: 2025-12-31T23:59:59Z
  - audit: *it
    expect:
      - {rule: stuck-deletion, level: deny, says: ["azuremachine.infrastructure.cluster.x-k8s.io", "VMRunning=False/DeletionFailed", "1h"]}
  - check: {}
    expect:
      - {rule: stuck-deletion, level: deny, says: ["VMRunning=False/DeletionFailed"]}
  # Admission stays silent, however long it has been.
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}, {type: DisksReady, status: "False", reason: DeletionFailed}]}}
  - audit: *it
    expect:
      - {rule: stuck-deletion, level: deny, says: ["DisksReady=False/DeletionFailed"]}
