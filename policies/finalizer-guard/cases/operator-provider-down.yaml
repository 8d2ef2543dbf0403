title: The operator may orphan a machine that its provider never began to delete, as in hypershift#9403
policy: finalizer-guard
define:
  - &machine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine}
  - &deleting
    finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    deletionTimestamp: 2025-12-31T23:50:00Z
cluster:
  - <<: *machine
    metadata: {<<: *deleting, name: running}
    status: {conditions: [{type: Ready, status: "True"}, {type: VMRunning, status: "True"}]}
  - <<: *machine
    metadata: {<<: *deleting, name: create-failed}
    status: {conditions: [{type: Ready, status: "False", reason: Failed}, {type: VMRunning, status: "False", reason: Failed}]}
  - <<: *machine
    metadata: {<<: *deleting, name: no-status}
steps:
  - patch: {<<: *machine, metadata: {name: running, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    now: 2025-12-31T23:59:59Z
    expect: [{rule: early-removal, level: deny, says: 1s more}]
  - patch: {<<: *machine, metadata: {name: running, finalizers: null}}
    user: alice@example.com
    expect: [{rule: early-removal, level: deny, says: [VMRunning=True, public IP, availability set]}]
  - patch: {<<: *machine, metadata: {name: running, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect: [{rule: orphaned-resources, level: warn, says: after 10m}]
  - patch: {<<: *machine, metadata: {name: create-failed, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect: [{rule: orphaned-resources, level: warn}]
  - patch: {<<: *machine, metadata: {name: no-status, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect: [{rule: orphaned-resources, level: warn}]
