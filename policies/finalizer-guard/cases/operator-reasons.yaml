title: The operator may orphan on each delete reason, from the tenth minute
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: deletionfailed
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:50:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: DeletionFailed}]}
  - <<: *it
    metadata:
      name: deleting
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:50:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: deleted
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:50:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}]}
  - <<: *it
    metadata:
      name: vmdeleting
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:50:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: VMDeleting}]}
steps:
  - patch: {<<: *it, metadata: {name: deletionfailed, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    now: 2025-12-31T23:59:59Z
    expect:
      - {rule: early-removal, level: deny, says: ["1s"]}
  - patch: {<<: *it, metadata: {name: deletionfailed, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: orphaned-resources, level: warn}
  - patch: {<<: *it, metadata: {name: deleting, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    now: 2025-12-31T23:59:59Z
    expect:
      - {rule: early-removal, level: deny, says: ["1s"]}
  - patch: {<<: *it, metadata: {name: deleting, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: orphaned-resources, level: warn}
  - patch: {<<: *it, metadata: {name: deleted, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    now: 2025-12-31T23:59:59Z
    expect:
      - {rule: early-removal, level: deny, says: ["1s"]}
  - patch: {<<: *it, metadata: {name: deleted, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: orphaned-resources, level: warn}
  - patch: {<<: *it, metadata: {name: vmdeleting, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    now: 2025-12-31T23:59:59Z
    expect:
      - {rule: early-removal, level: deny, says: ["1s"]}
  - patch: {<<: *it, metadata: {name: vmdeleting, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: orphaned-resources, level: warn}
