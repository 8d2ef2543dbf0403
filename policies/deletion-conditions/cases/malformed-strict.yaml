title: Made strict, malformed conditions are denied only when new on a live object
policy: deletion-conditions
settings:
  levels: {malformed-conditions: deny}
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: sound
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status: {conditions: [{type: Ready, status: "True"}]}
  - <<: *it
    metadata:
      name: broken
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status: {conditions: [{type: Ready, status: "True"}, {type: Ready, status: "True"}]}
  - <<: *it
    metadata:
      name: deleting
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - status: {<<: *it, metadata: {name: sound}, status: {conditions: [{type: Ready, status: "True"}, {type: Ready, status: "True"}]}}
    expect:
      - {rule: malformed-conditions, level: deny}
  - status: {<<: *it, metadata: {name: broken}, status: {conditions: [{type: Ready, status: "True"}, {type: Ready, status: "True"}, {type: VMRunning, status: "True"}]}}
    expect:
      - {rule: malformed-conditions, level: warn}
  - status: {<<: *it, metadata: {name: deleting}, status: {conditions: [{type: Ready, status: "True"}, {type: Ready, status: "True"}]}}
    expect:
      - {rule: malformed-conditions, level: warn}
