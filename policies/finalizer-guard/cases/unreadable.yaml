title: What cannot be read lets the finalizer go, with a warning
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: twice
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}, {type: VMRunning, status: "True"}]}
  - <<: *it
    metadata:
      name: no-list
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: 7}
  - <<: *it
    metadata:
      name: bad-time
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: soon
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: unrelated
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "True"}, {type: Ready, status: "True"}, {type: Ready, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: twice, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: unreadable-state, level: warn, says: ["more than once"]}
  - patch: {<<: *it, metadata: {name: no-list, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: unreadable-state, level: warn, says: ["status.conditions"]}
  - patch: {<<: *it, metadata: {name: bad-time, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: unreadable-state, level: warn, says: ["deletionTimestamp"]}
  - patch: {<<: *it, metadata: {name: unrelated, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny}
