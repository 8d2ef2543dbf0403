title: Leaving a delete reason for an unknown one only warns
policy: deletion-conditions
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: Ready, status: "False", reason: Deleting}]}}
    dryRun: true
    expect:
      - {rule: unrecognised-state, level: warn, says: ["no VMRunning"]}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "Unknown"}]}}
    dryRun: true
    expect:
      - {rule: unrecognised-state, level: warn, says: ["VMRunning=Unknown"]}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Evicting}]}}
    expect:
      - {rule: unrecognised-state, level: warn, says: ["Evicting"]}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Evicting}, {type: SomethingNew, status: "True"}]}}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}}
