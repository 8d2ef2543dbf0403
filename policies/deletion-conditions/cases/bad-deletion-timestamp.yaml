title: A deletionTimestamp that is no time is reported
policy: deletion-conditions
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: soon
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
steps:
  - audit: *it
    expect:
      - {rule: malformed-conditions, level: warn, says: ["deletionTimestamp", "soon"]}
