title: Malformed conditions warn, and what is ambiguous is not denied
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
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "True"}, {type: VMRunning, status: "False", reason: Deleting}]}}
    dryRun: true
    expect:
      - {rule: malformed-conditions, level: warn, says: ["VMRunning", "more than once"]}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "Yes"}]}}
    dryRun: true
    expect:
      - {rule: malformed-conditions, level: warn, says: ["Yes"]}
  - status: {<<: *it, status: {conditions: gone}}
    dryRun: true
    expect:
      - {rule: malformed-conditions, level: warn, says: ["status.conditions", "list"]}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}, {status: "True"}]}}
    dryRun: true
    expect:
      - {rule: malformed-conditions, level: warn, says: ["status.conditions[1]", "type"]}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleting, lastTransitionTime: yesterday}]}}
    dryRun: true
    expect:
      - {rule: malformed-conditions, level: warn, says: ["lastTransitionTime", "yesterday"]}
  # A fault in another condition hides nothing.
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "True"}, {type: Ready, status: "True"}, {type: Ready, status: "True"}]}}
    expect:
      - {rule: running-after-delete, level: deny}
      - {rule: malformed-conditions, level: warn, says: ["Ready"]}
