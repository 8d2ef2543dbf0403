title: The operator may not orphan on Ready alone, or before the deletion
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: only-ready
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Ready, status: "False", reason: DeletionFailed}]}
  - <<: *it
    metadata:
      name: running
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "True"}, {type: Ready, status: "False", reason: DeletionFailed}]}
  - <<: *it
    metadata:
      name: live
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status: {conditions: [{type: VMRunning, status: "False", reason: DeletionFailed}]}
steps:
  - patch: {<<: *it, metadata: {name: only-ready, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: early-removal, level: deny, says: ["no VMRunning"]}
  - patch: {<<: *it, metadata: {name: running, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: early-removal, level: deny, says: ["VMRunning=True"]}
  - patch: {<<: *it, metadata: {name: live, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: early-removal, level: deny, says: ["not being deleted"]}
